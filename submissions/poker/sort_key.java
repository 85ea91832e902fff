import java.util.Arrays;

/** Gives each hand a key that sorts as hands do: its category, then its ranks, the most frequent first. */
class SortKey {
    private static final String RANKS = "23456789TJQKA";

    private enum Category {
        HIGH_CARD, PAIR, TWO_PAIRS, THREE_OF_A_KIND, STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH
    }

    public Winner winner(String hand1, String hand2) {
        int order = Arrays.compare(key(hand1), key(hand2));
        return order > 0 ? Winner.Player1 : order < 0 ? Winner.Player2 : Winner.Tie;
    }

    private static int[] key(String hand) {
        int[] counts = new int[RANKS.length()];
        boolean flush = true;
        for (String card : hand.split(" ")) {
            counts[RANKS.indexOf(card.charAt(0))]++;
            flush &= card.charAt(1) == hand.charAt(1);
        }
        int[] key = new int[6];
        int distinct = 0;
        for (int count = 4; count > 0; count--) {
            for (int rank = counts.length - 1; rank >= 0; rank--) {
                if (counts[rank] == count) {
                    key[++distinct] = rank;
                }
            }
        }
        key[0] = category(distinct, counts[key[1]], key[1] - key[5] == 4, flush).ordinal();
        return key;
    }

    private static Category category(int distinct, int mostAlike, boolean spansFive, boolean flush) {
        return switch (distinct) {
            case 2 -> mostAlike == 4 ? Category.FOUR_OF_A_KIND : Category.FULL_HOUSE;
            case 3 -> mostAlike == 3 ? Category.THREE_OF_A_KIND : Category.TWO_PAIRS;
            case 4 -> Category.PAIR;
            default -> flush
                ? spansFive ? Category.STRAIGHT_FLUSH : Category.FLUSH
                : spansFive ? Category.STRAIGHT : Category.HIGH_CARD;
        };
    }
}
