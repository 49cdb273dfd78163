package io.warcflow.benchmarks;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback server on which every path is an archive of about 1 GB: one small archive, repeated. */
final class SimulatedCrawl implements AutoCloseable {
    private static final Pattern RANGE = Pattern.compile("bytes=([0-9]+)-([0-9]*)");

    private final byte[] archive;
    private final long size;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<String> asked = ConcurrentHashMap.newKeySet();

    SimulatedCrawl(byte[] archive) throws IOException {
        this.archive = archive.clone();
        this.size = (1_000_000_000L / archive.length + 1) * archive.length;
        this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    String base() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    /** How many different files were asked for. */
    int filesAsked() {
        return asked.size();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            asked.add(exchange.getRequestURI().getPath());
            Matcher range =
                    RANGE.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Range")));
            boolean partial = range.matches();
            long from = partial ? Long.parseLong(range.group(1)) : 0;
            long to = partial && !range.group(2).isEmpty() ? Math.min(Long.parseLong(range.group(2)) + 1, size) : size;
            if (partial) {
                exchange.getResponseHeaders().set("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + size);
            }
            exchange.sendResponseHeaders(partial ? 206 : 200, to - from);
            for (long at = from; at < to; ) {
                int index = (int) (at % archive.length);
                int count = (int) Math.min(archive.length - index, to - at);
                exchange.getResponseBody().write(archive, index, count);
                at += count;
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
