/** Bytes at any position of a file, wherever the file lies. */
@NullMarked
package io.warcflow.files.io;

import org.jspecify.annotations.NullMarked;
