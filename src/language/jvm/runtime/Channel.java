package kata_judge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;

/**
 * Takes standard input and output for the judge. The entry is left an empty input, and what it
 * prints goes to standard error. Java has no `dup2`, so it is the FileDescriptor objects that change.
 */
final class Channel {
    static final int NEW_COPY = -1;
    static final int IN_STAGES = -2;

    private final DataInputStream requests;
    private final OutputStream replies;
    /** Held, since collecting it would close the entry's input. */
    private final FileInputStream empty = new FileInputStream(File.separatorChar == '\\' ? "NUL" : "/dev/null");
    private final Printing printing = new Printing();

    /** Writes through at first, so that a case that is stopped has been heard. A flood is buffered. */
    private static final class Printing extends BufferedOutputStream {
        private static final int EAGER_WRITES = 1000;
        private int writes;

        Printing() {
            super(new FileOutputStream(FileDescriptor.err));
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
            super.write(bytes, offset, length);
            if (writes < EAGER_WRITES) {
                writes++;
                flush();
            }
        }

        synchronized void endCase() {
            writes = 0;
            try {
                flush();
            } catch (IOException closed) {
                // An entry that has closed its output is still judged on its answer.
            }
        }
    }

    Channel() throws IOException, ReflectiveOperationException {
        FileDescriptor in = point(new FileDescriptor(), FileDescriptor.in);
        requests = new DataInputStream(new BufferedInputStream(new FileInputStream(in), 64 << 10));
        replies = new FileOutputStream(point(new FileDescriptor(), FileDescriptor.out));
        point(FileDescriptor.in, empty.getFD());
        point(FileDescriptor.out, FileDescriptor.err);
        System.setOut(new PrintStream(printing, false, StandardCharsets.UTF_8) {
            /** Later cases print here too. */
            @Override
            public void close() {
                flush();
            }
        });
        System.setErr(System.out);
    }

    private static FileDescriptor point(FileDescriptor changed, FileDescriptor at) throws ReflectiveOperationException {
        for (String name : new String[] {"fd", "handle"}) {
            Field field = FileDescriptor.class.getDeclaredField(name);
            field.setAccessible(true);
            field.set(changed, field.get(at));
        }
        return changed;
    }

    /** The length of the next request, or the order that it stands for. */
    int nextLength() throws IOException {
        return Integer.reverseBytes(requests.readInt());
    }

    byte[] receive(int length) throws IOException {
        byte[] request = new byte[length];
        requests.readFully(request);
        return request;
    }

    void send(Reply reply) throws IOException {
        printing.endCase();
        reply.send(replies);
    }
}
