package example;

import io.warcflow.warc.RecordType;
import io.warcflow.warc.WarcSource;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Prints the URL of each response in the archives that the arguments name. */
public final class CrawlUrls {
    public static void main(String[] arguments) throws Exception {
        var env = StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        var responses = WarcSource.builder(arguments).types(RecordType.RESPONSE).build();

        env.fromSource(responses, WatermarkStrategy.noWatermarks(), "crawls")
                .map(record -> record.url().orElse(""))
                .print();
        env.execute();
    }
}
