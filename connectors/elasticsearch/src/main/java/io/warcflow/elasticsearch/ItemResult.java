package io.warcflow.elasticsearch;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the answer to a bulk request says of one action.
 *
 * @param operation as the server saw it: an index action with {@code op_type} may be a create
 */
record ItemResult(
        String operation,
        @Nullable String index,
        String result,
        @Nullable ServerError error) {
    /** In the order of the actions; none if this is not the answer to a bulk request. */
    static List<ItemResult> allOf(Transport.Answer answer) {
        List<ItemResult> results = new ArrayList<>();
        for (Object item : items(answer)) {
            if (item instanceof Map<?, ?> byOperation) {
                byOperation.forEach((operation, value) -> {
                    if (value instanceof Map<?, ?> fields && fields.get("status") instanceof Integer status) {
                        results.add(new ItemResult(
                                String.valueOf(operation),
                                fields.get("_index") instanceof String index ? index : null,
                                String.valueOf(fields.get("result")),
                                fields.get("error") == null ? null : ServerError.of(status, fields.get("error"))));
                    }
                });
            }
        }
        return results;
    }

    private static List<?> items(Transport.Answer answer) {
        try {
            return JSON.std.anyFrom(answer.body()) instanceof Map<?, ?> fields
                            && fields.get("items") instanceof List<?> items
                    ? items
                    : List.of();
        } catch (IOException notJson) {
            return List.of();
        }
    }
}
