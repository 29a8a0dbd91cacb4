"""Where the page's groups of controls stand, and which of its settings belong together."""

from zlib import crc32

from kernelscope.board import Board
from kernelscope.models.bench.study import Split, Study

OF_TAB = -1
TERMS, MORE, INPUTS, TEST, DATA, SEARCH, EXPRESSION = range(1, 8)

USE = "use."  # starts the key of each input's switch
OF_MODEL = ("kernel", "standardize", "learner", "C")
TUNED = "tuned"  # each split under which the model has been tuned
LOOKS = "looks"  # how many test scores have been seen, under any split of the first file
FILE_LOOKS = "file_looks"  # and how many on further files


def drop_model(board: Board, why: str) -> None:
    """For when it no longer suits the data. If that loses work, it can be undone."""
    if "kernel" in board.settings:
        board.undoable(why, keys=(*OF_MODEL, TUNED))
    board.unset(*OF_MODEL, TUNED, "map_x", "map_y")


def model_edits(board: Board) -> list[str]:
    """The model's controls that have just been moved."""
    return [key for key in board.edits if key.partition(":")[0] in (*OF_MODEL, "family")]


def restorable(board: Board) -> dict[str, str]:
    """The settings, besides the model's, that a row of the leaderboard brings back."""
    return {key: text for key, text in board.settings.items() if key.startswith(USE) or key == "log"}


def identity(study: Study) -> str:
    """Equal for studies whose scores can be compared: the same targets, set aside in the same way."""
    truth = study.truth[: len(study.pool)]
    parts = (
        truth,
        study.training,
        study.test,
        study.task.folds,
        *([study.items] if study.pool.by_hand else []),
    )
    further = study.pools[1:] if study.split.how == "file" else []
    tests = [each.source.encode() for each in further if each.has_labels(study.question.target)]
    return str(crc32(b"".join([*(part.tobytes() for part in parts), *tests])))


def looks(board: Board, study: Study) -> int:
    for key in (LOOKS, FILE_LOOKS):
        board.get(key)  # so that a link keeps both
    text = board.get(_looks_key(study))
    return int(text) if text.isdecimal() and len(text) < 9 else 0


def set_looks(board: Board, study: Study, count: int) -> None:
    board.set(_looks_key(study), count or "")


def _looks_key(study: Study) -> str:
    return FILE_LOOKS if study.split.how == "file" else LOOKS


def mark_tuned(board: Board, study: Study, afresh: bool = False) -> None:
    """With `afresh`, the model owes nothing to what was tuned before."""
    splits = [*(() if afresh else _tuned_under(board)), study.split]
    board.set(TUNED, "\n".join(f"{how} {percent} {by}".strip() for how, percent, by in dict.fromkeys(splits)))


def mark_seen(board: Board) -> None:
    board.set(TUNED, f"{board.get(TUNED)}\nnone")


def has_seen_test(board: Board, study: Study) -> bool:
    """Whether the model was tuned on items that are now set aside."""
    others = [split for split in _tuned_under(board) if split != study.split]
    return board.cached("bench.seen", (study, others), lambda: any(map(study.has_trained_on_test, others)))


def _tuned_under(board: Board) -> list[Split]:
    """What cannot be read counts as having trained on everything."""
    lines = (line.split(" ", 2) for line in board.get(TUNED).splitlines()[:50])
    return [
        Split(words[0], int(words[1]), *words[2:])
        if words[1:] and words[1] in map(str, range(1, 100))
        else Split("none")
        for words in lines
    ]
