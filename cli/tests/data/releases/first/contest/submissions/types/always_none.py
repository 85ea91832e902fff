def pick(plain, lists, maps, named):
    return None
