package io.warcflow.notebook.kernel;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassWriter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.GeneratorAdapter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Method;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LdcInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.jspecify.annotations.Nullable;

/**
 * The jar that takes the cells' classes to a cluster. In it, variables are fields of one class that fills them from
 * the jar, calls go to a method's latest definition, and reading a variable that was not sent is an error.
 */
final class JobJar {
    private static final Type HOLDER = Type.getObjectType(Member.PACKAGE + "Variables");
    private static final Type READER = Type.getType(SentValues.class);

    private final CellClasses classes;
    private final List<Member> sent;

    private JobJar(CellClasses classes, List<Member> sent) {
        this.classes = classes;
        this.sent = sent;
    }

    static void write(Path file, CellClasses classes, Map<Member, @Nullable Object> variables) throws IOException {
        JobJar jar = new JobJar(classes, List.copyOf(variables.keySet()));
        String reader = READER.getInternalName() + ".class";
        try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
                InputStream readerBytes = requireNonNull(SentValues.class.getResourceAsStream("/" + reader))) {
            for (String name : classes.names()) {
                ClassNode type = classes.node(name).orElseThrow();
                type.methods.forEach(method -> jar.rewrite(type, method));
                out.putNextEntry(new ZipEntry(name + ".class"));
                out.write(CellClasses.bytes(type));
            }
            out.putNextEntry(new ZipEntry(HOLDER.getInternalName() + ".class"));
            out.write(jar.holder());
            out.putNextEntry(new ZipEntry(reader));
            readerBytes.transferTo(out);
            out.putNextEntry(new ZipEntry(Member.PACKAGE + SentValues.RESOURCE));
            // In one stream, so that variables which share an object still do.
            ObjectOutputStream values = new ObjectOutputStream(out);
            values.writeObject(variables.values().toArray());
            values.flush();
        }
    }

    private void rewrite(ClassNode type, MethodNode method) {
        for (AbstractInsnNode step : method.instructions.toArray()) {
            if (step instanceof MethodInsnNode call) {
                Member latest = classes.latest(new Member(call.owner, call.name, call.desc));
                if (latest.descriptor().equals(call.desc)) {
                    call.owner = latest.owner();
                }
            } else if (step instanceof FieldInsnNode access) {
                classes.variable(access)
                        // A class's initializer must not overwrite the value that was sent.
                        .filter(variable -> !(method.name.equals("<clinit>")
                                && variable.owner().equals(type.name)))
                        .ifPresent(variable -> redirect(method, access, variable));
            }
        }
    }

    private void redirect(MethodNode method, FieldInsnNode access, Member variable) {
        int index = sent.indexOf(variable);
        if (index >= 0) {
            access.owner = HOLDER.getInternalName();
            access.name = field(index);
        } else if (access.getOpcode() == Opcodes.GETSTATIC) {
            method.instructions.insertBefore(access, new LdcInsnNode(variable.written()));
            method.instructions.insertBefore(
                    access,
                    new MethodInsnNode(
                            Opcodes.INVOKESTATIC, READER.getInternalName(), "refuse", "(Ljava/lang/String;)V"));
        }
    }

    private byte[] holder() {
        ClassWriter holder = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        holder.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, HOLDER.getInternalName(), null, "java/lang/Object", null);
        var fill = new GeneratorAdapter(Opcodes.ACC_STATIC, Method.getMethod("void <clinit>()"), null, null, holder);
        fill.push(HOLDER);
        fill.invokeStatic(READER, Method.getMethod("Object[] read(Class)"));
        for (int i = 0; i < sent.size(); i++) {
            Type type = Type.getType(sent.get(i).descriptor());
            holder.visitField(Opcodes.ACC_STATIC, field(i), type.getDescriptor(), null, null);
            fill.dup();
            fill.push(i);
            fill.arrayLoad(Type.getType(Object.class));
            fill.unbox(type);
            fill.putStatic(HOLDER, field(i), type);
        }
        fill.returnValue();
        fill.endMethod();
        return holder.toByteArray();
    }

    private String field(int index) {
        return sent.get(index).name() + "$" + index;
    }
}
