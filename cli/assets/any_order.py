def same_in_any_order(expected: object, actual: object) -> None:
    """Refuses answers that differ in more than the order of their lists. A list within a list keeps its order."""
    if printed(expected) != printed(actual):
        raise ValueError("the answer differs in more than the order of its lists")


def printed(value: object, is_in_list: bool = False) -> str:
    """A value as text, with its lists sorted."""
    if isinstance(value, dict):
        return "{" + ", ".join(sorted(f"{key!r}: {printed(value[key])}" for key in value)) + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(printed(item) for item in value) + ")"
    if isinstance(value, list):
        items = [printed(item, is_in_list=True) for item in value]
        return "[" + ", ".join(items if is_in_list else sorted(items)) + "]"
    return repr(value)
