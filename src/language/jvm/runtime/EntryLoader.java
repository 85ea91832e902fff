package kata_judge;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * An entry's classes. They come before the supplied ones, as they did for the compiler, so that any
 * name is free for a helper. Only the kata's contract holds even against an entry's copy of it.
 */
final class EntryLoader extends ClassLoader {
    static final String JAR = "entry.jar";
    /** The static field by which `TopLevel` marks a Groovy script that has statements to run. */
    static final String SET_UP_MARK = "kata_set_up";

    /** That script, once {@link #setUp} has run it. It holds the variables that its methods see. */
    Object script;

    final Kata kata;
    /** By binary name. */
    final Map<String, byte[]> code;

    EntryLoader(Kata kata, String jar) throws IOException {
        super(kata.loader);
        this.kata = kata;
        code = read(jar);
        for (String name : List.copyOf(code.keySet())) {
            if (kata.contractTypes.contains(Kata.withoutPackage(name))) {
                code.remove(name);
            }
        }
    }

    private EntryLoader(EntryLoader original) {
        super(original.kata.loader);
        kata = original.kata;
        code = original.code;
    }

    /** The same classes, with static fields of their own. */
    EntryLoader newCopy() {
        return new EntryLoader(this);
    }

    /** The class files in a jar of the judge's, by binary name. */
    static Map<String, byte[]> read(String jar) throws IOException {
        Map<String, byte[]> code = new LinkedHashMap<>();
        try (ZipFile zip = new ZipFile(jar)) {
            for (ZipEntry item : Collections.list(zip.entries())) {
                String name = item.getName().substring(0, item.getName().lastIndexOf('.')).replace('/', '.');
                try (InputStream in = zip.getInputStream(item)) {
                    code.put(name, in.readAllBytes());
                }
            }
        }
        return code;
    }

    /** In the order that they were compiled. None of their code runs. */
    List<Class<?>> classes() throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : code.keySet()) {
            classes.add(loadClass(name));
        }
        return classes;
    }

    /** Whether some class has `text` among its constants. */
    boolean hasText(String text) {
        String constant = "\1" + (char) (text.length() >> 8) + (char) (text.length() & 0xFF) + text;
        return code.keySet().stream().anyMatch(name -> text(name).contains(constant));
    }

    /** A class file, with a character for each byte. Empty if the class is not the entry's. */
    String text(String name) {
        return new String(code.getOrDefault(name, new byte[0]), StandardCharsets.ISO_8859_1);
    }

    /** Runs the top level of a Groovy script. The function may well work without it, so a failure is only printed. */
    void setUp() throws ReflectiveOperationException {
        for (Class<?> type : classes()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(SET_UP_MARK)) {
                    script = type.getConstructor().newInstance();
                    try {
                        type.getMethod("run").invoke(script);
                    } catch (InvocationTargetException failure) {
                        System.err.println("the script's top level stopped early: " + Trace.of(failure));
                    }
                }
            }
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = code.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
}
