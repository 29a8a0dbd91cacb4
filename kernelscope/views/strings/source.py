"""Which texts are compared: the visitor's files, or a ready-made set.

A ready-made set becomes a data set of theirs once they change it. Its texts stay a setting, so a link carries
them.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count

from kernelscope.board import Board
from kernelscope.board.controls import Selector
from kernelscope.board.data import PageData
from kernelscope.datasets.texts import LABELS, SETS
from kernelscope.errors import InputError
from kernelscope.readers.reading import Reading
from kernelscope.readers.texts import TEXTS, Texts
from kernelscope.readers.texts.plain import PLAIN_LAYOUTS, read_typed, typed_layout
from kernelscope.views.shared.importer import Importer
from kernelscope.workspace.data import UserData, id_of_text, is_data_id
from kernelscope.workspace.workspace import OWNER

_OWN = "~own"
_FIRST = next(iter(SETS))


def _ready_made(settings: Mapping[str, str]) -> str:
    return settings["set"] if settings.get("set") in SETS else _FIRST


def _identify(settings: Mapping[str, str]) -> str:
    return settings.get(_OWN) or (
        settings["set"] if is_data_id(settings.get("set", "")) else _ready_made(settings)
    )


_DATA = PageData("strings", ("set", _OWN), _identify, inherited=("kernel", "normalize", "seed"))
_IMPORTER = Importer(_DATA, "texts_file", "Your texts", TEXTS)


def receive_texts(board: Board) -> Texts | None:
    """Offer the drop target, and put on show any files that have just arrived. Returns their texts."""
    # Any type is taken, as many collections of texts have no extension.
    board.upload(_IMPORTER.key, _IMPORTER.label, accept="many", megabytes=TEXTS.megabytes)
    if not (data := _IMPORTER.receive(board)):
        return None
    board.unset(_OWN)
    board.set("set", data.id)
    return _IMPORTER.read(board, data).data


def choose_texts(board: Board) -> tuple[Texts, Reading | None]:
    """The texts on show, and how their files were read. Raises `Unreadable`."""
    own = _select(board)
    titles = {key: title for key, (title, _) in SETS.items()} | _DATA.titles(board)
    if own and own.is_typed:
        board.get("set", _FIRST)
        board.run.formerly = _ready_made(board.settings)
        board.add_control(Selector.of("set", "Start from", titles, own.id, style="menu"))
    else:
        board.choice("set", "Start from", titles, style="menu")
    if own and not own.is_typed:
        texts, imported = _IMPORTER.open(board, own)
        return texts, imported.reading
    return _typed_texts(board, held=own is not None), None


def texts_code(board: Board, texts: Texts) -> Callable[[], str]:
    """Writes the Python expression that gives the texts on show. Typed ones are spelt out."""
    data = board.workspace.data.get(board.run.data)
    if data and data.files:
        return _IMPORTER.items_code(board, data, "texts")
    return lambda: repr(list(texts.texts))


def _typed_texts(board: Board, held: bool) -> Texts:
    name = _ready_made(board.settings)
    hint = "Or one a paragraph, or FASTA. For more than fit here, add a file."
    board.text("texts", "Texts, one a line", SETS[name][1], parse=read_typed, lines=7, live=True, help=hint)
    changed = "texts" in board.link and not any(control.error for control in board.controls)
    if not held and changed and _hold(board, id := id_of_text("strings", board.link["texts"])):
        board.settings |= {_OWN: id, OWNER: id}
        board.restart()
    typed = board.get("texts", SETS[name][1])
    if (layout := typed_layout(typed)) != "lines":
        layouts = {key: title for key, title in PLAIN_LAYOUTS.items() if key in ("lines", layout)}
        layout = board.choice("layout", "Read as", layouts, layout, style="menu")
    labels = None if "texts" in board.link else LABELS.get(name)

    def read() -> Texts:
        texts = read_typed(typed, layout)
        return replace(texts, labels=labels or texts.labels)

    return board.cached("strings.typed", (typed, layout), read)


def _select(board: Board) -> UserData | None:
    if (picked := board.picked("set")) is not None:
        board.unset(_OWN)
        if picked in board.workspace.data and board.workspace.data[picked].is_typed:
            board.unset("set")
            board.set(_OWN, picked)
    elif is_data_id(id := board.settings.get(_OWN, "")):
        _hold(board, id)
        if "texts" not in board.settings and (kept := _DATA.settings_of(board, id).get("texts")):
            board.set("texts", kept)  # Reset leaves data alone
    return _DATA.select(board)


def _hold(board: Board, id: str) -> bool:
    """Whether it is among the data sets. With too many of those, the texts stay with their ready-made set."""
    if id not in board.workspace.data:
        names = (f"Your texts {number}".removesuffix(" 1") for number in count(1))
        name = next(name for name in names if name not in _DATA.titles(board).values())
        try:
            board.workspace.put(UserData(id, "strings", name, options={"typed": True}))
        except InputError:
            return False
    return True
