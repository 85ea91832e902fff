class Echo {
    Everything echo(Everything all) {
        return all;
    }
}
