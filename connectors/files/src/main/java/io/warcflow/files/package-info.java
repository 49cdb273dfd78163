/** What every source, step and sink shares: the outcome of a record, rejects, counts and errors. */
@NullMarked
package io.warcflow.files;

import org.jspecify.annotations.NullMarked;
