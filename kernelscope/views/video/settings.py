"""The controls that say how clips are compared."""

from collections.abc import Collection, Sequence

from kernels import Kernel, MartinKernel, SubspaceFredholmKernel, SubspaceKernel, TrajectoryKernel
from kernelscope.board import Board, kernel_family, kernel_sliders, kernel_text
from kernelscope.board.controls import Selector
from kernelscope.errors import InputError
from kernelscope.readers.typed import read_number
from kernelscope.video.observations import OBSERVATIONS
from kernelscope.video.settings import MOST_STATES, PRESETS, Settings

_PRESETS = {
    "motion": ("Motion", PRESETS["default"], "What moves and how, whatever it looks like."),
    "look": ("Look", Settings(("pixels",), mean=1), "The average frame alone: motion plays no part."),
    "paper": ("Paper", PRESETS["paper"], "The paper's method: a system fitted to raw pixels."),
}
_OTHER = "other"
_OF_PRESET = ("kernel", "order", "mean", *OBSERVATIONS)
_FAMILIES: dict[str, Kernel] = {
    "Trajectory": PRESETS["default"].kernel,
    "Subspace": SubspaceKernel(),
    "Martin": MartinKernel(),
    "Fredholm": SubspaceFredholmKernel(),
}
_IN_VIEW = ("decay", "q", "mu")
_TERMS = ("start", "process", "sensor")


def choose_settings(board: Board, saved_fits: Sequence[tuple[str, int]], compact: bool) -> Settings:
    """A preset gives the other controls their defaults. Saved models fix the observations and the order.

    `compact` leaves out the sentences, for when other controls need the room.
    """
    if saved_fits:
        preset = _PRESETS.get(board.settings.get("preset", ""), _PRESETS["motion"])[1]
    else:
        preset = _choose_preset(board, compact)
    if saved_fits:
        order = saved_fits[0][1]
    else:
        order = board.integer("order", "model order", preset.order, 1, MOST_STATES, symbol="n")
    kernel = kernel_family(
        board, "kernel", preset.kernel, _FAMILIES, titles={name: name for name in _FAMILIES}
    )
    if isinstance(kernel, SubspaceKernel) and kernel.q > order:
        board.set("kernel", repr(kernel.replace({"q": order})))
    kernel = kernel_sliders(
        board, "kernel", preset.kernel, spans={"q": (1, order)}, only=_IN_VIEW, help=not compact
    )

    with board.group("Observations", folded=True):
        if saved_fits:
            observations = tuple(name for name, _ in saved_fits)
            held = ", ".join(OBSERVATIONS[name].title.lower() for name in observations)
            board.remark(f"The saved models are of {held}, at order {order}. Others need the videos.")
        else:
            observations = _observations(board, preset.observations)
        share = "How much the average observation counts; the dynamics have the rest."
        mean = board.slider("mean", "Share of the mean", preset.mean, 0, 1, help=share)
    with board.group("Term weights" if isinstance(kernel, TrajectoryKernel) else "Expression", folded=True):
        kernel_sliders(board, "kernel", preset.kernel, only=(*_TERMS, "form"))
        kernel_text(board, "kernel", preset.kernel, lines=2)
    return Settings(observations, order, kernel, mean)


def _choose_preset(board: Board, compact: bool) -> Settings:
    """A preset is lit only while it says what is compared."""
    if board.picked("preset") == _OTHER:
        board.set("preset", board.before.get("preset", "motion"))
    elif board.changed("preset"):
        if board.settings.keys() & set(_OF_PRESET):
            board.undoable("Replaced the settings with a preset")
        board.unset(*_OF_PRESET)
    titles = {key: title for key, (title, _, _) in _PRESETS.items()}
    name = board.get("preset", "motion")
    _, preset, summary = _PRESETS.get(name, _PRESETS["motion"])
    on = {each for each in OBSERVATIONS if board.get(each, str(int(each in preset.observations))) == "1"}
    try:
        mean_alone = read_number(board.settings.get("mean", str(preset.mean)), "mean") >= 1
    except InputError:  # its slider says so
        mean_alone = preset.mean == 1
    if name not in _PRESETS or _describes(preset, on, mean_alone):
        board.choice("preset", "Compare by", titles, help="" if compact else summary)
    else:
        sentence = "" if compact else "As set under Observations."
        board.add_control(
            Selector.of("preset", "Compare by", titles | {_OTHER: "Other"}, _OTHER, help=sentence)
        )
    return preset


def _describes(preset: Settings, observations: Collection[str], mean_alone: bool) -> bool:
    return set(observations) == set(preset.observations) and mean_alone == (preset.mean == 1)


def adopt(board: Board, settings: Settings) -> None:
    """Move the controls to these settings."""
    board.unset("preset")
    for key, (_, preset, _) in _PRESETS.items():
        if _describes(preset, settings.observations, settings.mean == 1):
            board.set("preset", key)
    for name in OBSERVATIONS:
        board.set(name, name in settings.observations)
    board.set("order", settings.order)
    board.set("mean", settings.mean)
    board.set("kernel", repr(settings.kernel))


def _observations(board: Board, default: tuple[str, ...]) -> tuple[str, ...]:
    if all(board.get(name, str(int(name in default))) == "0" for name in OBSERVATIONS):
        board.notice("A system needs something to observe, so one observation stays on.")
        board.set(next(filter(board.changed, OBSERVATIONS), default[0]), True)
    return tuple(
        name
        for name, each in OBSERVATIONS.items()
        if board.toggle(name, each.title, name in default, help=each.summary)
    )
