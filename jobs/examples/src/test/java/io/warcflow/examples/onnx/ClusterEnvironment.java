package io.warcflow.examples.onnx;

import java.net.URI;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** An environment whose jobs all run on one cluster of a test. */
public final class ClusterEnvironment {
    private ClusterEnvironment() {}

    public static StreamExecutionEnvironment on(MiniCluster cluster) {
        URI address = cluster.getRestAddress().join();
        return new StreamExecutionEnvironment(new Configuration()
                .set(DeploymentOptions.TARGET, "remote")
                .set(DeploymentOptions.ATTACHED, true)
                .set(RestOptions.ADDRESS, "127.0.0.1")
                .set(RestOptions.PORT, address.getPort()));
    }
}
