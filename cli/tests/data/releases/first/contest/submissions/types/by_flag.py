def pick(plain, lists, maps, named):
    if not plain[0]:
        raise ValueError("no")
    return named[0] if plain[1] else None
