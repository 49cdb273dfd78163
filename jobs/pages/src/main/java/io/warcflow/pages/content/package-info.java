/** Which blocks of an outline are the main content. Internal, but open to the model's trainer. */
@NullMarked
package io.warcflow.pages.content;

import org.jspecify.annotations.NullMarked;
