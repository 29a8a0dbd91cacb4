"""Typed or pasted text as a list of texts."""

import re

from kernelscope.errors import InputError

MOST_TEXTS = 100
MOST_CHARACTERS = 20_000


def split_texts(typed: str) -> list[str]:
    """One text a line; or one a paragraph, if empty lines divide them."""
    typed = typed.replace("\r\n", "\n").replace("\ufeff", "").strip()
    parts = re.split(r"\n\s*\n", typed) if re.search(r"\n\s*\n", typed) else typed.split("\n")
    texts = [" ".join(part.split()) for part in parts if part.strip()]
    if not texts:
        raise InputError("Type or paste some texts, one a line.")
    if len(texts) > MOST_TEXTS:
        raise InputError(f"There are {len(texts):,} texts; the limit is {MOST_TEXTS}. Remove some.")
    return texts
