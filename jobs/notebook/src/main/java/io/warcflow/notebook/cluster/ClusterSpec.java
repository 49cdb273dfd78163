package io.warcflow.notebook.cluster;

import java.io.IOException;

/** A cluster to start or to join. Equal ones stand for the same cluster. */
public interface ClusterSpec {
    /** Returns once the REST API answers. If it fails or is interrupted, it leaves nothing behind. */
    Cluster start() throws IOException, InterruptedException;
}
