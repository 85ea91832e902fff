package kata_judge;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What class files name, read from their constant pools. The format is in the JVM specification, section 4.4. */
final class Constants {
    /** The classes that the code uses, as in `java/util/List`. */
    final Set<String> classes = new HashSet<>();
    /** Its string literals. In Groovy, the names of the methods and properties that it calls are among them. */
    final Set<String> strings = new HashSet<>();
    /** Those, and the names of all that it declares or calls. */
    final Set<String> texts = new HashSet<>();

    Constants(Collection<byte[]> classFiles) throws IOException {
        for (byte[] classFile : classFiles) {
            read(new DataInputStream(new ByteArrayInputStream(classFile)));
        }
    }

    private void read(DataInputStream in) throws IOException {
        in.skipBytes(8);
        String[] texts = new String[in.readUnsignedShort()];
        List<Integer> classIndices = new ArrayList<>();
        List<Integer> stringIndices = new ArrayList<>();
        for (int index = 1; index < texts.length; index++) {
            switch (in.readUnsignedByte()) {
                case 1 -> texts[index] = in.readUTF();
                case 7 -> classIndices.add(in.readUnsignedShort());
                case 8 -> stringIndices.add(in.readUnsignedShort());
                case 5, 6 -> {
                    // A long or a double takes two places.
                    in.skipBytes(8);
                    index++;
                }
                case 15 -> in.skipBytes(3);
                case 16, 19, 20 -> in.skipBytes(2);
                default -> in.skipBytes(4);
            }
        }
        this.texts.addAll(Arrays.asList(texts));
        // Constants of other kinds have no text.
        this.texts.remove(null);
        for (int index : classIndices) {
            classes.add(texts[index]);
        }
        for (int index : stringIndices) {
            strings.add(texts[index]);
        }
    }
}
