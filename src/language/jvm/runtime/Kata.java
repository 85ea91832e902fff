package kata_judge;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** A kata's interface, read from the words that `description.rs` writes. */
final class Kata {
    /** Holds the entry and all that the judge and the kata supply, so that nothing needs an import. */
    static final String PACKAGE = "kata_pkg";

    enum Kind { UNIT, BOOL, INT, F32, F64, CHAR, TEXT, LIST, SET, MAP, TUPLE, OPTION, STRUCT, ENUM, UNION }

    /** A type of the interface. An ENUM has no data, and a UNION is an enum that has. */
    static final class Shape {
        Kind kind;
        /** Rust's name for an integer, and Java's for a struct or an enum. */
        String name;
        /** A struct has one. */
        final List<Form> forms = new ArrayList<>();
        final List<Shape> items = new ArrayList<>();
        /** What an array must have, or -1. */
        int length = -1;
        int bytes;
        BigInteger min;
        BigInteger max;
        /** The type that the table gives an integer. */
        Class<?> number;
    }

    /** A struct or a variant. */
    record Form(String name, String javaName, List<Field> fields) {}

    record Field(String name, String javaName, Shape shape) {}

    final boolean stdio;
    /** The names that the function may go by. */
    final List<String> function;
    final List<String> suppliedTypes;
    /** The types of the kata's own contract. */
    final List<String> contractTypes;
    final boolean hasAdapter;
    final List<Field> parameters;
    final Shape returns;
    /** Null unless the function returns a Result. */
    final Shape error;

    private final StringTokenizer words;
    private final Map<String, Shape> definitions = new HashMap<>();

    Kata(String folder) throws IOException {
        words = new StringTokenizer(read(new File(folder, "interface.txt")));
        stdio = flag();
        function = names();
        suppliedTypes = names();
        contractTypes = names();
        hasAdapter = flag();
        for (String name : names()) {
            Shape shape = definition(name);
            shape.kind = Kind.valueOf(words.nextToken());
            for (int left = count(); left > 0; left--) {
                shape.forms.add(new Form(words.nextToken(), words.nextToken(), fields()));
            }
        }
        parameters = fields();
        returns = shape();
        error = flag() ? shape() : null;
    }

    static String read(File file) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** A message as its reader would have it, who never wrote {@link #PACKAGE}. */
    static String withoutPackage(String text) {
        return text.replace(PACKAGE + ".", "");
    }

    private boolean flag() {
        return Boolean.parseBoolean(words.nextToken());
    }

    private int count() {
        return Integer.parseInt(words.nextToken());
    }

    private List<String> names() {
        List<String> names = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            names.add(words.nextToken());
        }
        return names;
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            fields.add(new Field(words.nextToken(), words.nextToken(), shape()));
        }
        return fields;
    }

    /** Made at its first mention, since types may refer to each other. */
    private Shape definition(String name) {
        definitions.putIfAbsent(name, new Shape());
        Shape shape = definitions.get(name);
        shape.name = name;
        return shape;
    }

    private Shape shape() {
        String word = words.nextToken();
        if (word.equals("NAMED")) {
            return definition(words.nextToken());
        }
        Shape shape = new Shape();
        shape.kind = Kind.valueOf(word);
        if (shape.kind == Kind.INT) {
            shape.name = words.nextToken();
            shape.bytes = count();
            shape.min = new BigInteger(words.nextToken());
            shape.max = new BigInteger(words.nextToken());
            shape.number = switch (words.nextToken()) {
                case "Integer" -> Integer.class;
                case "Long" -> Long.class;
                default -> BigInteger.class;
            };
        } else if (shape.kind == Kind.LIST) {
            shape.length = count();
        }
        for (int left = count(); left > 0; left--) {
            shape.items.add(shape());
        }
        return shape;
    }
}
