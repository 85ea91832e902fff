def longest(text):
    return max(map(len, text.split(" ")))
