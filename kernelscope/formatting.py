"""Names, counts and numbers as people read them."""


def cut_end(text: str, most: int) -> str:
    """At most `most` characters, from the start."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def cut_middle(text: str, most: int) -> str:
    """At most `most` characters. The middle goes, as names tend to differ at their ends."""
    tail = most // 2
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 row" and "1,200 rows"."""
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def rounded(value: float, digits: int = 2) -> float:
    """To so many significant digits."""
    return float(f"{value:.{digits}g}")


def number(value: float, digits: int = 3) -> str:
    """A number as people read it: 1,234 and 0.0123 in full, 1.2e-9 in short, with a true minus sign."""
    if 10**digits <= abs(value) + 0.5 < 1e7:
        return f"{value:,.0f}".replace("-", "−")
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".replace("inf", "∞").partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")
