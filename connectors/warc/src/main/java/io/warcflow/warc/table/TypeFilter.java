package io.warcflow.warc.table;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;

/** Recognises the conditions that say nothing but which types a record may have. */
final class TypeFilter {
    private TypeFilter() {}

    /** The types for which a condition is true, if it is {@code type = '...'} or an OR of such, as IN becomes. */
    static Optional<Set<String>> typesOf(ResolvedExpression condition) {
        if (!(condition instanceof CallExpression call)) {
            return Optional.empty();
        }
        List<ResolvedExpression> operands = call.getResolvedChildren();
        if (call.getFunctionDefinition().equals(BuiltInFunctionDefinitions.EQUALS)) {
            return equality(operands.get(0), operands.get(1)).or(() -> equality(operands.get(1), operands.get(0)));
        }
        if (!call.getFunctionDefinition().equals(BuiltInFunctionDefinitions.OR)) {
            return Optional.empty();
        }
        Set<String> types = new HashSet<>();
        for (ResolvedExpression operand : operands) {
            Optional<Set<String>> some = typesOf(operand);
            if (some.isEmpty()) {
                return Optional.empty();
            }
            types.addAll(some.get());
        }
        return Optional.of(types);
    }

    private static Optional<Set<String>> equality(ResolvedExpression left, ResolvedExpression right) {
        return left instanceof FieldReferenceExpression field
                        && field.getName().equals(RecordColumn.TYPE.toString())
                        && right instanceof ValueLiteralExpression literal
                ? literal.getValueAs(String.class).map(Set::of)
                : Optional.empty();
    }
}
