"""What to tell an author who has mistyped a name."""

from collections.abc import Iterable
from difflib import get_close_matches

from kernelscope.formatting import first_few

_MOST_LISTED = 30


def nearest(name: str, known: Iterable[str]) -> str:
    """The known name that was probably meant, or ""."""
    folded = {each.lower(): each for each in known}
    name = name.lower()
    ends = [each for each in folded if each.endswith((f":{name}", f".{name}"))]
    close = ends or get_close_matches(name, folded, n=1)
    return folded[close[0]] if close else ""


def name_cure(name: str, known: Iterable[str]) -> str:
    """The nearest name, if one is near, and the list of them all."""
    names = list(dict.fromkeys(known))
    if not names:
        return "There are none here, so remove it."
    near = nearest(name, names)
    listed = first_few(names, _MOST_LISTED)
    return f"Did you mean “{near}”? There are: {listed}." if near else f"Use one of: {listed}."
