import sys


def recurse(depth):
    return recurse(depth + 1) + 1


if __name__ == "__main__":
    what, path, hoard = input(), input(), []
    if what == "behave":
        print(sum(map(int, sys.stdin.read().split())))
    if what == "echo":
        print(sys.stdin.read(), end="")
    if what == "print":
        print("to err", file=sys.stderr)
    if what in ("wrong", "print"):
        print(2)
    if what == "read":
        try:
            print(1 + len(open(path).read()))
        except OSError:
            print(1)
    if what in ("crash", "exit"):
        print(1)
    if what == "crash":
        [1][len(what)]  # crashes here
    if what == "exit":
        exit(3)
    if what == "recurse":
        recurse(0)
    while what == "spin":
        pass
    while what == "hoard":
        hoard.append(b"x" * (len(what) << 18))
    while what == "flood":
        print("x" * 1000)
