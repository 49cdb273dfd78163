package io.warcflow.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.net.ssl.SSLContext;

/** Answers as told, on loopback, for what the real test servers lack: security, and faults on demand. */
final class MockCluster implements AutoCloseable {
    static final String CREATED = "{\"index\":{\"status\":201,\"result\":\"created\"}}";

    record Call(String method, String path, String authorization, String body) {}

    /** Status 0 breaks the connection. */
    record Reply(int status, String body) {
        static Reply items(String... items) {
            return new Reply(200, "{\"items\":[" + String.join(",", items) + "]}");
        }
    }

    final List<Call> calls = new CopyOnWriteArrayList<>();

    private final HttpServer server;

    private MockCluster(HttpServer server, Function<Call, Reply> replies) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> answer(exchange, replies));
        server.start();
    }

    static MockCluster http(Function<Call, Reply> replies) throws IOException {
        return new MockCluster(HttpServer.create(), replies);
    }

    static MockCluster https(SSLContext tls, Function<Call, Reply> replies) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new MockCluster(server, replies);
    }

    /** Where a server of ours was, and is no more. */
    static String deadUrl() throws IOException {
        try (MockCluster gone = http(call -> Reply.items())) {
            return gone.url();
        }
    }

    static String failed(int status, String type) {
        return "{\"index\":{\"status\":%d,\"error\":{\"type\":\"%s\",\"reason\":\"no\"}}}".formatted(status, type);
    }

    private void answer(HttpExchange exchange, Function<Call, Reply> replies) throws IOException {
        try (exchange) {
            Call call = new Call(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            calls.add(call);
            Reply reply = replies.apply(call);
            if (reply.status() != 0) {
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Location", url() + "/elsewhere");
                exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    List<String> bulkBodies() {
        return calls.stream()
                .filter(call -> call.method().equals("POST"))
                .map(Call::body)
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
