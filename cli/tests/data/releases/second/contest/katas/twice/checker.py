def check(items, expected, actual):
    if items.count(actual) < 2:
        raise ValueError(f"{actual} is not there twice")
