package io.warcflow.sql;

import io.warcflow.app.sql.PageFunctions;
import io.warcflow.files.UsageException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.types.Row;
import org.apache.flink.util.ExceptionUtils;

/** A planned query: the names of its columns, and its final rows. */
record Query(List<String> columns, DataStream<Row> rows) {
    /** Flink's parser follows its sentence with every token that it would have taken. */
    private static final Pattern AFTER_FIRST_SENTENCE =
            Pattern.compile("(?s)\\s*(Was expecting|Supported (form|sig)).*");

    /** The fields of {@code list} that SQL has reserved. */
    private static final Pattern NAME_IN_LIST =
            Pattern.compile("(?i)(Encountered \"[^\"]*|keyword '|Column ')\\b(date|offset)\\b");

    /**
     * Plans in batch mode, which gives final values and can sort. The planner writes its settings into the environment
     * that it is given, so it gets one of its own, and the finished steps move to the caller's. They run there in either
     * mode, since each emits its result at the end of its input.
     */
    static Query plan(StreamExecutionEnvironment env, String sql, RecordsCatalog.Records records) {
        Configuration settings = settings(env);
        StreamExecutionEnvironment planning = new StreamExecutionEnvironment(settings);
        StreamTableEnvironment tables = StreamTableEnvironment.create(
                planning,
                EnvironmentSettings.newInstance().withConfiguration(settings).build());
        tables.loadModule(PageFunctions.NAME, new PageFunctions());
        new RecordsCatalog(records).useIn(tables);
        try {
            Table result = tables.sqlQuery(sql);
            return new Query(
                    result.getResolvedSchema().getColumnNames(),
                    new DataStream<>(
                            env, NoRestore.after(tables.toDataStream(result)).getTransformation()));
        } catch (RuntimeException e) {
            throw explained(e);
        }
    }

    private static Configuration settings(StreamExecutionEnvironment env) {
        Configuration settings = new Configuration();
        settings.set(TableConfigOptions.LOCAL_TIME_ZONE, "UTC");
        env.getConfiguration().toMap().forEach((key, value) -> {
            if (key.startsWith("table.")) {
                settings.setString(key, value);
            }
        });
        settings.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH);
        settings.set(CoreOptions.DEFAULT_PARALLELISM, env.getParallelism());
        // Plans for the adaptive scheduler hold exchanges that no other can run.
        settings.set(JobManagerOptions.SCHEDULER, JobManagerOptions.SchedulerType.Default);
        // A join that reads one step on both sides would deadlock in streaming mode, where no exchange waits on disk.
        settings.set(OptimizerConfigOptions.TABLE_OPTIMIZER_REUSE_SUB_PLAN_ENABLED, false);
        settings.set(OptimizerConfigOptions.TABLE_OPTIMIZER_REUSE_SOURCE_ENABLED, false);
        return settings;
    }

    /** Whatever the planner refuses, in whichever exception, is the query's fault; what the inputs cause is not. */
    private static RuntimeException explained(RuntimeException failure) {
        Optional<UsageException> input = ExceptionUtils.findThrowable(failure, UsageException.class);
        if (input.isPresent()) {
            return input.get();
        }
        if (ExceptionUtils.findThrowable(failure, UncheckedIOException.class).isPresent()) {
            return failure;
        }
        Throwable told = failure;
        // An invalid call names its function only in the cause.
        if (failure instanceof ValidationException && failure.getCause() instanceof ValidationException cause) {
            told = cause;
        }
        String message = AFTER_FIRST_SENTENCE
                .matcher(Objects.requireNonNullElse(told.getMessage(), told.toString()))
                .replaceFirst("")
                .replaceFirst("^SQL (parse|validation) failed\\. ", "")
                .replaceFirst(
                        "^Unsupported SQL query! .*",
                        "Give one query, such as SELECT; other statements do not run here");
        String sentence = String.join(" ", message.strip().lines().limit(2).toList());
        String hint = NAME_IN_LIST.matcher(sentence).find() ? " The columns are warc_date and file_offset." : "";
        return new UsageException(
                "The query is wrong: " + sentence + (sentence.endsWith(".") ? "" : ".") + hint, failure);
    }
}
