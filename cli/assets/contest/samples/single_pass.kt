// A sample entry: walks the text once, counting the current run.

fun longestRun(text: String): Int {
    var longest = 0
    var run = 0
    for (i in text.indices) {
        run = if (i > 0 && text[i] == text[i - 1]) run + 1 else 1
        longest = maxOf(longest, run)
    }
    return longest
}
