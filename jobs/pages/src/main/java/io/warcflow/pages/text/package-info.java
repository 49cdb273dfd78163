/** From the kept blocks of an outline to plain text or Markdown. Internal. */
@NullMarked
package io.warcflow.pages.text;

import org.jspecify.annotations.NullMarked;
