def generate(rng):
    adds = rng.list(2, 9, lambda: ("add", rng.pick("ab")))
    return [("new", rng.int(0, 5))] + adds + [("count", "a"), ("count", "b")]
