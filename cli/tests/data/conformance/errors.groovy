class Errors {
    def halve(n) {
        if (n < 0) throw new IllegalArgumentException('negative')
        if (n % 2) throw new Exception('odd')
        n / 2
    }
}
