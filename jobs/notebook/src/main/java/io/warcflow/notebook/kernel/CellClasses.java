package io.warcflow.notebook.kernel;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import jdk.jshell.execution.LoaderDelegate;
import jdk.jshell.spi.ExecutionControl.ClassBytecodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassWriter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.JumpInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.jspecify.annotations.Nullable;

/**
 * The classes that JShell has compiled.
 *
 * <p>A variable is a static field of a wrapper class. When anything is declared again, JShell compiles whatever
 * mentions it into new wrappers, whose fields would be 0 or null. So a variable has one <em>home</em>, the first field
 * of its name and type, and all code is turned to that one as it is loaded.
 */
final class CellClasses extends ClassLoader implements LoaderDelegate {
    private record Variable(Member home, String type) {}

    private final SortedMap<String, byte[]> bytecode = new TreeMap<>();
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<Member, Member> homes = new HashMap<>();
    /** By name and parameters. */
    private final Map<String, Member> methods = new HashMap<>();
    /** Homes that nothing has been assigned to. */
    private final Set<Member> unset = new HashSet<>();

    CellClasses() {
        super(CellClasses.class.getClassLoader());
    }

    @Override
    public synchronized void load(ClassBytecodes[] compiled) {
        List<ClassNode> classes =
                Arrays.stream(compiled).map(one -> parse(one.bytecodes())).toList();
        classes.stream().filter(type -> Member.isWrapper(type.name)).forEach(this::declare);
        for (ClassNode type : classes) {
            for (MethodNode method : type.methods) {
                for (AbstractInsnNode step : method.instructions) {
                    if (step instanceof FieldInsnNode access) {
                        Member field = new Member(access.owner, access.name, access.desc);
                        access.owner = homes.getOrDefault(field, field).owner();
                    }
                }
            }
            bytecode.put(type.name, bytes(type));
        }
    }

    private void declare(ClassNode wrapper) {
        for (FieldNode node : wrapper.fields) {
            if ((node.access & Opcodes.ACC_SYNTHETIC) == 0) {
                Member field = new Member(wrapper.name, node.name, node.desc);
                String type = Objects.requireNonNullElse(node.signature, node.desc);
                Variable variable = variables.get(node.name);
                if (variable == null || !variable.type().equals(type)) {
                    variable = new Variable(field, type);
                    variables.put(node.name, variable);
                    unset.add(field);
                }
                homes.put(field, variable.home());
            }
        }
        for (MethodNode node : wrapper.methods) {
            if ((node.access & Opcodes.ACC_SYNTHETIC) == 0 && !node.name.matches("<.*|do_it\\w*\\$")) {
                Member method = new Member(wrapper.name, node.name, node.desc);
                methods.put(signature(method), method);
            }
        }
    }

    private static String signature(Member method) {
        return method.name()
                + method.descriptor().substring(0, method.descriptor().indexOf(')'));
    }

    /** The latest definition of a cell's method, whose result may be of another type; any other method itself. */
    synchronized Member latest(Member method) {
        return Member.isWrapper(method.owner()) ? methods.getOrDefault(signature(method), method) : method;
    }

    /** Whether a variable of another type has taken this one's name. */
    synchronized boolean isSuperseded(Member field) {
        Variable variable = variables.get(field.name());
        return homes.containsKey(field) && variable != null && !variable.home().equals(field);
    }

    synchronized boolean wasDeclared(String variable) {
        return variables.containsKey(variable);
    }

    synchronized boolean isUnset(Member field) {
        return unset.contains(field);
    }

    synchronized void assigned(Set<Member> fields) {
        unset.removeAll(fields);
    }

    /** After its initializer has failed. */
    synchronized void unset(String name) {
        Optional.ofNullable(variables.get(name)).ifPresent(variable -> unset.add(variable.home()));
    }

    synchronized List<String> names() {
        return List.copyOf(bytecode.keySet());
    }

    /** A copy that the caller may change. Empty unless the class is a cell's. */
    synchronized Optional<ClassNode> node(String name) {
        return Optional.ofNullable(bytecode.get(name)).map(CellClasses::parse);
    }

    /** What an instruction reads or writes, if that is a variable or a cell class's static field that can change. */
    Optional<Member> variable(FieldInsnNode access) {
        if (access.getOpcode() != Opcodes.GETSTATIC && access.getOpcode() != Opcodes.PUTSTATIC) {
            return Optional.empty();
        }
        for (var type = node(access.owner); type.isPresent(); type = node(type.get().superName)) {
            for (FieldNode field : type.get().fields) {
                if (field.name.equals(access.name)) {
                    return (field.access & (Opcodes.ACC_FINAL | Opcodes.ACC_TRANSIENT)) == 0
                            ? Optional.of(new Member(type.get().name, field.name, field.desc))
                            : Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    @Nullable
    Object value(Member variable) {
        try {
            Field field = loadClass(variable.owner().replace('/', '.')).getDeclaredField(variable.name());
            field.setAccessible(true);
            return field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public synchronized Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        ClassNode type = node(name.replace('.', '/')).orElseThrow(() -> new ClassNotFoundException(name));
        type.methods.forEach(CellClasses::makeLoopsInterruptible);
        byte[] bytes = bytes(type);
        return defineClass(name, bytes, 0, bytes.length);
    }

    private static void makeLoopsInterruptible(MethodNode method) {
        Set<AbstractInsnNode> passed = new HashSet<>();
        for (AbstractInsnNode step : method.instructions.toArray()) {
            passed.add(step);
            if (step instanceof JumpInsnNode jump && passed.contains(jump.label)) {
                String thread = Type.getInternalName(CellThread.class);
                method.instructions.insertBefore(
                        jump, new MethodInsnNode(Opcodes.INVOKESTATIC, thread, "stopIfInterrupted", "()V"));
            }
        }
    }

    /** Flink's closure cleaner reads the bytecode of inner classes. */
    @Override
    public synchronized @Nullable InputStream getResourceAsStream(String name) {
        byte[] bytes = bytecode.get(name.replaceFirst("\\.class$", ""));
        return bytes == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(bytes);
    }

    @Override
    public void classesRedefined(ClassBytecodes[] compiled) {
        throw new UnsupportedOperationException("Classes are replaced, and never redefined.");
    }

    @Override
    public void addToClasspath(String path) {
        throw new UnsupportedOperationException("The class path is fixed.");
    }

    private static ClassNode parse(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        return type;
    }

    static byte[] bytes(ClassNode type) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }
}
