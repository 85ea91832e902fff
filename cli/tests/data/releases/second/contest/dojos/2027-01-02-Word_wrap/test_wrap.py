from wrap import wrap

assert wrap("a b", 1) == "a\nb"
