package io.warcflow.warc;

import java.io.Serializable;

/** Chooses records by their header. It runs before a record's block is copied, and an unwanted block never is. */
@FunctionalInterface
public interface RecordFilter extends Serializable {
    boolean wants(WarcHeader header);
}
