def twice(items):
    ordered = sorted(items)
    return next(a for a, b in zip(ordered, ordered[1:]) if a == b)
