class Tally:
    def __init__(self, start):
        self.start, self.words = start, []

    def add(self, word):
        self.words.append(word)

    def count(self, word):
        return self.start + self.words.count(word)
