"""A table's column of texts, with their labels and names."""

import re
from collections.abc import Mapping

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted, distinct_names, first_few
from kernelscope.readers.decoding import one_spelling
from kernelscope.readers.reading import Reading, column_option
from kernelscope.readers.tables import Grid
from kernelscope.readers.tables.cells import is_value
from kernelscope.readers.tables.header import find_header, names_of, typed_columns
from kernelscope.readers.texts.collection import Entry
from kernelscope.readers.texts.plain import is_fasta

_ROLES = {"text": "Text", "label": "Label", "name": "Name", "unused": "Unused"}
_USUAL_NAMES = {
    "text": r"(.*[ _.])?(text|sentence|message|review|tweet|comment|body|content|abstract|sequence|seq|smiles"
    r"|document|string|phrase|sms|question|description|headline|word)s?",
    "label": r"(.*[ _.])?(label|class|category|sentiment|topic|target|group|language|lang|genre|author|family"
    r"|type|tag|polarity|intent|species)s?|class index|y",
    "name": r"(.*[ _.])?(id|name|title|accession|file|filename)",
}
_MOST_CLASSES = 50


def table_entries(grid: Grid, reading: Reading, *, has_header: bool = False) -> list[Entry]:
    """Unless the format `has_header` for certain, that is guessed."""
    columns = _columns(grid, has_header, reading)
    reading.show("First rows", {name: cells.tolist() for name, cells in columns.items()})
    guesses = _guess_roles(columns, reading)
    roles = {name: reading.role(name, _ROLES, guesses.get(name, "unused")) for name in columns}
    used = {role: [name for name in columns if roles[name] == role] for role in _ROLES}
    if not used["text"]:
        raise InputError("No column holds texts. Give one the role Text, or choose another layout.")
    if len(columns) > 1:
        said = [f"{role}s from {' + '.join(map(brief, used[role]))}" for role in _USUAL_NAMES if used[role]]
        reading.note(f"Took the {', '.join(said)}.")
    if used["text"] == [guessed := next(iter(guesses), "")] and _is_called(guessed, "name"):
        reading.doubt(f"{brief(guessed)} may only name the rows.", column_option("role", guessed))
    if used["unused"]:
        reading.note(f"Not used: {first_few([brief(name) for name in used['unused']], 6)}.")
    blank = [""] * len(columns[used["text"][0]])
    texts, names, labels = (
        [
            " ".join(cells).strip()
            for cells in zip(blank, *(columns[name] for name in used[role]), strict=True)
        ]
        for role in ("text", "name", "label")
    )
    return list(map(Entry, texts, names, one_spelling(labels, reading)))


def resembles(grid: Grid) -> bool:
    """Whether the cells are clearly prose or sequences, with little beside them."""
    top = grid.cells[:200]
    lines = [" ".join(row).strip() for row in top]
    if is_fasta("\n".join(lines)):
        return True
    if len(typed_columns(grid)) > 2:  # reviews and posts come with dates and counts, but are long
        return any(np.median([cell.count(" ") for cell in cells]) >= 8 for cells in top.T)
    if grid.separator == " ":
        return 2 * sum(line.endswith((".", "!", "?")) for line in lines) > len(lines)
    wordy = re.compile(r"(?:\S*[^\W\d]\S*\s+){3}\S|[^\W\d]{20}")
    return any(2 * len({cell for cell in cells if wordy.search(cell[:200])}) > len(top) for cells in top.T)


def _columns(grid: Grid, has_header: bool, reading: Reading) -> dict[str, Array]:
    """Unlike a table of numbers, this has no totals and no units: a row that says "Average" is a text."""
    if not grid.cells.size:
        return {}
    filled = (grid.cells != "").sum(axis=1)
    first = int(np.argmax(filled >= min(np.median(filled), 2)))
    guess = int(grid.lines[first]) if has_header or _has_header(grid.take(slice(first, first + 500))) else 0
    line, body = find_header(grid, [], reading, guess)
    if not len(body.lines):
        raise InputError("It has column names but no rows below them. Check that it was saved in full.")
    if above := int((grid.lines < (line or body.lines[0])).sum()):
        reading.note(f"Skipped {counted(above, 'line')} above the table.", "header")
    titles = names_of(grid, line, body.lines[0], reading)
    if titles and titles[0] and body.widths.min() == len(titles) + 1 and body.cells[0, 0] == "1":
        titles = ["", *titles]  # R gives its row names no heading
    titles += [""] * (body.cells.shape[1] - len(titles))
    names = distinct_names([title or f"column {i + 1}" for i, title in enumerate(titles)])
    return {name: cells for name, cells in zip(names, body.cells.T, strict=True) if cells.any()}


def _has_header(grid: Grid) -> bool:
    """Whether the first row is short words that do not recur, and differs in kind from the rest."""
    top, below = grid.cells[0], grid.cells[1:]
    if any(len(cell) > 40 or (cell and cell in below[:, i]) for i, cell in enumerate(top)):
        return False
    if any(is_value(cell) for cell in top) and top.tolist() != [str(i) for i in range(len(top))]:
        return top[:2].tolist() == ["", "0"]  # as pandas numbers its columns
    usual = re.compile(r"v\d|0|" + "|".join(_USUAL_NAMES.values()).replace(".*", r"\w*"), re.IGNORECASE)
    if any(map(usual.fullmatch, top)) or (len(below) and typed_columns(grid)):
        return True
    short = all(len(cell.split()) <= 2 and not cell.endswith((".", "!", "?")) for cell in top)
    return short and len(top) > 1 and any(0 < 2 * len(set(cells)) <= len(cells) for cells in below.T)


def _is_called(name: str, role: str) -> bool:
    return bool(re.fullmatch(_USUAL_NAMES[role], name, re.IGNORECASE))


def _guess_roles(columns: Mapping[str, Array], reading: Reading) -> dict[str, str]:
    """A role that the user has given to a column is guessed for no other."""
    told = {name: reading.told.get(column_option("role", name), "").casefold() for name in columns}
    sample = {
        name: [cell for cell in cells[:: len(cells) // 500 + 1] if cell] for name, cells in columns.items()
    }
    length = {
        name: sum(len(cell) for cell in set(cells) if not is_value(cell)) for name, cells in sample.items()
    }
    kinds = {name: len(set(cells)) for name, cells in columns.items()}
    rows = max(map(len, columns.values()), default=0)
    longest = max(length.values(), default=0)
    classes = [name for name in columns if 2 <= kinds[name] <= min(_MOST_CLASSES, max(rows - 1, 2))]
    unique = [name for name in columns if kinds[name] == rows and 0 < length[name] <= 40 * len(sample[name])]

    def called(role: str) -> list[str]:
        return [name for name in columns if _is_called(name, role)]

    wordy = sorted((name for name in columns if length[name] > longest / 4), key=lambda name: -length[name])
    candidates = {
        "text": [name for name in wordy if name in called("text")] + wordy,
        "label": sorted(called("label"), key=lambda name: (name not in classes, not length[name]))
        + sorted((name for name in classes if name not in called("name")), key=kinds.__getitem__),
        "name": [name for name in called("name") if 2 * kinds[name] > rows] + unique,
    }
    guesses: dict[str, str] = {}
    for role, names in candidates.items():
        free = [name for name in names if name not in guesses and told[name] in ("", role)]
        if free and (told[free[0]] == role or role not in told.values()):
            guesses[free[0]] = role
    return guesses
