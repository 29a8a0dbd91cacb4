"""Labels from a second file: a list in the matrix's order, or a table of names and labels."""

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted, distinct_names, first_few
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import is_value

_ROLES = {"label": "Label", "name": "Name", "unused": "Unused"}
_SCOPE = "labels."


def read_labels(cells: Array, names: list[str], size: int, reading: Reading) -> tuple[list[str], list[str]]:
    """The names and labels of `size` items, given the `names` that the matrix has. Either may be empty."""
    if min(cells.shape) >= size > 2 and all(map(is_value, cells[-1, 1 - size :])):
        raise InputError("It is a second matrix. Add one at a time.")
    if len(cells) == 1:
        cells = cells.T
    known = set(names)
    matches = [len(known.intersection(column)) for column in cells.T]
    key = int(np.argmax(matches)) if 2 * max(matches) > size and cells.shape[1] > 1 else None
    guess = len(cells) == size + 1 if key is None else cells[0, key] not in known
    titles = [""] * cells.shape[1]
    if reading.confirm("labels_header", "The labels have a header", guess):
        titles, cells = cells[0].tolist(), cells[1:]
    titles = distinct_names([title or f"column {i + 1}" for i, title in enumerate(titles)])
    columns = dict(zip(titles, cells.T.tolist(), strict=True))
    reading.show("The labels", columns, _SCOPE)
    guesses = _guess_roles(columns, None if key is None else titles[key], bool(names))
    roles = {title: reading.role(title, _ROLES, guesses.get(title, "unused"), _SCOPE) for title in titles}
    used = {role: [title for title in titles if roles[title] == role] for role in _ROLES}
    own, labels = (
        [" ".join(row) for row in zip(*(columns[title] for title in used[role]), strict=True)]
        for role in ("name", "label")
    )
    if used["unused"]:
        reading.note(f"Not used: {first_few([brief(title) for title in used['unused']])}.")
    if labels and known.intersection(own):
        return names, _by_name(names, own, labels, reading)
    if len(cells) != size:
        raise InputError(f"It has {counted(len(cells), 'row')} for {size:,} items. Give one label an item.")
    if own or labels:
        what = " and ".join(f"{role}s" for role in ("name", "label") if used[role])
        reading.note(f"Its {what} were taken in the order of the matrix's rows.")
    return own or names, labels


def _guess_roles(columns: dict[str, list[str]], key: str | None, has_names: bool) -> dict[str, str]:
    kinds = {title: len(set(cells)) for title, cells in columns.items() if title != key}
    unique = [title for title, count in kinds.items() if count == len(columns[title])]
    classes = sorted((title for title in kinds if title not in unique), key=lambda title: kinds[title] == 1)
    called = [title for title in classes if title.lower() in ("label", "class", "group", "category")]
    worded = sorted(unique, key=lambda title: "".join(columns[title]).isdecimal())
    guesses = dict.fromkeys((called + classes)[:1], "label")
    if key is not None:
        return (guesses or dict.fromkeys(worded[:1], "label")) | {key: "name"}
    return guesses | dict.fromkeys([] if has_names and guesses else worded[:1], "name")


def _by_name(names: list[str], own: list[str], labels: list[str], reading: Reading) -> list[str]:
    found = dict(zip(own, labels, strict=True))
    reading.note("Its labels were matched to the matrix by name.")
    if twice := [brief(name) for name, label in zip(own, labels, strict=True) if found[name] != label]:
        reading.doubt(f"The last of several labels was used for {first_few(twice)}.")
    if missing := [brief(name) for name in names if name not in found]:
        reading.doubt(f"There is no label for {first_few(missing)}.")
    if extra := sorted(map(brief, found.keys() - set(names))):
        reading.note(f"Not in the matrix: {first_few(extra)}.")
    return [found.get(name, "") for name in names]
