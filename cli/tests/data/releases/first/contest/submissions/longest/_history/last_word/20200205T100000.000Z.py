def longest(text):
    return len(text.split(" ")[-1])
