def spell(boolean flag, int small, long big, long count, float narrow, double wide, char letter, String text, Suit suit) {
    def color = suit == Suit.Hearts ? 'red' : 'black'
    "${flag ? 'yes' : 'no'} $small $big $count ${(narrow * 4) as long} ${(wide * 4) as long} $letter $text $color"
}

System.exit(1)
