import java.io.*;
import java.nio.file.*;
import java.util.*;

public class Program {
    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        String what = input.nextLine();
        String path = input.nextLine();
        List<byte[]> hoard = new ArrayList<>();
        switch (what) {
            case "behave" -> System.out.println(input.tokens().mapToLong(Long::parseLong).sum());
            case "echo" -> System.out.println(input.nextLine());
            case "wrong" -> System.out.println(2);
            case "print" -> {
                System.err.println("to err");
                System.out.println(2);
            }
            case "read" -> {
                try {
                    System.out.println(1 + Files.readString(Path.of(path)).length());
                } catch (IOException refused) {
                    System.out.println(1);
                }
            }
            case "crash" -> {
                System.out.println(1);
                hoard.get(0); // crashes here
            }
            case "exit" -> {
                System.out.println(1);
                System.exit(3);
            }
            case "recurse" -> recurse(0);
        }
        while (what.equals("spin")) {}
        while (what.equals("hoard")) {
            hoard.add(new byte[1 << 20]);
        }
        while (what.equals("flood")) {
            System.out.println("x".repeat(1000));
        }
    }
}
