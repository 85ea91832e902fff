def spell(flag, small, big, count, narrow, wide, letter, text, suit):
    flag, color = "yes" if flag is True else "no", "red" if suit == "Hearts" else "black"
    return f"{flag} {small} {big} {count} {int(narrow * 4)} {int(wide * 4)} {letter} {text} {color}"


if __name__ == "__main__":
    raise SystemExit("an entry's main is not run")
