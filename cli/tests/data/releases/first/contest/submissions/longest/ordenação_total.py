# Solução
def longest(text):
    return len(sorted(text.split(" "), key=len)[-1])
