def twice(items):
    return items[0]
