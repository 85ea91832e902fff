// Packs each hand into one number: its category, and then its ranks in the order in which they count.

#include <stdbool.h>
#include <string.h>

typedef enum { Player1, Player2, Tie } Winner;

enum { HIGH_CARD, PAIR, TWO_PAIRS, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH };

static const char RANKS[] = "23456789TJQKA";

static int score(const char *hand) {
    int count[13] = {0};
    bool flush = true;
    for (int card = 0; card < 5; card++) {
        count[strchr(RANKS, hand[3 * card]) - RANKS]++;
        flush = flush && hand[3 * card + 1] == hand[1];
    }

    // One hexadecimal digit for each distinct rank: the most frequent first, and among those the highest.
    int ranks = 0, groups[5] = {0};
    for (int size = 4; size >= 1; size--) {
        for (int rank = 12; rank >= 0; rank--) {
            if (count[rank] == size) {
                ranks = ranks << 4 | rank;
                groups[size]++;
            }
        }
    }

    bool straight = groups[1] == 5 && (ranks >> 16) - (ranks & 0xF) == 4;
    int category = straight && flush        ? STRAIGHT_FLUSH
                   : groups[4]              ? FOUR
                   : groups[3] && groups[2] ? FULL_HOUSE
                   : flush                  ? FLUSH
                   : straight               ? STRAIGHT
                   : groups[3]              ? THREE
                   : groups[2] == 2         ? TWO_PAIRS
                   : groups[2]              ? PAIR
                                            : HIGH_CARD;
    return category << 20 | ranks;
}

Winner winner(const char *hand1, const char *hand2) {
    int first = score(hand1), second = score(hand2);
    return first == second ? Tie : first > second ? Player1 : Player2;
}
