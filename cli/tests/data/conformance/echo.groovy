def echo(all) {
    all
}
