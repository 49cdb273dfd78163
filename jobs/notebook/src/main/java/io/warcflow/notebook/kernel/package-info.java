/** The Jupyter kernel: cells run in JShell, and their classes and variables travel with each job. */
@NullMarked
package io.warcflow.notebook.kernel;

import org.jspecify.annotations.NullMarked;
