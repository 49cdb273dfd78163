/** What all jobs share: Flink's settings, the output folder's checks, starting, resuming and waiting. */
@NullMarked
package io.warcflow.app.run;

import org.jspecify.annotations.NullMarked;
