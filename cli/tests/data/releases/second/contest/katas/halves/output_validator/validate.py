import sys

n = int(open(sys.argv[1]).read())
parts = sys.stdin.read().split()
if len(parts) == 2 and all(part.isdecimal() and int(part) > 0 for part in parts) and sum(map(int, parts)) == n:
    sys.exit(42)
with open(sys.argv[3] + "/judgemessage.txt", "w") as message:
    message.write(f"these are not two parts of {n}")
sys.exit(43)
