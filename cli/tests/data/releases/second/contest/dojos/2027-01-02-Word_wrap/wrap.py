def wrap(text, width):
    return text.replace(" ", "\n")
