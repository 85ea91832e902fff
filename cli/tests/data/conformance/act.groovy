def recurse(depth) {
    recurse(depth + 1) + 1
}

def act(what, path) {
    def hoard = []
    switch (what) {
        case 'wrong':
            return 2
        case 'print':
            println 'to out'
            System.err.println 'to err'
            return 2
        case 'forge':
            print 'A\4\0\0\0\2\0\0\0'
            return 1
        case 'listen':
            return 1 + System.in.text.size()
        case 'read':
            try {
                return 1 + new File(path).text.size()
            } catch (IOException refused) {
                return 1
            }
        case 'crash':
            return [1].get(what.size()) // crashes here
        case 'exit':
            System.exit(0)
        case 'recurse':
            return recurse(0)
    }
    while (what == 'spin') {}
    while (what == 'hoard') hoard << new byte[1 << 20]
    while (what == 'flood') println 'x' * 1000
    1
}
