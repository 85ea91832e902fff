class Compose {
    Summary sum_up(Suit suit, List<Point> points, List<String> words, Set<Integer> digits, List pair, Nested nested) {
        def (letter, times) = pair
        new Summary(
            other_suit: suit == Suit.Clubs ? Suit.Hearts : Suit.Clubs,
            swapped: points.collect { new Point(it.y, it.x) },
            lengths: words.collectEntries { [it, it.size()] },
            evens: digits.findAll { it % 2 == 0 },
            first_word: words[0],
            repeated: ["$letter" * times, times == 0],
            total: new Nested.List([new Nested.Number(total(nested)), new Nested.Empty()]))
    }

    static long total(Nested nested) {
        nested instanceof Nested.List ? nested._0.sum(0L) { total(it) } : nested instanceof Nested.Number ? nested._0 : 0
    }
}
