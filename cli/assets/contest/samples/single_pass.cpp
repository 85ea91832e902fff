// A sample entry: walks the text once, counting the current run.

#include <algorithm>
#include <cstddef>
#include <string>

std::size_t longest_run(const std::string& text) {
    std::size_t longest = 0, run = 0;
    for (std::size_t i = 0; i < text.size(); i++) {
        run = i > 0 && text[i] == text[i - 1] ? run + 1 : 1;
        longest = std::max(longest, run);
    }
    return longest;
}
