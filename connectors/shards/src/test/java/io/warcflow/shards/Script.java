package io.warcflow.shards;

import io.warcflow.testing.Await;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.streaming.api.checkpoint.ListCheckpointed;
import org.apache.flink.streaming.api.functions.source.SourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;

/** An endless source that plays what a test adds: events as {@code "key time text"}, and watermarks. */
@SuppressWarnings("deprecation")
final class Script implements SourceFunction<String>, ListCheckpointed<Integer> {
    private static final long serialVersionUID = 1;
    private static final List<Object> STEPS = Collections.synchronizedList(new ArrayList<>());
    private static final AtomicBoolean FAIL = new AtomicBoolean();

    private int played;
    private volatile boolean cancelled;

    static void reset() {
        STEPS.clear();
    }

    static void event(String key, long time, String text) {
        STEPS.add(key + " " + time + " " + text);
    }

    static long events() {
        return List.copyOf(STEPS).stream().filter(String.class::isInstance).count();
    }

    static void watermark(long time) {
        STEPS.add(new Watermark(time));
    }

    static void failOnce() {
        FAIL.set(true);
        Await.until("the source has failed", () -> !FAIL.get());
    }

    @Override
    public void run(SourceContext<String> context) throws InterruptedException {
        while (!cancelled) {
            if (FAIL.getAndSet(false)) {
                throw new IllegalStateException("A planned failure.");
            }
            if (played == STEPS.size()) {
                Thread.sleep(2);
                continue;
            }
            synchronized (context.getCheckpointLock()) {
                Object step = STEPS.get(played++);
                if (step instanceof String event) {
                    context.collectWithTimestamp(event, Long.parseLong(event.split(" ", 3)[1]));
                } else {
                    context.emitWatermark((Watermark) step);
                }
            }
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    @Override
    public List<Integer> snapshotState(long checkpoint, long time) {
        return List.of(played);
    }

    @Override
    public void restoreState(List<Integer> state) {
        played = state.get(0);
    }
}
