package org.apache.flink.connector.elasticsearch.sink;

import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.annotation.Internal;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.http.HttpHost;
import org.elasticsearch.action.ActionListener;
import org.elasticsearch.action.bulk.BackoffPolicy;
import org.elasticsearch.action.bulk.BulkProcessor;
import org.elasticsearch.action.bulk.BulkRequest;
import org.elasticsearch.action.bulk.BulkResponse;
import org.elasticsearch.common.unit.ByteSizeValue;

/**
 * Gives Flink's Elasticsearch connector another transport. The types for that are package-private, so this class must
 * sit in the connector's package, and have the connector's class loader.
 */
@Internal
public final class WarcflowConnectorAccess {
    /** The connector's writer insists on a client of its own. That gets no request, and so never connects. */
    private static final HttpHost UNUSED_HOST = new HttpHost("127.0.0.1");

    private WarcflowConnectorAccess() {}

    /** A sink that hands each batch to {@code transport}, on the thread that writes or flushes, and retries nothing. */
    public static <T> ElasticsearchSink<T> sink(
            ElasticsearchEmitter<T> emitter,
            int batchActions,
            long batchBytes,
            BiConsumer<BulkRequest, ActionListener<BulkResponse>> transport) {
        return new ElasticsearchSink<>(
                List.of(UNUSED_HOST),
                emitter,
                DeliveryGuarantee.AT_LEAST_ONCE,
                (unusedClient, unusedConfig, listener) -> BulkProcessor.builder(transport, listener)
                        .setBulkActions(batchActions)
                        .setBulkSize(new ByteSizeValue(batchBytes))
                        .setBackoffPolicy(BackoffPolicy.noBackoff()),
                new BulkProcessorConfig(batchActions, -1, -1, FlushBackoffType.NONE, -1, -1),
                new NetworkClientConfig(null, null, null, null, null, null));
    }
}
