import java.util.*;

class Compose {
    Summary sumUp(Suit suit, List<Point> points, List<String> words, Set<Integer> digits, List<Object> pair, Nested nested) {
        Map<String, Integer> lengths = new HashMap<>();
        words.forEach(word -> lengths.put(word, word.length()));
        digits.removeIf(digit -> digit % 2 != 0);
        String repeated = String.valueOf((char) pair.get(0)).repeat((int) pair.get(1));
        return new Summary(
            suit == Suit.Clubs ? Suit.Hearts : Suit.Clubs,
            points.stream().map(point -> new Point(point.y, point.x)).toList(),
            lengths,
            digits,
            words.isEmpty() ? null : words.get(0),
            List.of(repeated, repeated.isEmpty()),
            new Nested.List(List.of(new Nested.Number(total(nested)), new Nested.Empty())));
    }

    private static long total(Nested nested) {
        if (nested instanceof Nested.List list) {
            return list._0.stream().mapToLong(Compose::total).sum();
        }
        return nested.equals(new Nested.Empty()) ? 0 : ((Nested.Number) nested)._0;
    }
}
