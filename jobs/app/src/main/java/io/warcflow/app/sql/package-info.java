/** Functions on pages for Flink SQL. No command in this jar may use them: an embedded Flink has no table classes. */
@NullMarked
package io.warcflow.app.sql;

import org.jspecify.annotations.NullMarked;
