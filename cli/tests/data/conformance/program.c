#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *volatile kept;

static int recurse(volatile int depth) {
    return recurse(depth + 1) + depth;
}

int main(void) {
    char what[20], path[1000];
    scanf("%19s %999[^\n]%*c", what, path);
#define TOLD(word) (strcmp(what, word) == 0)
    if (TOLD("behave")) {
        long long sum = 0;
        for (long long number; scanf("%lld", &number) == 1;) sum += number;
        printf("%lld\n", sum);
    }
    for (int c; TOLD("echo") && (c = getchar()) != EOF;) putchar(c);
    if (TOLD("print")) fputs("to err\n", stderr);
    if (TOLD("wrong") || TOLD("print")) puts("2");
    if (TOLD("read")) printf("%d\n", 1 + (fopen(path, "r") != NULL));
    if (TOLD("crash") || TOLD("exit")) puts("1");
    if (TOLD("crash")) return *kept; // crashes here
    if (TOLD("exit")) return 3;
    if (TOLD("recurse")) return recurse(0);
    while (TOLD("spin")) kept = NULL;
    while (TOLD("hoard")) kept = memset(malloc(1 << 20), 1, 1 << 20);
    while (TOLD("flood")) printf("%1000s\n", "x");
}
