package io.warcflow.elasticsearch;

import io.warcflow.files.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Batches actions and keeps several requests in flight, without reordering the actions on one id: an id always takes
 * the same lane, and a lane has one batch under way at a time, its retries included. Used by one thread, which also gets
 * the outcomes, and which waits when a lane's next batch is full before its last is settled.
 */
final class Lanes implements Closeable {
    /** Takes what became of an action. */
    interface Receiver {
        void accept(Outcome<Acknowledgement> outcome) throws IOException;
    }

    private final class Lane {
        private List<BulkAction> filling = new ArrayList<>();
        private long bytes;
        private @Nullable Future<List<Outcome<Acknowledgement>>> sending;

        void add(BulkAction action) throws IOException, InterruptedException {
            if (bytes + action.size() > settings.batchBytes()) {
                send();
            }
            filling.add(action);
            bytes += action.size();
            if (filling.size() >= settings.batchActions() || bytes >= settings.batchBytes()) {
                send();
            }
        }

        void send() throws IOException, InterruptedException {
            if (!filling.isEmpty()) {
                await();
                List<BulkAction> batch = filling;
                sending = threads.submit(() -> client.send(batch));
                filling = new ArrayList<>();
                bytes = 0;
            }
        }

        void await() throws IOException, InterruptedException {
            if (sending == null) {
                return;
            }
            try {
                for (Outcome<Acknowledgement> outcome : sending.get()) {
                    receiver.accept(outcome);
                }
            } catch (ExecutionException e) {
                throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
            }
            sending = null;
        }
    }

    private final BulkSettings settings;
    private final BulkClient client;
    private final Receiver receiver;
    private final List<Lane> lanes = new ArrayList<>();
    private final ExecutorService threads;

    /** Takes over the client, and closes it. */
    Lanes(BulkSettings settings, BulkClient client, Receiver receiver) {
        this.settings = settings;
        this.client = client;
        this.receiver = receiver;
        this.threads =
                Executors.newFixedThreadPool(settings.requests(), new ExecutorThreadFactory("elasticsearch-bulk"));
        while (lanes.size() < settings.requests()) {
            lanes.add(new Lane());
        }
    }

    void add(BulkAction given) throws IOException, InterruptedException {
        BulkAction action = given.completed(settings.defaultIndex());
        // By id alone, as an alias and its index are two names for one document.
        lanes.get(Math.floorMod(action.id().hashCode(), lanes.size())).add(action);
    }

    /** Passes on what is settled, and sends what waits in lanes that are free. It does not wait. */
    void tick() throws IOException, InterruptedException {
        for (Lane lane : lanes) {
            if (lane.sending == null || lane.sending.isDone()) {
                lane.await();
                lane.send();
            }
        }
    }

    /** Settles every action. */
    void flush() throws IOException, InterruptedException {
        tick();
        for (Lane lane : lanes) {
            lane.send();
        }
        for (Lane lane : lanes) {
            lane.await();
        }
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        client.close();
    }
}
