package io.warcflow.examples.flights.csv;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.examples.flights.Flight;
import io.warcflow.files.Outcome;
import io.warcflow.files.input.FileFilter;
import io.warcflow.files.input.FileList;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.input.OpenFile;
import io.warcflow.files.source.RangeFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFlightsTest {
    private static final String HEADER = "date,airline,arrival_delay,note\n";
    private static final String GOOD = "2013-01-02,UA,1.5,\n";
    private static final Outcome<Flight> FLIGHT = Outcome.of(new Flight(LocalDate.of(2013, 1, 2), "UA", 1.5));

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFdate,airline,arrival_delay\r\n2013-01-02,UA,1.5\r\n",
                "ARRIVAL DELAY;Date;Airline\n1,5;2013/1/2;UA",
                "airline\tarrivalDelay\tdate\nUA\t+1.50\t2013-01-02T23:00:00-05:00\n",
                "date, airline, arrival_delay,\n2 Jan 2013, \"UA\" , 1.5\n",
                "\"a\nb\",date,airline,arrival_delay\n\"one,\n\n\"\"two\"\"\",20130102,UA,1.5\n",
                HEADER + "2013-01-02,UA,1.5,a 12\" pizza\n"
            })
    void filesAsPeopleSaveThemGiveTheSameFlight(String text) throws IOException {
        assertThat(read(text)).containsExactly(FLIGHT);
    }

    @Test
    void utf16IsToldByItsMark() throws IOException {
        assertThat(read(("\uFEFF" + HEADER + GOOD).getBytes(UTF_16LE), null)).containsExactly(FLIGHT);
    }

    @Test
    void titlesBlankRowsAndRepeatedHeadersAreSkipped() throws IOException {
        assertThat(read("Flights\n" + HEADER + "\n,,,\n" + HEADER + GOOD))
                .containsExactly(
                        Outcome.skipped("above-header"),
                        Outcome.skipped("blank"),
                        Outcome.skipped("blank"),
                        Outcome.skipped("repeated-header"),
                        FLIGHT);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2013-01-02,\"UA,1,|not closed",
                "2013-01-02,UA,1,\"note|not closed",
                "2013-01-02,\"UA\"x,1,|not valid CSV",
                "2013-01-02,UA|has 4 fields, and this row 2",
                "2013-01-02,UA,1,5,x|and this row 5",
                "01/02/2013,UA,1,|--date-format",
                "2013-02-30,UA,1,|2013-02-30",
                "2013-01-02,,1,|airline is empty",
                "2013-01-02,UA,5d,|not a number",
                "2013-01-02,UA,\"1,234\",|thousands or decimals"
            })
    void aBadRowIsRejectedWithItsPlaceAndLosesNothingElse(String row, String cause) throws IOException {
        var outcomes = read(HEADER + row + "\n" + GOOD + "2013-01-02,\"UA\",1.5,\n");

        assertThat(outcomes.subList(1, outcomes.size())).containsExactly(FLIGHT, FLIGHT);
        assertThat(((Outcome.Rejected<Flight>) outcomes.get(0)).reject().message())
                .contains("flights.csv at byte 32", cause);
    }

    @Test
    void aDateFormatSettlesTheOrderOfDayAndMonth() throws IOException {
        assertThat(read((HEADER + "02/01/2013,UA,1.5,").getBytes(UTF_8), "d/M/yyyy"))
                .containsExactly(FLIGHT);
        assertThatThrownBy(() -> read(new byte[0], "dd/mm/yyyy")).hasMessageContaining("not a pattern");
    }

    @Test
    void aColumnThatIsNamedTwiceIsAnError() {
        assertThatThrownBy(() -> read("date,airline,Date,arrival_delay\n"))
                .hasMessageContaining("two columns named date");
    }

    @Test
    void anyCuttingAndAnyResumingGiveWhatOneReadingGives() throws IOException {
        List<String> rows =
                List.of(GOOD, GOOD, "\n", "2013-01-02,AA,2,\"a\n", "b\"\n", "\"\n", "2013-01-02,\"B6\",,\r\n");
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            String text = "\"Title\n" + HEADER
                    + random.ints(30, 0, rows.size()).mapToObj(rows::get).collect(Collectors.joining());
            List<Outcome<Flight>> whole = read(text);
            List<Outcome<Flight>> pieces = new ArrayList<>();
            try (var session = CsvFlights.in().format().openSession();
                    OpenFile file = open()) {
                for (long start = 0, end; start != RangeFormat.END_OF_FILE; start = end) {
                    end = session.walk(file, start, start + 1 + random.nextInt(90));
                    var cursor = session.read("flights.csv", file, start, end, null);
                    for (var outcome = cursor.next(); outcome != null; outcome = cursor.next()) {
                        pieces.add(outcome);
                        if (random.nextBoolean()) {
                            cursor = session.read("flights.csv", file, start, end, cursor.position());
                        }
                    }
                }
            }
            assertThat(pieces).as("seed " + seed).isEqualTo(whole);
        }
    }

    private List<Outcome<Flight>> read(String text) throws IOException {
        return read(text.getBytes(UTF_8), null);
    }

    private List<Outcome<Flight>> read(byte[] bytes, @Nullable String dateFormat) throws IOException {
        Files.write(root.resolve("flights.csv"), bytes);
        List<Outcome<Flight>> outcomes = new ArrayList<>();
        try (var session = CsvFlights.in().dateFormat(dateFormat).format().openSession();
                OpenFile file = open()) {
            var cursor = session.read("flights.csv", file, 0, RangeFormat.END_OF_FILE, null);
            for (var outcome = cursor.next(); outcome != null; outcome = cursor.next()) {
                outcomes.add(outcome);
            }
        }
        return outcomes;
    }

    private OpenFile open() throws IOException {
        FileList files = Inputs.of(root.resolve("flights.csv").toString()).match(FileFilter.readAll());
        return files.open(files.files().get(0));
    }
}
