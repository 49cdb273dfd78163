/** From what a user names (files, folders, globs) to a list of files, and from each file to its bytes. */
@NullMarked
package io.warcflow.files.input;

import org.jspecify.annotations.NullMarked;
