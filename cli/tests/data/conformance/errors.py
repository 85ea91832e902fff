def halve(n):
    if n < 0:
        raise ValueError("negative")
    if n % 2:
        raise ValueError("odd")
    return n // 2
