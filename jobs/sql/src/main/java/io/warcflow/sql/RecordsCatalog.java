package io.warcflow.sql;

import io.warcflow.warc.table.RecordColumn;
import io.warcflow.warc.table.Scan;
import io.warcflow.warc.table.WarcTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;

/** Holds the table {@code records}. It reads through an object, so no path or setting is ever written as SQL. */
final class RecordsCatalog extends GenericInMemoryCatalog {
    private static final String NAME = "archives";

    /** Adds the steps that give a scan's rows. */
    @FunctionalInterface
    interface Records {
        DataStream<RowData> read(StreamExecutionEnvironment env, Scan scan, TypeInformation<RowData> type)
                throws IOException;
    }

    private final Records records;

    RecordsCatalog(Records records) {
        super(NAME);
        this.records = records;
    }

    @SuppressWarnings("deprecation") // The successor of registerCatalog takes text options only.
    void useIn(StreamTableEnvironment tables) {
        try {
            createTable(
                    new ObjectPath(getDefaultDatabase(), "records"),
                    CatalogTable.newBuilder().schema(RecordColumn.schema()).build(),
                    false);
        } catch (TableAlreadyExistException | DatabaseNotExistException e) {
            throw new IllegalStateException("A new catalog has one empty database.", e);
        }
        tables.registerCatalog(NAME, this);
        tables.useCatalog(NAME);
    }

    @Override
    public Optional<Factory> getFactory() {
        return Optional.of(new DynamicTableSourceFactory() {
            @Override
            public DynamicTableSource createDynamicTableSource(Context context) {
                return new WarcTable(context.getPhysicalRowDataType(), RecordsCatalog.this::provider);
            }

            @Override
            public String factoryIdentifier() {
                return NAME;
            }

            @Override
            public Set<ConfigOption<?>> requiredOptions() {
                return Set.of();
            }

            @Override
            public Set<ConfigOption<?>> optionalOptions() {
                return Set.of();
            }
        });
    }

    private DataStreamScanProvider provider(Scan scan, DataType row) {
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(ProviderContext context, StreamExecutionEnvironment env) {
                try {
                    return records.read(env, scan, InternalTypeInfo.of(row.getLogicalType()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public boolean isBounded() {
                return true;
            }
        };
    }
}
