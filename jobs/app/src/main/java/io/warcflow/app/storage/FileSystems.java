package io.warcflow.app.storage;

import io.warcflow.files.UsageException;
import java.io.File;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigConstants;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.plugin.PluginManager;
import org.apache.flink.core.plugin.PluginUtils;

/**
 * What the command line says about file systems. It may hold secrets, so it stays out of the job's configuration.
 *
 * @param options the {@code -D} options for which {@link #isOption} holds
 */
public record FileSystems(Map<String, String> options, Set<String> anonymousBuckets) {
    public static boolean isOption(String key) {
        return key.matches("(s3|s3a|fs\\.s3a|gs|fs\\.gs)\\..*");
    }

    /** Gives this process S3, and the plugins in {@code FLINK_PLUGINS_DIR}. */
    public void install(Configuration flink) {
        Configuration all = new Configuration(flink);
        options.forEach(all::setString);
        List<FileSystemFactory> factories = new ArrayList<>();
        // Without the variable, Flink would run whatever jars lie in ./plugins.
        String added = System.getenv().getOrDefault(ConfigConstants.ENV_FLINK_PLUGINS_DIR, "");
        if (!added.isEmpty()) {
            if (!new File(added).isDirectory()) {
                throw new UsageException("FLINK_PLUGINS_DIR names " + added + ", which is not a folder.");
            }
            PluginUtils.createPluginManagerFromRootFolder(flink)
                    .load(FileSystemFactory.class)
                    .forEachRemaining(factories::add);
        }
        S3Plugin s3 = new S3Plugin(flink, new S3Settings(options, anonymousBuckets, System.getenv()));
        factories.add(s3.factory("s3"));
        factories.add(s3.factory("s3a"));
        FileSystem.initialize(all, new PluginManager() {
            @Override
            public <P> Iterator<P> load(Class<P> service) {
                return factories.stream().map(service::cast).iterator();
            }
        });
    }

    /** A cluster sets up its file systems when it starts, so it would pass over these options in silence. */
    public void refuseOnCluster() {
        List<String> keys = new ArrayList<>(options.keySet());
        for (String bucket : anonymousBuckets) {
            keys.add("'" + S3Settings.providerKey(bucket) + ": " + S3Settings.ANONYMOUS + "'");
        }
        if (!keys.isEmpty()) {
            throw new UsageException("A job cannot change a cluster's file systems; set " + String.join(", ", keys)
                    + " in the cluster's config.yaml instead.");
        }
    }

    @Override
    public String toString() {
        return "FileSystems" + options.keySet();
    }
}
