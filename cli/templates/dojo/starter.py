def answer() -> int:
    return 0


def test_the_first_small_step() -> None:
    assert answer() == 42
