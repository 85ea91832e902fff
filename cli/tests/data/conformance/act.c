#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *volatile kept;

static int recurse(volatile int depth) {
    return recurse(depth + 1) + depth;
}

int act(const char *what, const char *path) {
#define TOLD(word) (strcmp(what, word) == 0)
    if (TOLD("wrong")) return 2;
    if (TOLD("print")) {
        puts("to out");
        fputs("to err\n", stderr);
        return 2;
    }
    if (TOLD("forge")) fwrite("A\4\0\0\0\2\0\0\0", 1, 9, stdout);
    if (TOLD("listen")) return 1 + (getchar() != EOF);
    if (TOLD("read")) return 1 + (fopen(path, "r") != NULL);
    if (TOLD("crash")) return *kept; // crashes here
    if (TOLD("exit")) exit(0);
    if (TOLD("recurse")) return recurse(0);
    while (TOLD("spin")) kept = NULL;
    while (TOLD("hoard")) kept = memset(malloc(1 << 20), 1, 1 << 20);
    while (TOLD("flood")) printf("%1000s\n", "x");
    return 1;
}
