package io.warcflow.notebook.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import io.fabric8.kubernetes.client.utils.URLUtils;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A local port that leads to a pod's, with one WebSocket for each connection.
 *
 * <p>fabric8's own forwarder does not wait for one message to leave before it sends the next. The JDK's HTTP client
 * refuses such a message, and so an uploaded jar arrives with pieces missing.
 */
final class PortForward implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(PortForward.class);
    private static final byte DATA = 0;

    private final KubernetesClient client;
    private final URI target;
    private final ServerSocket server;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private volatile boolean forbidden;

    private PortForward(KubernetesClient client, URI target, ServerSocket server) {
        this.client = client;
        this.target = target;
        this.server = server;
    }

    static PortForward open(KubernetesClient client, String namespace, String pod, int port) throws IOException {
        URI target = URI.create(URLUtils.join(
                client.getMasterUrl().toString(),
                "api/v1/namespaces",
                namespace,
                "pods",
                pod,
                "portforward?ports=" + port));
        // On loopback only: whoever reaches the port can run code on the cluster.
        PortForward forward = new PortForward(
                client, target, new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1})));
        inBackground(forward::accept);
        return forward;
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + server.getLocalPort());
    }

    /** The local port opens in any case: a refusal shows only once a connection has been tried. */
    boolean forbidden() {
        return forbidden;
    }

    @Override
    public void close() throws IOException {
        server.close();
        connections.forEach(IOUtils::closeQuietly);
    }

    private void accept() {
        try (server) {
            while (true) {
                Socket socket = server.accept();
                connections.add(socket);
                inBackground(() -> serve(socket));
            }
        } catch (IOException e) {
            LOG.debug("No longer forwarding to {}", target, e);
        }
    }

    private void serve(Socket socket) {
        try {
            socket.setTcpNoDelay(true);
            Download download = new Download(socket);
            WebSocket pod = client.getHttpClient()
                    .newWebSocketBuilder()
                    .uri(target)
                    .subprotocol("v4.channel.k8s.io")
                    .buildAsync(download)
                    .get();
            try {
                upload(socket, pod);
            } finally {
                // After a response both ends close at once, and fabric8 logs a warning if ours comes second.
                if (!download.closed.await(1, TimeUnit.SECONDS)) {
                    pod.sendClose(1000, "");
                }
            }
        } catch (IOException | ExecutionException | InterruptedException e) {
            forbidden = ExceptionUtils.findThrowable(e, WebSocketHandshakeException.class)
                    .filter(refusal -> refusal.getResponse().code() == 403)
                    .isPresent();
            LOG.debug("A connection to {} has ended", target, e);
        } finally {
            connections.remove(socket);
            IOUtils.closeQuietly(socket);
        }
    }

    private static void upload(Socket socket, WebSocket pod) throws IOException, InterruptedException {
        byte[] message = new byte[32 * 1024];
        message[0] = DATA;
        int length;
        while ((length = socket.getInputStream().read(message, 1, message.length - 1)) > 0) {
            if (!pod.send(ByteBuffer.wrap(message, 0, 1 + length))) {
                throw new IOException("The pod takes no more data.");
            }
            // This interface has no other way to tell that a message has left.
            while (pod.queueSize() > 0 && !socket.isClosed()) {
                Thread.sleep(1);
            }
        }
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "kubernetes-port-forward");
        thread.setDaemon(true);
        thread.start();
    }

    /** Each message starts with its channel, for data or for errors, and each channel with two bytes for the port. */
    private static final class Download implements WebSocket.Listener {
        private final Socket socket;
        private final Set<Byte> begun = new HashSet<>();
        private final CountDownLatch closed = new CountDownLatch(1);

        Download(Socket socket) {
            this.socket = socket;
        }

        @Override
        public void onMessage(WebSocket pod, ByteBuffer message) {
            try {
                if (message.hasRemaining()) {
                    byte channel = message.get();
                    if (begun.add(channel)) {
                        message.getShort();
                    }
                    byte[] bytes = new byte[message.remaining()];
                    message.get(bytes);
                    if (channel == DATA) {
                        socket.getOutputStream().write(bytes);
                    } else if (bytes.length > 0) {
                        throw new IOException(new String(bytes, UTF_8));
                    }
                }
            } catch (IOException e) {
                onError(pod, e);
            }
            pod.request();
        }

        @Override
        public void onClose(WebSocket pod, int code, String reason) {
            closed.countDown();
            IOUtils.closeQuietly(socket);
        }

        @Override
        public void onError(WebSocket pod, Throwable error) {
            LOG.debug("A forwarded connection has failed", error);
            IOUtils.closeQuietly(socket);
        }
    }
}
