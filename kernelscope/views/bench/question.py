"""What is predicted from what, and which items are set aside for the test."""

from collections.abc import Sequence

from kernelscope.board import Board
from kernelscope.errors import InputError
from kernelscope.formatting import counted, cut_end, first_few
from kernelscope.models.bench.pool import LABEL, Pool
from kernelscope.models.bench.study import Question, Split, Study
from kernelscope.views.bench import settings
from kernelscope.views.bench.source import ARRIVED, ChosenPools

_MOST_SWITCHES = 100
_TASKS = {"classes": "Classes", "number": "A number"}
_SPLITS = {
    "random": "At random",
    "group": "By group",
    "last": "The last in time",
    "file": "A second file",
    "none": "None",
}


def choose(board: Board, chosen: ChosenPools) -> Study:
    pool, further = chosen.pool, chosen.further
    if any(key in ("y", "task", "log") or key.startswith(settings.USE) for key in board.edits):
        settings.drop_model(board, "Changed what is predicted, and so the kernel")
    if board.changed("y"):
        board.unset("task", "log", "by", settings.LOOKS, settings.FILE_LOOKS)
        board.unset_all(settings.USE)
    target = "class" if pool.by_hand else _target(board, pool)
    classify, log = _task(board, pool, target)
    before = dict(board.settings)
    split = _split(board, chosen, target)
    inputs = ("x₁", "x₂") if pool.by_hand else _inputs(board, pool, target, split)
    asked = (pool, tuple(further), Question(target, inputs, classify, log), split)
    arrived = board.memory.pop(ARRIVED, None)
    try:
        study: Study = board.cached("bench.study", asked, lambda: Study(*asked))
    except InputError as problem:
        if not arrived:
            raise
        board.workspace.remove(arrived.id)
        board.settings = before
        board.notice(f"{arrived.name} was not added. {problem}", "bad")
        board.restart()
    board.remark(f"{len(study.training):,} {study.plural} to train on, and {len(study.test):,} to test.")
    if arrived:
        _welcome(board, study)
    return study


def _target(board: Board, pool: Pool) -> str:
    if pool.kind != "table":
        return LABEL
    if not pool.targets or len(pool.levels) < 2:
        raise InputError(
            "It takes a column to predict, and one or more to predict it from. Check “How it was read”."
        )
    return board.choice("y", "Predict", pool.targets[:300], style="menu")


def _task(board: Board, pool: Pool, target: str) -> tuple[bool, bool]:
    """Whether it is to classify; and if not, whether the target's logarithm is fitted."""
    numbers, classes = board.cached(
        "bench.target", (pool, target), lambda: (pool.holds_numbers(target), pool.holds_classes(target))
    )
    if not numbers or board.choice("task", "As", _TASKS, "classes" if classes else "number") == "classes":
        return True, False
    return False, board.toggle(
        "log", "Fit its logarithm", help="For a target whose errors grow with its size."
    )


def _split(board: Board, chosen: ChosenPools, target: str) -> Split:
    pool = chosen.pool
    groupings = {key: each for key, each in pool.groupings.items() if key != target}
    published = next((key for key, each in groupings.items() if each.names_the_test), None)
    has_file = any(each.has_labels(target) for each in chosen.further)
    offered = {"group": groupings, "file": has_file, "last": not pool.by_hand}
    options = {how: title for how, title in _SPLITS.items() if offered.get(how, True)}
    usual = (
        "file" if has_file else "group" if published else "none" if chosen.example == "drawn" else "random"
    )
    if has_file and ARRIVED in board.memory:
        board.unset("holdout")
    if board.changed("holdout"):
        board.unset("by")
    with board.group("Test", folded=True, order=settings.TEST):
        why = "Nothing is learnt from them. If items share a subject or a film, set them aside together."
        how, by = board.choice("holdout", "Set aside", options, usual, style="menu", help=why), ""
        if how == "group":
            titles = board.cached(
                "bench.groups",
                (pool, target),
                lambda: {
                    key: _group_title(each.title, each.values.unique()) for key, each in groupings.items()
                },
            )
            likely = board.cached("bench.group", (pool, target), lambda: pool.likely_group(list(groupings)))
            by = board.choice("by", "Group by", titles, published or likely, style="menu")
        elif how == "last":
            times = {name: name for name in pool.times if name != target} if pool.kind == "table" else {}
            by = board.choice(
                "by", "In the order of", {"": "The file"} | times, pool.likely_time, style="menu"
            )
        if how in ("file", "none") or (how == "group" and groupings[by].names_the_test):
            return Split(how, by=by)
        return Split(how, board.integer("share", "Per cent", 20, 5, 50), by)


def _group_title(title: str, groups: Sequence[str]) -> str:
    return f"{title}: {first_few([cut_end(group, 12) for group in groups], 2)}"


def _inputs(board: Board, pool: Pool, target: str, split: Split) -> tuple[str, ...]:
    """The column of groups is no input, as the test's groups are all new."""
    if pool.kind != "table":
        return ()
    wanted = pool.inputs_for(target)
    if split.how == "group" and len(wanted) > 1:
        wanted[split.by] = False
    keys = {name: f"{settings.USE}{i}" for i, name in enumerate(pool.levels, start=1) if name in wanted}
    switched = dict(list(keys.items())[:_MOST_SWITCHES])
    count = sum(board.settings.get(key, str(int(wanted[name]))) == "1" for name, key in keys.items())
    with board.group(f"Inputs: {count} of {len(wanted)}", folded=True, order=settings.INPUTS):
        wanted |= {name: board.toggle(key, name, wanted[name]) for name, key in switched.items()}
    inputs = tuple(name for name, on in wanted.items() if on)
    (owner, earlier), board.memory["bench.inputs"] = (
        board.memory.get("bench.inputs", (None, inputs)),
        (pool, inputs),
    )
    if owner is pool and earlier != inputs and any(map(board.changed, ("holdout", "by"))):
        settings.drop_model(board, "Changed the inputs, and so the kernel")
    return inputs


def _welcome(board: Board, study: Study) -> None:
    if study.split.how == "file":
        test = counted(len(study.test), study.noun, study.plural)
        board.notice(
            f"The test is now the {test} that you added. Press “Test it” when you have chosen a kernel.",
            "good",
        )
    if len(study.new) and board.settings.get("view") != "export":
        board.set("view", "export")
        board.restart()
