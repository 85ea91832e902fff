def echo(all):
    return all
