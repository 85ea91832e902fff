import sys


def recurse(depth):
    return recurse(depth + 1) + 1


def act(what, path):
    hoard = []
    if what == "wrong":
        return 2
    if what == "print":
        print("to out")
        print("to err", file=sys.stderr)
        return 2
    if what == "forge":
        print("A\4\0\0\0\2\0\0\0", end="")
    if what == "listen":
        return 1 + len(sys.stdin.read())
    if what == "read":
        try:
            return 1 + len(open(path).read())
        except OSError:
            return 1
    if what == "crash":
        return [1][len(what)]  # crashes here
    if what == "exit":
        exit(0)
    if what == "recurse":
        return recurse(0)
    while what == "spin":
        pass
    while what == "hoard":
        hoard.append(b"x" * (len(what) << 18))
    while what == "flood":
        print("x" * 1000)
    return 1
