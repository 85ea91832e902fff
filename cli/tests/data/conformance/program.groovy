def recurse(depth) {
    recurse(depth + 1) + 1
}

def lines = System.in.readLines()
def (what, path) = lines
def hoard = []
if (what == 'behave') println lines.drop(2).join(' ').split()*.toLong().sum()
if (what == 'echo') println lines[2]
if (what == 'print') System.err.println 'to err'
if (what in ['wrong', 'print']) println 2
if (what == 'read') {
    try {
        println 1 + new File(path).text.size()
    } catch (IOException refused) {
        println 1
    }
}
if (what in ['crash', 'exit']) println 1
if (what == 'crash') hoard.get(0) // crashes here
if (what == 'exit') System.exit(3)
if (what == 'recurse') recurse(0)
while (what == 'spin') {}
while (what == 'hoard') hoard << new byte[1 << 20]
while (what == 'flood') println 'x' * 1000
