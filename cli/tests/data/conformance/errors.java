public class Errors {
    public static int halve(int n) throws Exception {
        if (n < 0) {
            throw new IllegalArgumentException("negative");
        }
        if (n % 2 != 0) {
            throw new Exception("odd");
        }
        return n / 2;
    }
}
