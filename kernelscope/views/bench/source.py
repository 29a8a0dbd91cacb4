"""Which data are on the bench: an example, or the visitor's files from any page, with further ones."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from kernelscope.board import Board
from kernelscope.board.data import PageData, stored
from kernelscope.board.state import State
from kernelscope.board.work import Pending, compute
from kernelscope.datasets import bench as examples
from kernelscope.errors import InputError
from kernelscope.formatting import cut_middle
from kernelscope.models.bench.files import could_be, likely_kind, reader_for, training_apart
from kernelscope.models.bench.pool import NOUNS, Pool
from kernelscope.models.snippets import example_call, table_literal
from kernelscope.models.snippets.files import upload_call
from kernelscope.readers.kinds import KINDS
from kernelscope.readers.reader import Imported
from kernelscope.views.bench import drawing, settings
from kernelscope.views.shared.bench_link import KIND_OF_PAGE
from kernelscope.views.shared.importer import QUICK_BYTES, Importer
from kernelscope.workspace.data import UserData, id_of, name_of
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.jobs import JobFailed

_MEGABYTES = 4096
_FOR = "for"  # among the options of further files: the data set that they go with
_ADOPTED, _SPLIT_NAMED = "~adopted", "~split_named"
ARRIVED = "bench.arrived"  # in memory: further files that have yet to be tried with the data


class BenchData(PageData):
    """What was uploaded on another page is offered too."""

    def held(self, board: State) -> list[UserData]:
        offered = (data for data in board.workspace.data.values() if data.page in (self.page, *KIND_OF_PAGE))
        return [data for data in offered if data.files and _FOR not in data.options]


_DATA = BenchData("bench", ("data",), lambda settings: settings.get("data", "moons"))


class ChosenPools(NamedTuple):
    """`reads` has the Python expression that gives each pool."""

    pool: Pool
    further: Sequence[Pool]
    reads: Sequence[str]
    notes: Sequence[str] = ()
    example: str = ""


def choose(board: Board) -> ChosenPools:
    """Raises `Unreadable` if the files cannot be read as the import sheet now says."""
    board.upload("files", "Your data", accept="many", megabytes=_MEGABYTES)
    board.upload("folder", "A folder", accept="folder", megabytes=_MEGABYTES)
    if files := (*stored(board, "files"), *stored(board, "folder")):
        _receive(board, files)
    data, own = _DATA.select(board), _DATA.titles(board)
    sections = {"Yours": own, "Points in the plane": examples.PLANES, "Other kinds": examples.OTHERS}
    titles = {key: title for each in sections.values() for key, title in each.items()}
    places = {key: section for section, each in sections.items() for key in each}
    name = board.choice("data", "Data", titles, "moons", style="menu", sections=places)
    if data:
        return _own(board, data)
    if name == "drawn":
        pool = drawing.pool(board)
        code = table_literal(pool.columns)
    elif name in examples.PLANES:
        with board.group("Points", folded=True, order=settings.DATA):
            count, noise = (
                board.integer("points", "Points", 200, 20, 600),
                board.slider("noise", "Noise", 0.2, 0, 0.6),
            )
        pool, code = examples.plane(name, count, noise), example_call(name, size=count, noise=noise)
    else:
        pool, code = examples.other(name, board.progress), example_call(name)
    return ChosenPools(pool, (), [code], example=name)


def problem_panel(board: Board, problem: str) -> None:
    if board.settings.get("data") == "drawn":
        return drawing.blank_panel(board)
    board.prose("problem", "This needs one more step", [problem], size=(12, 4))


def _receive(board: Board, files: Sequence[StoredFile]) -> None:
    files, tests = training_apart(files)
    data = UserData(id_of("bench", files), "bench", name_of(files), tuple(files))
    heavy = sum(file.size for file in files) > QUICK_BYTES or None
    try:
        kind = compute(
            board, "bench.kind", data.id, f"Reading {data.name}", partial(likely_kind, files), heavy=heavy
        )
    except Pending:
        board.run.postponed = True
        raise
    except (InputError, JobFailed) as problem:
        return board.notice(f"{data.name} was not added. {problem}", "bad")
    data, importer = replace(data, options={"kind": kind}), _importer(kind)
    if _DATA.hold(board, data, partial(importer.check, board)):
        board.set("data", data.id)
        for file in tests:
            board.workspace.put(_further_data(data, [file]))


def _own(board: Board, data: UserData) -> ChosenPools:
    usual = KIND_OF_PAGE.get(data.page) or str(data.options.get("kind"))
    is_doubtful = (
        usual != "table" and data.page == "bench" and not data.files[1:] and could_be("table", [data.name])
    )
    with nullcontext() if is_doubtful else board.group("Files", folded=True, order=settings.DATA):
        kind = board.choice(
            "kind", "Read as", {kind: KINDS[kind].capitalize() for kind in NOUNS}, usual, style="menu"
        )
    importer = _importer(kind)
    if board.changed("kind"):
        board.unset(*[key for key in board.settings if any(reader_for(each).takes(key) for each in NOUNS)])
    if board.changed("kind") or importer.changed(board):
        settings.drop_model(board, "Read the files another way, and so changed the kernel")
    if _ADOPTED not in board.settings and not any(map(importer.reader.takes, board.settings)):
        board.settings = _read_as_at_home(board, data, importer) | board.settings
    board.set(_ADOPTED, True)
    board.upload("further", "Test or new items", accept="many", megabytes=_MEGABYTES)
    if files := stored(board, "further"):
        for batch in [[file] for file in files] if kind == "table" else [files]:
            _receive_further(board, data, batch, importer)
    others = [each for each in board.workspace.held("bench") if each.options.get(_FOR) == data.id]
    with board.group("Files", folded=True, order=settings.DATA):
        for each in others:
            if board.button(f"remove:{each.id}", f"Remove {cut_middle(each.name, 24)}"):
                board.workspace.remove(each.id)
                board.undoable(f"Removed {each.name}")
                board.restart()
    read = [importer.open(board, data)[1], *(importer.read(board, each, like=data) for each in others)]
    split = next((key for key in read[0].reading.guesses if key.lower() == "role.split"), "")
    if kind == "series" and split and _SPLIT_NAMED not in board.settings and split not in board.settings:
        board.settings |= {split: "series", _SPLIT_NAMED: "1"}  # so that it can say which series are the test
        board.restart()
    for each, imported in zip(others, read[1:], strict=True):
        if imported.data is None:
            raise InputError(
                f"{each.name} cannot be read like {data.name}. {imported.problem} Or remove it under “Files”."
            )
    pairs = list(zip((data, *others), read, strict=True))
    pool, *further = board.cached(
        "bench.pools",
        read,
        lambda: [replace(Pool.of(kind, each.data), source=file.id) for file, each in pairs],
    )
    reads = [upload_call(kind, each.files, imported.reading) for each, imported in pairs]
    return ChosenPools(pool, further, reads, _notes(read))


def _receive_further(
    board: Board, data: UserData, files: Sequence[StoredFile], importer: Importer[Any]
) -> None:
    def check(further: UserData) -> None:
        if sorted(file.digest for file in files) == sorted(file.digest for file in data.files):
            raise InputError("It is the very data that is trained on. Add items that the model has not seen.")
        imported = importer.read(board, further, like=data)
        if imported.data is None:
            raise InputError(imported.problem)

    if further := _DATA.hold(board, _further_data(data, files), check):
        board.memory[ARRIVED] = further


def _further_data(data: UserData, files: Sequence[StoredFile]) -> UserData:
    return UserData(id_of(f"bench {data.id}", files), "bench", name_of(files), tuple(files), {_FOR: data.id})


def _importer(kind: str) -> Importer[Any]:
    return Importer(_DATA, "files", "Your data", reader_for(kind))


def _read_as_at_home(board: Board, data: UserData, importer: Importer[Any]) -> dict[str, str]:
    """The options that the data's own page reads it with."""
    options: Mapping[str, object] = board.workspace.last_settings(data)
    if data.page == "video":
        cutting = data.options.get("cutting", {})
        options = {
            "cut" if key == "mode" else key: +value if isinstance(value, bool) else value
            for key, value in cutting.items()
        }
    return {key: str(value) for key, value in options.items() if importer.reader.takes(key)}


def _notes(read: Sequence[Imported[Any]]) -> list[str]:
    skipped = [f"{name} was skipped. {why}" for each in read for name, why in each.reading.skipped]
    return list(dict.fromkeys([*(note for each in read for note in each.reading.notes), *skipped]))
