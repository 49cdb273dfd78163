package io.warcflow.app.storage;

import io.warcflow.files.PermanentException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.PluginFileSystemFactory;
import org.apache.flink.core.plugin.DefaultPluginManager;
import org.apache.flink.core.plugin.DirectoryBasedPluginFinder;
import org.apache.flink.core.plugin.PluginManager;
import org.jspecify.annotations.Nullable;

/** Flink's S3 plugin from the folder that the launcher names, or else that beside our jar. It is not opened until a job names a bucket. */
final class S3Plugin {
    /** From this version on, Java refuses the call by which Hadoop 3.3 asks for its user. */
    private static final int UNSUPPORTED_JAVA = 23;

    /** A job's client retries for many minutes, which suits a fault in mid-run and not a slip in an address. */
    private static final Map<String, String> FIRST_CONTACT = Map.of(
            "s3.bucket.probe", "1",
            "s3.attempts.maximum", "0",
            "s3.retry.limit", "1",
            "s3.retry.interval", "200ms",
            "s3.connection.establish.timeout", "3000",
            "s3.connection.timeout", "5000");

    private final Configuration flink;
    private final S3Settings settings;
    private @Nullable PluginManager plugins;

    S3Plugin(Configuration flink, S3Settings settings) {
        this.flink = flink;
        this.settings = settings;
    }

    FileSystemFactory factory(String scheme) {
        return new FileSystemFactory() {
            @Override
            public String getScheme() {
                return scheme;
            }

            @Override
            public FileSystem create(URI address) throws IOException {
                return connect(address);
            }
        };
    }

    /** Flink calls this once for each bucket, under a lock. */
    private FileSystem connect(URI address) throws IOException {
        if (Runtime.version().feature() >= UNSUPPORTED_JAVA) {
            throw new PermanentException("Flink's S3 plugin does not run on Java "
                    + Runtime.version().feature() + "; set JAVA_HOME to Java 17 or 21.");
        }
        if (address.getHost() == null || !address.getHost().equals(address.getAuthority())) {
            // The address is not shown, since what stands in the bucket's place may be a key.
            throw new PermanentException("An S3 address has the form s3://BUCKET/KEY, with no credentials or port,"
                    + " and only letters, digits, dots and hyphens in the bucket's name.");
        }
        URI bucket = URI.create(address.getScheme() + "://" + address.getHost() + "/");
        Map<String, String> options = settings.resolve();
        Map<String, String> impatient = new HashMap<>(FIRST_CONTACT);
        impatient.putAll(options);
        FileSystemFactory probe = load(bucket, impatient);
        try {
            probe.create(bucket);
        } catch (IOException e) {
            String server = options.getOrDefault(S3Settings.ENDPOINT, "Amazon S3");
            throw new PermanentException(S3Faults.atFirstContact(e, bucket.getHost(), server), e);
        }
        return load(bucket, options).create(bucket);
    }

    private FileSystemFactory load(URI bucket, Map<String, String> options) throws IOException {
        Path jar = Path.of(URI.create(S3Plugin.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Path folder = Path.of(System.getProperty("warcflow.home", String.valueOf(jar.getParent())), "plugins");
        if (plugins == null && Files.isDirectory(folder)) {
            plugins = new DefaultPluginManager(
                    new DirectoryBasedPluginFinder(folder).findPlugins(),
                    CoreOptions.getPluginParentFirstLoaderPatterns(flink));
        }
        if (plugins != null) {
            for (Iterator<FileSystemFactory> all = plugins.load(FileSystemFactory.class); all.hasNext(); ) {
                FileSystemFactory factory = PluginFileSystemFactory.of(all.next());
                if (factory.getScheme().equals(bucket.getScheme())) {
                    Configuration configuration = new Configuration(flink);
                    options.forEach(configuration::setString);
                    factory.configure(configuration);
                    return factory;
                }
            }
        }
        throw new PermanentException("Flink's S3 plugin is missing from " + folder + "; build warcflow again.");
    }
}
