public class Scalars {
    String spell(boolean flag, int small, long big, long count, float narrow, double wide, char letter, String text, Suit suit) {
        return String.format("%s %d %d %d %d %d %c %s %s", flag ? "yes" : "no", small, big, count,
            (long) (narrow * 4), (long) (wide * 4), letter, text, suit == Suit.Hearts ? "red" : "black");
    }

    public static void main(String[] args) {
        System.exit(1);
    }
}
