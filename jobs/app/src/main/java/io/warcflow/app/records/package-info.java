/** What the archive jobs make of a record: a document, or a row that describes it. */
@NullMarked
package io.warcflow.app.records;

import org.jspecify.annotations.NullMarked;
