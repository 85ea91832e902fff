// A sample entry: walks the text once, counting the current run.

#include <stddef.h>

size_t longest_run(const char *text) {
    size_t longest = 0, run = 0;
    for (size_t i = 0; text[i] != '\0'; i++) {
        run = i > 0 && text[i] == text[i - 1] ? run + 1 : 1;
        if (run > longest) {
            longest = run;
        }
    }
    return longest;
}
