def generate(rng):
    n = rng.size(1, 2000)
    return list(range(n)) + [n - 1]
