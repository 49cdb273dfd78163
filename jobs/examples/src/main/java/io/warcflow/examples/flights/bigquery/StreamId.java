package io.warcflow.examples.flights.bigquery;

import com.google.cloud.bigquery.storage.v1.ReadStream;
import io.warcflow.files.Counts;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A stream's name with its share in the proof that the table was read to its end. The connector's splits hold one
 * string, so checkpoints store this as {@code v1 SHARE NAME}.
 *
 * @param share what the stream's end adds to {@link Counts#GAPS}: minus the number of the others for the first stream,
 *     and 1 for each other. With the first among them, the ended streams' shares add up to 0 only if all have ended.
 * @param name empty for the stand-in that ends a table without streams
 */
record StreamId(int share, String name) {
    private static final String VERSION = "v1";

    static List<StreamId> of(List<ReadStream> streams) {
        if (streams.isEmpty()) {
            return List.of(new StreamId(0, ""));
        }
        return IntStream.range(0, streams.size())
                .mapToObj(i -> new StreamId(
                        i == 0 ? 1 - streams.size() : 1, streams.get(i).getName()))
                .toList();
    }

    static StreamId decode(String text) {
        String[] parts = text.split(" ", 3);
        if (!parts[0].equals(VERSION)) {
            throw new IllegalStateException(
                    "This checkpoint is from a newer version, which stores streams as " + parts[0] + ".");
        }
        return new StreamId(Integer.parseInt(parts[1]), parts[2]);
    }

    String encode() {
        return VERSION + " " + share + " " + name;
    }

    boolean isFirst() {
        return share <= 0;
    }
}
