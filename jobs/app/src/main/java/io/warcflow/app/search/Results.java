package io.warcflow.app.search;

import com.fasterxml.jackson.core.JsonGenerator;
import io.warcflow.elasticsearch.Acknowledgement;
import io.warcflow.files.Counts;
import io.warcflow.files.Outcome;
import io.warcflow.files.Step;
import java.io.IOException;
import org.apache.flink.util.Collector;

/** Counts acknowledgements by their result, and writes them as rows. */
public final class Results extends Step<Acknowledgement, Acknowledgement> {
    private static final long serialVersionUID = 1;

    @Override
    protected void apply(Acknowledgement done, Collector<Outcome<Acknowledgement>> out) {
        out.collect(Outcome.counted(Counts.name("results", done.result()), 1));
        out.collect(Outcome.of(done));
    }

    public static void write(Acknowledgement done, JsonGenerator json) throws IOException {
        json.writeStringField("id", done.id());
        json.writeStringField("index", done.index());
        json.writeStringField("result", done.result());
    }
}
