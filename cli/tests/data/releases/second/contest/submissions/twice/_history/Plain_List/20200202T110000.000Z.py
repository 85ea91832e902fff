def twice(items):
    return next(item for item in items if items.count(item) > 1)
