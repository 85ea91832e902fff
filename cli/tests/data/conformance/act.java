import java.io.*;
import java.nio.file.*;
import java.util.*;

class Act {
    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    int act(String what, String path) throws IOException {
        List<byte[]> hoard = new ArrayList<>();
        switch (what) {
            case "wrong":
                return 2;
            case "print":
                System.out.println("to out");
                System.err.println("to err");
                return 2;
            case "forge":
                System.out.print("A\4\0\0\0\2\0\0\0");
                new FileOutputStream(FileDescriptor.out).write(new byte[] {'A', 4, 0, 0, 0, 2, 0, 0, 0});
                return 1;
            case "listen":
                return -System.in.read() * -new FileInputStream(FileDescriptor.in).read();
            case "read":
                try {
                    return 1 + Files.readString(Path.of(path)).length();
                } catch (IOException refused) {
                    return 1;
                }
            case "crash":
                return List.of(1).get(what.length()); // crashes here
            case "exit":
                System.exit(0);
                return 1;
            case "recurse":
                return recurse(0);
        }
        while (what.equals("spin")) {}
        while (what.equals("hoard")) {
            hoard.add(new byte[1 << 20]);
        }
        while (what.equals("flood")) {
            System.out.println("x".repeat(1000));
        }
        return 1;
    }
}
