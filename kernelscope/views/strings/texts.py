"""The texts to compare: ready-made sets, and what the visitor types."""

import re

import numpy as np

from kernelscope.errors import InputError

MOST_TEXTS = 100
MOST_CHARACTERS = 20_000


def _mutants() -> str:
    """Two random ancestors, each with three descendants that differ from it in about one base in twelve."""
    rng = np.random.default_rng(0)
    ancestors = rng.integers(4, size=(2, 60)).repeat(4, axis=0)
    changed = (rng.random(ancestors.shape) < 0.08) & (np.arange(8) % 4 > 0)[:, None]
    bases = (ancestors + changed * rng.integers(1, 4, size=ancestors.shape)) % 4
    return "\n".join("".join("ACGT"[base] for base in row) for row in bases)


# By key: the title, and one text a line.
SETS = {
    "languages": (
        "One sentence in nine languages",
        "La biblioteca de la universidad abre todos los días.\n"
        "La biblioteca dell'università apre tutti i giorni.\n"
        "A biblioteca da universidade abre todos os dias.\n"
        "The university library opens every day.\n"
        "Die Bibliothek der Universität öffnet jeden Tag.\n"
        "De bibliotheek van de universiteit opent elke dag.\n"
        "Библиотека университета открыта каждый день.\n"
        "Бібліотека університету відкрита щодня.\n"
        "Библиотеката на университета отваря всеки ден.",
    ),
    "order": (
        "The same letters in another order",
        "the dog bit the man\nthe man bit the dog\neleven plus two\ntwelve plus one\nlisten\nsilent",
    ),
    "scripts": (
        "Other scripts",
        "المكتبة مفتوحة كل يوم\nالمكتبة مغلقة كل ليلة\n"
        "Η βιβλιοθήκη ανοίγει κάθε μέρα\nΗ βιβλιοθήκη κλείνει κάθε βράδυ\n"
        "図書館は毎日開いています\n図書館は毎晩閉まっています",
    ),
    "dna": ("Two families of DNA (synthetic)", _mutants()),
}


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
