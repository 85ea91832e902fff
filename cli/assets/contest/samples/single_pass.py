"""A sample entry: walks the text once, counting the current run."""


def longest_run(text: str) -> int:
    longest = run = 0
    for index, letter in enumerate(text):
        run = run + 1 if index > 0 and letter == text[index - 1] else 1
        longest = max(longest, run)
    return longest
