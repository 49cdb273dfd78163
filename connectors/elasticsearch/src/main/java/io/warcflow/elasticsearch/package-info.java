/** Bulk actions for Elasticsearch 7 and 8 and OpenSearch 2. Start at {@link io.warcflow.elasticsearch.BulkIndexer}. */
@NullMarked
package io.warcflow.elasticsearch;

import org.jspecify.annotations.NullMarked;
