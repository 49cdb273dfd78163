import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/**
 * Prints a year of invented flights as CSV, the same ones on every run.
 *
 * <pre>java GenerateFlights.java 2000 > flights.csv</pre>
 */
public final class GenerateFlights {
    private static final List<String> AIRLINES =
            List.of("Albatross", "Heron Air", "Kestrel", "Puffin Express", "Swift", "Tern", "Plover", "Dodo");
    private static final List<String> AIRPORTS = List.of("NRD", "SUD", "OST", "WES", "MID", "ISL");

    public static void main(String[] arguments) throws IOException {
        long rows = Long.parseLong(arguments[0]);
        Random random = new Random(1);
        try (Writer out = new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), 1 << 16)) {
            out.write("date,airline,flight,origin,dest,departure_delay,arrival_delay\n");
            for (long row = 0; row < rows; row++) {
                // The first airlines fly most, and the last are latest.
                int airline = Math.min(random.nextInt(AIRLINES.size()), random.nextInt(AIRLINES.size()));
                int origin = random.nextInt(AIRPORTS.size());
                int destination = (origin + 1 + random.nextInt(AIRPORTS.size() - 1)) % AIRPORTS.size();
                long departure = Math.round(-12 - (10 + 3 * airline) * StrictMath.log(1 - random.nextDouble()));
                boolean cancelled = random.nextInt(50) == 0;
                out.write(String.join(
                        ",",
                        LocalDate.of(2025, 1, 1).plusDays(row * 365 / rows).toString(),
                        AIRLINES.get(airline),
                        String.valueOf(100 + random.nextInt(900)),
                        AIRPORTS.get(origin),
                        AIRPORTS.get(destination),
                        cancelled ? "" : String.valueOf(departure),
                        cancelled ? "" : String.valueOf(departure + random.nextInt(21) - 12)));
                out.write('\n');
            }
        }
    }
}
