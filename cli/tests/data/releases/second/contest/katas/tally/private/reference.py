class Tally:
    def __init__(self, start):
        self.start, self.counts = start, {}

    def add(self, word):
        self.counts[word] = self.counts.get(word, 0) + 1

    def count(self, word):
        return self.start + self.counts.get(word, 0)
