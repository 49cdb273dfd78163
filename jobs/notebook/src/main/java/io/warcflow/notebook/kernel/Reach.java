package io.warcflow.notebook.kernel;

import io.warcflow.files.UsageException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

/**
 * The variables that some code of cells can reach. It goes by method and not by class, as a lambda shares its class
 * with the statement around it, which uses {@code env}.
 *
 * <p>A use is <em>certain</em> if a chain of calls leads to it. The other methods of an object may be called by code
 * that we do not see, or never.
 */
final class Reach {
    private final CellClasses classes;
    private final Map<Member, Boolean> methods = new HashMap<>();
    private final Map<String, Boolean> instances = new HashMap<>();
    private final Map<Member, Boolean> read = new LinkedHashMap<>();
    private final Set<Member> written = new HashSet<>();
    private final Set<Member> outdated = new LinkedHashSet<>();

    Reach(CellClasses classes) {
        this.classes = classes;
    }

    /** The variables that are read, and whether for certain. */
    Map<Member, Boolean> read() {
        return new LinkedHashMap<>(read);
    }

    Set<Member> methods() {
        return methods.keySet();
    }

    Set<Member> written() {
        return written;
    }

    /** Called methods that have since been defined with another type of result. */
    Set<Member> outdated() {
        return outdated;
    }

    /** Refuses to let a variable read as 0 or null only because it has lost its value. */
    void requireValue(Member variable) {
        if (classes.isUnset(variable)) {
            throw new UsageException("The variable '" + variable.written() + "' has no value, since its initializer"
                    + " failed or its class was defined anew. Run the cell that declares it again.");
        }
    }

    void instance(String type, boolean certain) {
        if (Member.isWrapper(type) || !isNews(instances, type, certain)) {
            return;
        }
        classes.node(type).ifPresent(node -> {
            for (MethodNode method : node.methods) {
                if ((method.access & Opcodes.ACC_STATIC) == 0) {
                    // An object that is sent is not constructed again, unless it is a record.
                    call(new Member(type, method.name, method.desc), certain && !method.name.equals("<init>"));
                }
            }
            initializer(type, certain);
            instance(node.superName, certain);
            node.interfaces.forEach(implemented -> instance(implemented, certain));
        });
    }

    void call(Member called, boolean certain) {
        if (!called.owner().startsWith(Member.PACKAGE) || !isNews(methods, called, certain)) {
            return;
        }
        Member latest = classes.latest(called);
        if (!latest.descriptor().equals(called.descriptor())) {
            if (certain) {
                outdated.add(called);
            }
        } else if (!latest.equals(called)) {
            call(latest, certain);
            return;
        }
        classes.node(called.owner()).ifPresent(type -> enter(type, called, certain));
    }

    private void enter(ClassNode type, Member called, boolean certain) {
        initializer(type.name, certain);
        if (called.name().equals("<init>")) {
            instance(type.name, false);
        }
        for (MethodNode method : type.methods) {
            if (method.name.equals(called.name()) && method.desc.equals(called.descriptor())) {
                method.instructions.forEach(step -> follow(step, certain));
                return;
            }
        }
        call(new Member(type.superName, called.name(), called.descriptor()), certain);
    }

    private void initializer(String type, boolean certain) {
        call(new Member(type, "<clinit>", "()V"), certain);
    }

    private void follow(AbstractInsnNode step, boolean certain) {
        if (step instanceof MethodInsnNode call) {
            call(new Member(call.owner, call.name, call.desc), certain);
        } else if (step instanceof InvokeDynamicInsnNode lambda) {
            for (Object argument : lambda.bsmArgs) {
                if (argument instanceof Handle body && body.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                    call(new Member(body.getOwner(), body.getName(), body.getDesc()), certain);
                }
            }
        } else if (step instanceof FieldInsnNode access) {
            initializer(access.owner, certain);
            classes.variable(access).ifPresent(variable -> {
                if (access.getOpcode() == Opcodes.GETSTATIC) {
                    isNews(read, variable, certain);
                } else {
                    written.add(variable);
                }
            });
        }
    }

    private static <K> boolean isNews(Map<K, Boolean> known, K key, boolean certain) {
        Boolean before = known.get(key);
        if (before != null && (before || !certain)) {
            return false;
        }
        known.put(key, certain);
        return true;
    }
}
