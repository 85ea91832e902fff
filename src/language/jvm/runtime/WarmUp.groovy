package kata_judge

/** Goes through what every Groovy program uses, so that starting Groovy is no part of an entry's time. */
class WarmUp implements Runnable {
    def halve(number) {
        number / 2
    }

    void run() {
        def counts = [:]
        def words = (1..3).collect { "${halve(it)}".toString() }.findAll { it.size() > 0 }
        words.each { word -> counts[word[0]] = word.reverse() + word.length() }
        List<Integer> sizes = []
        for (word in words) {
            sizes << (word == 'a' ? 0L : word.size() * 2L).intValue()
        }
        assert new ArrayList(sizes).sum() > counts.size()
    }
}
