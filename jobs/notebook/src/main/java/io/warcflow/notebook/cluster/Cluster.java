package io.warcflow.notebook.cluster;

import java.io.IOException;
import java.net.URI;

/** A Flink session cluster that is running. */
public interface Cluster extends AutoCloseable {
    /** Such as {@code local} or {@code kubernetes}. */
    String kind();

    /** Of its REST API and dashboard, as this process reaches it. */
    URI address();

    /** Removes the cluster if this process made it, and leaves any other. A second call does nothing. */
    @Override
    void close() throws IOException;
}
