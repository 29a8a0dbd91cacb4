"""Cut a text into the units that n-grams are made of."""

import re
import unicodedata
from functools import lru_cache
from typing import TypeAlias

TextRange: TypeAlias = tuple[int, int]  # start and end, as in a slice
Span: TypeAlias = TextRange  # its former name

ASCII_WORD = re.compile(r"[A-Za-z0-9]+(?:'[A-Za-z][A-Za-z0-9]*)*")

_JOINER = "\u200d"
# Not marks by category, yet drawn as part of the letter before: the joiners, skin tones, emoji tags,
# Hangul vowels and final consonants, Thai and Lao am, and the half-width kana voicing marks.
_ATTACHED = (
    (0x200C, 0x200D),
    (0x1F3FB, 0x1F3FF),
    (0xE0020, 0xE007F),
    (0x1160, 0x11FF),
    (0x0E33, 0x0E33),
    (0x0EB3, 0x0EB3),
    (0xFF9E, 0xFF9F),
)
# Viramas that bind consonants into a conjunct: Devanagari, Bengali, Gujarati, Oriya, Telugu, Malayalam.
_LINKERS = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d"
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA")


def spans(text: str, unit: str) -> list[TextRange]:
    """Where each unit starts and ends in `text`."""
    if unit == "characters":
        return [(i, i + 1) for i in range(len(text))]
    return _letters(text) if unit == "letters" else _words(text)


def has_simple_letters(text: str) -> bool:
    """Whether each character is a whole letter, and in composed form whatever its case."""
    return text.isascii() or all(map(_is_simple, set(text)))


@lru_cache(maxsize=2**16)
def _is_simple(character: str) -> bool:
    composed = unicodedata.is_normalized("NFC", f"{character} {character.casefold()}")
    return composed and not _continues(character, character)


def _letters(text: str) -> list[TextRange]:
    """What a reader takes for one letter: a character with its accents, a conjunct, a whole emoji or flag."""
    found: list[TextRange] = []
    for i, character in enumerate(text):
        if found and not character.isascii() and _continues(text[found[-1][0] : i][-2:], character):
            found[-1] = (found[-1][0], i + 1)
        else:
            found.append((i, i + 1))
    return found


def _continues(letter: str, character: str) -> bool:
    category = unicodedata.category(character)
    return (
        category[0] == "M"
        or any(low <= ord(character) <= high for low, high in _ATTACHED)
        or (letter[-1] == _JOINER and category == "So")
        or (letter[-1] in _LINKERS and category == "Lo")
        or (len(letter) == 1 and all("\U0001f1e6" <= half <= "\U0001f1ff" for half in (letter, character)))
    )


def _words(text: str) -> list[TextRange]:
    """Runs of letters and digits. Chinese and Japanese have no spaces, so there each letter is a word."""
    found: list[TextRange] = []
    in_word = False
    for start, end in _letters(text):
        first = text[start]
        apostrophe = in_word and first in "'’" and text[end : end + 1].isalpha()
        is_whole_word = not first.isascii() and (
            unicodedata.category(first) == "So" or unicodedata.name(first, "").startswith(_UNSPACED)
        )
        if in_word and not is_whole_word and (first.isalnum() or apostrophe):
            found[-1] = (found[-1][0], end)
        elif first.isalnum() or is_whole_word:
            found.append((start, end))
        in_word = (first.isalnum() or apostrophe) and not is_whole_word
    return found
