def validate(calls):
    if calls[0][1] < 0:
        raise ValueError("the start is negative")
