"""Ready-made sets of texts to compare."""

import numpy as np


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
LABELS = {
    "languages": ["Romance"] * 3 + ["Germanic"] * 3 + ["Slavic"] * 3,
    "dna": ["first family"] * 4 + ["second family"] * 4,
}
