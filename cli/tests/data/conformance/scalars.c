#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { Clubs, Hearts } Suit;

const char *spell(bool flag, int8_t small, int64_t big, uint32_t count, float narrow, double wide, char letter, const char *text, Suit suit) {
    static char answer[200];
    snprintf(answer, sizeof answer, "%s %d %" PRId64 " %" PRIu32 " %lld %lld %c %s %s", flag ? "yes" : "no", small, big, count,
             llround(narrow * 4), llround(wide * 4), letter, text, suit == Hearts ? "red" : "black");
    return answer;
}

int main(void) {
    abort();
}
