package kata_judge;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells from an entry's class files whether it can change anything in a library that {@link Settings} does not put
 * back. Such an entry gets a process for each case. The answer errs toward yes, which only costs time.
 */
final class Reach {
    /** Classes from anywhere else, such as a kata's jar, may have state that is not known here. */
    private static final List<String> CORE = List.of("java/lang/", "java/util/", "java/math/", "java/text/",
        "java/time/", "java/io/", "java/nio/", "groovy/", "org/codehaus/groovy/", "org/apache/groovy/", "kotlin/",
        Kata.PACKAGE.replace('.', '/') + "/");
    private static final List<String> NOT_CORE = List.of("java/util/logging/", "java/util/prefs/",
        "java/util/ServiceLoader", "java/util/ResourceBundle", "java/lang/management/", "java/lang/foreign/",
        "java/time/zone/ZoneRulesProvider", "java/io/ObjectInput", "java/io/FileDescriptor",
        "groovy/lang/ExpandoMetaClass", "groovy/lang/GroovyShell", "groovy/lang/GroovyClassLoader",
        "groovy/lang/GroovySystem", "groovy/util/Eval");
    /** The core's methods that keep something, or through which code can get at any class or field by its name. */
    private static final Set<String> WAYS = Set.of("intern", "setSecurityManager", "loadLibrary",
        "setMaxPriority", "setAccessible", "trySetAccessible", "privateLookupIn", "loadClass", "findClass", "getMethod",
        "getMethods", "getDeclaredMethod", "getDeclaredMethods", "findStatic", "findVirtual", "finalize",
        "ofVirtual", "startVirtualThread", "newVirtualThreadPerTaskExecutor");

    private Reach() {}

    static boolean isBeyondSettings(EntryLoader entry) throws IOException, ClassNotFoundException {
        List<byte[]> code = new ArrayList<>(entry.code.values());
        if (!entry.kata.contractTypes.isEmpty()) {
            // The kata's own classes are loaded once, as a library is.
            Map<String, byte[]> contract = EntryLoader.read(new File(entry.kata.folder, Kata.TYPES_JAR).getPath());
            for (String name : contract.keySet()) {
                if (hasStaticVariable(entry.kata.loader.loadClass(name))) {
                    return true;
                }
            }
            code.addAll(contract.values());
        }
        Constants constants = new Constants(code);
        for (String type : constants.classes) {
            boolean isOwn = type.startsWith("[") || entry.code.containsKey(type.replace('/', '.'));
            if (!isOwn && (!startsWithAny(type, CORE) || startsWithAny(type, NOT_CORE))) {
                return true;
            }
        }
        // Groovy's compiler writes a `forName` of its own into each class. A call in the source is a string there.
        boolean isGroovy = constants.classes.contains("groovy/lang/MetaClass");
        return !Collections.disjoint(WAYS, constants.texts)
            || (isGroovy ? constants.strings : constants.texts).contains("forName");
    }

    private static boolean hasStaticVariable(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            boolean isConstant = Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class || field.isEnumConstant());
            if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && !isConstant) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWithAny(String type, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (type.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
