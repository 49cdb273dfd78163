package io.warcflow.app.sql;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.ModuleFactory;

/** Serves {@code LOAD MODULE warcflow}. */
public final class PageFunctionsFactory implements ModuleFactory {
    @Override
    public String factoryIdentifier() {
        return PageFunctions.NAME;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public PageFunctions createModule(Context context) {
        FactoryUtil.createModuleFactoryHelper(this, context).validate();
        return new PageFunctions();
    }
}
