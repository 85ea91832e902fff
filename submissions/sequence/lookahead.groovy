// A lookahead consumes nothing, so its matches may overlap.
class Lookahead {
    Positions find(String p, String t) {
        new Positions(starts(p, t), starts(p.reverse(), t))
    }

    private static List<Integer> starts(String pattern, String text) {
        def matcher = text =~ "(?=$pattern)"
        def found = []
        while (matcher.find()) {
            found << matcher.start() + 1
        }
        found
    }
}
