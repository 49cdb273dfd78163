package io.warcflow.notebook.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.notebook.Frontend;
import io.warcflow.notebook.view.Shown;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.shaded.guava31.com.google.common.html.HtmlEscapers;
import org.dflib.jjava.jupyter.kernel.JupyterIO;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.jspecify.annotations.Nullable;

/** What appears below a cell. One thread of its own sends it, since an interrupt would close the sender's socket. */
final class Output {
    private static final int LONGEST_TEXT = 100_000;

    private final JupyterIO io;
    private final ExecutorService sender = Executors.newSingleThreadExecutor();

    Output(JupyterIO io) {
        this.io = io;
    }

    /** Null for nothing, and for an object that has no more to say than its address. */
    static @Nullable DisplayData render(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        String text = Execution.text(value);
        if (value instanceof Shown shown) {
            DisplayData data = new DisplayData(text);
            data.putHTML(shown.html());
            return data;
        }
        if (text.equals(Sources.plain(value.getClass().getName()) + "@" + Integer.toHexString(value.hashCode()))) {
            return null;
        }
        return new DisplayData(text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text);
    }

    void display(@Nullable Object value) {
        DisplayData data = render(value);
        if (data != null) {
            send(() -> io.display.display(data));
        }
    }

    Frontend.Status status() {
        String id = UUID.randomUUID().toString();
        AtomicBoolean shown = new AtomicBoolean();
        return (text, dashboard) -> {
            DisplayData data = new DisplayData(text + " " + dashboard);
            data.putHTML("<small>" + escape(text) + " <a href=\"" + escape(dashboard.toString())
                    + "\" target=\"_blank\" rel=\"noopener\">Flink dashboard</a></small>");
            data.setDisplayId(id);
            send(shown.getAndSet(true) ? () -> io.display.updateDisplay(data) : () -> io.display.display(data));
        };
    }

    /** Leads the standard streams into the cell that is running. */
    void captureStandardStreams() {
        // Makes java.util.logging take hold of the process's own stream first.
        java.util.logging.Logger.getLogger("").getHandlers();
        System.setOut(through(io.out));
        System.setErr(through(io.err));
    }

    private PrintStream through(PrintStream cell) {
        OutputStream relay = new OutputStream() {
            @Override
            public void write(int b) {
                send(() -> cell.write(b));
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                send(() -> cell.write(bytes, offset, length));
            }
        };
        return new PrintStream(relay, true, UTF_8);
    }

    private void send(Runnable message) {
        CompletableFuture.runAsync(message, sender).join();
    }

    private static String escape(String text) {
        return HtmlEscapers.htmlEscaper().escape(text);
    }
}
