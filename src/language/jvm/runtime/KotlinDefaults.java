package kata_judge;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jetbrains.org.objectweb.asm.ClassReader;
import org.jetbrains.org.objectweb.asm.ClassWriter;
import org.jetbrains.org.objectweb.asm.Opcodes;
import org.jetbrains.org.objectweb.asm.Type;
import org.jetbrains.org.objectweb.asm.tree.AbstractInsnNode;
import org.jetbrains.org.objectweb.asm.tree.ClassNode;
import org.jetbrains.org.objectweb.asm.tree.IntInsnNode;
import org.jetbrains.org.objectweb.asm.tree.LdcInsnNode;
import org.jetbrains.org.objectweb.asm.tree.MethodNode;
import org.jetbrains.org.objectweb.asm.tree.ParameterNode;
import org.jetbrains.org.objectweb.asm.tree.VarInsnNode;

/**
 * Lets reflection see which parameters may be left out.
 *
 * <p>Kotlin's helper for default values tests one bit of a mask for each parameter that has one. The mask gets a name
 * that lists the numbers of those bits and the names of the file's `vararg` parameters, as in "mask 1 3 values".
 */
final class KotlinDefaults {
    private KotlinDefaults() {}

    static byte[] mark(byte[] classFile, Set<String> varargs) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, 0);
        List<MethodNode> helpers = type.methods.stream().filter(KotlinDefaults::isHelper).toList();
        if (helpers.isEmpty()) {
            return classFile;
        }
        for (MethodNode helper : helpers) {
            List<String> words = new ArrayList<>(List.of("mask"));
            words.addAll(testedBits(helper));
            words.addAll(varargs);
            int count = Type.getArgumentTypes(helper.desc).length;
            helper.parameters = new ArrayList<>();
            for (int index = 0; index < count; index++) {
                helper.parameters.add(new ParameterNode(index == count - 2 ? String.join(" ", words) : "arg" + index, 0));
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static boolean isHelper(MethodNode method) {
        return method.name.endsWith("$default") || method.desc.endsWith("ILkotlin/jvm/internal/DefaultConstructorMarker;)V");
    }

    /** A test loads the mask, pushes the bit, and takes their `and`. */
    private static List<String> testedBits(MethodNode helper) {
        // This size counts a `this`, even where there is none. The mask is the last parameter but one.
        int slots = Type.getArgumentsAndReturnSizes(helper.desc) >> 2;
        int mask = slots - ((helper.access & Opcodes.ACC_STATIC) == 0 ? 2 : 3);
        AbstractInsnNode[] code = helper.instructions.toArray();
        List<String> bits = new ArrayList<>();
        for (int index = 0; index + 2 < code.length; index++) {
            if (code[index] instanceof VarInsnNode load && load.var == mask && code[index + 2].getOpcode() == Opcodes.IAND) {
                bits.add(String.valueOf(Integer.numberOfTrailingZeros(pushed(code[index + 1]))));
            }
        }
        return bits;
    }

    private static int pushed(AbstractInsnNode push) {
        if (push instanceof LdcInsnNode large && large.cst instanceof Integer value) {
            return value;
        }
        return push instanceof IntInsnNode small ? small.operand : push.getOpcode() - Opcodes.ICONST_0;
    }
}
