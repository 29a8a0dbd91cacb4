"""Names, counts and numbers as people read them."""

import base64
from collections.abc import Sequence
from decimal import Context, Decimal, Inexact
from fractions import Fraction

LONGEST_CAPTION = 40  # characters of a name under a picture, where it wraps
_MOST_DIGITS = 40  # enough for any minor of AᵀB, when A and B hold whole numbers up to a million
_MOST_FRACTION_DIGITS = 10  # above and below the bar; the size of a longer fraction is hard to see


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


def first_few(names: Sequence[str], most: int = 3) -> str:
    """Such as "a, b, c and 12 more"."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def distinct_names(names: Sequence[str]) -> list[str]:
    """The names, with " (2)" and so on after one that has come before."""
    taken: dict[str, int] = {}
    for name in names:
        new = name
        while new in taken:
            taken[name] += 1
            new = f"{name} ({taken[name]})"
        taken[new] = 1
    return list(taken)


def rounded(value: float, digits: int = 2) -> float:
    """To so many significant digits."""
    return float(f"{value:.{digits}g}")


def number(value: float, digits: int = 3) -> str:
    """A number as people read it: 1,234 and 0.0123 in full, 1.2e-9 in short, with a true minus sign."""
    if 10**digits <= abs(value) + 0.5 < 1e7:
        return f"{value:,.0f}".replace("-", "−")
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".replace("inf", "∞").partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def exact_text(value: Fraction | float) -> str:
    """Every digit, in a form that can be typed in again: -2.5, 1/3 or inf."""
    if not isinstance(value, Fraction):
        return str(value)
    decimal = _as_decimal(value)
    return str(value) if decimal is None else f"{decimal:f}"


def exact_number(value: Fraction | float) -> str:
    """An exact result as people read it: 12,345.5 or −1/3. One too long for that is rounded, after a ≈."""
    if not isinstance(value, Fraction):
        return number(value)
    text = exact_text(value)
    if sum(map(str.isdigit, text)) > (_MOST_FRACTION_DIGITS if "/" in text else _MOST_DIGITS):
        return "≈" + number(float(value), 8)
    if "/" not in text and abs(value) >= 10_000:
        text = f"{Decimal(text):,f}"
    return text.replace("-", "−")


def _as_decimal(value: Fraction) -> Decimal | None:
    """The same number, if its decimals end."""
    context = Context(prec=value.numerator.bit_length() + value.denominator.bit_length())
    decimal = context.divide(value.numerator, value.denominator)
    return None if context.flags[Inexact] else decimal


def byte_size(count: float) -> str:
    """A number of bytes, as people say it."""
    if count < 999 * 2**10:
        return f"{max(round(count / 2**10, 1), 0.1):.3g} kB"
    return f"{count / 2**30:.3g} GB" if count >= 1000 * 2**20 else f"{count / 2**20:.3g} MB"


def data_uri(content: bytes, mime: str) -> str:
    """A picture as the source of an image."""
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"
