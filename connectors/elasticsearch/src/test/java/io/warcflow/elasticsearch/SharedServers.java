package io.warcflow.elasticsearch;

import io.warcflow.testing.ElasticsearchServer;
import io.warcflow.testing.ElasticsearchServer.Version;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** One server of each version for all the tests of this JVM. Each test uses an index of its own. */
final class SharedServers {
    static final int LARGEST_REQUEST = 256 << 10;

    private static final Map<Version, ElasticsearchServer> STARTED = new EnumMap<>(Version.class);

    private SharedServers() {}

    static synchronized ElasticsearchServer of(Version version) throws IOException {
        if (!STARTED.containsKey(version)) {
            ElasticsearchServer server =
                    ElasticsearchServer.start(version, Map.of("http.max_content_length", LARGEST_REQUEST + "b"));
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            STARTED.put(version, server);
        }
        return STARTED.get(version);
    }
}
