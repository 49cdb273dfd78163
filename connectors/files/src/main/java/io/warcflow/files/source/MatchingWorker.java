package io.warcflow.files.source;

import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import io.warcflow.files.input.FileFilter;
import io.warcflow.files.input.InputFile;
import io.warcflow.files.input.Inputs;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Lists each pattern of a stream in one step, so that a checkpoint covers all of its files or none. */
record MatchingWorker(boolean allowEmpty) implements Worker<String, String, InputFile> {
    @Override
    public TypeInformation<String> workType() {
        return Types.STRING;
    }

    @Override
    public String workFor(String pattern) {
        return pattern;
    }

    @Override
    public Steps<String> begin(String pattern, int subtasks, Output<StreamRecord<InputFile>> output) {
        return new Steps<>() {
            @Override
            public boolean advance() throws IOException {
                match(pattern).forEach(file -> output.collect(new StreamRecord<>(file)));
                return false;
            }

            @Override
            public String rest() {
                return pattern;
            }
        };
    }

    private List<InputFile> match(String pattern) throws IOException {
        try {
            return Inputs.of(pattern)
                    .allowEmpty(allowEmpty)
                    .match(FileFilter.readAll())
                    .files();
        } catch (UsageException e) {
            // No restart mends a wrong pattern.
            throw new PermanentException(String.valueOf(e.getMessage()), e);
        }
    }
}
