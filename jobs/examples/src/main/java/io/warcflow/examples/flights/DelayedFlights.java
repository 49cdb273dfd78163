package io.warcflow.examples.flights;

import io.warcflow.examples.totals.Total;
import io.warcflow.examples.totals.Totals;
import io.warcflow.files.Outcome;
import io.warcflow.files.Step;
import io.warcflow.files.types.ValueType;
import java.time.LocalDate;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Counts the flights that arrived late, by airline. */
public final class DelayedFlights {
    private DelayedFlights() {}

    /**
     * One total for each airline that has a delayed flight, at the end of the input.
     *
     * @param since the first day that counts, or null for all
     * @param files see {@link Totals#of}
     */
    public static DataStream<Outcome<Total>> count(
            DataStream<Outcome<Flight>> flights, @Nullable LocalDate since, long files) {
        DataStream<Outcome<String>> airlines = flights.flatMap(
                        new KeepDelayed(since == null ? LocalDate.MIN : since), ValueType.outcomesOf(Types.STRING))
                .name("Keep delayed flights")
                .uid("delayed");
        return Totals.of(airlines, files, "delayed");
    }

    private static final class KeepDelayed extends Step<Flight, String> {
        private static final long serialVersionUID = 1;

        private final LocalDate since;

        KeepDelayed(LocalDate since) {
            this.since = since;
        }

        @Override
        protected void apply(Flight flight, Collector<Outcome<String>> out) {
            Double delay = flight.arrivalDelay();
            if (flight.date().isBefore(since)) {
                out.collect(Outcome.skipped("before-since"));
            } else if (delay == null || delay.isNaN()) {
                out.collect(Outcome.skipped("no-delay-given"));
            } else if (delay > 0) {
                out.collect(Outcome.of(flight.airline()));
                out.collect(Outcome.counted(Totals.COUNTED, 1));
            } else {
                out.collect(Outcome.skipped("on-time"));
            }
        }
    }
}
