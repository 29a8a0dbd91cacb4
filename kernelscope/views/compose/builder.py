"""Build a nested kernel by controls or by typing. Both change one setting, the kernel's text."""

from functools import lru_cache
from typing import Any

from kernels import Bump, GaussianOf, Kernel, Ramp, Spectrum, Step, Wave
from kernels.core.value import NAMED
from kernels.vectors.points import dimension
from kernelscope.board import Board, Fact, Frame, kernel_setting, kernel_sliders, kernel_text
from kernelscope.board.controls import Selector
from kernelscope.datasets.examples import Example
from kernelscope.datasets.examples.vectors import LINE
from kernelscope.errors import USER_ERRORS
from kernelscope.exhibits.compose.inputs import inputs_for
from kernelscope.exhibits.compose.presets import PRESETS
from kernelscope.exhibits.compose.rules import RULES, apply
from kernelscope.exhibits.compose.tree import WHOLE, Node, parts_of, removable, removed, replaced
from kernelscope.figures import color
from kernelscope.figures.compose import part_figure
from kernelscope.models.snippets import snippet
from kernelscope.results.gram import SAMPLES
from kernelscope.views.shared.density import density_panel, wants_density
from kernelscope.views.shared.parameters import paths_that_matter, with_weights
from kernelscope.views.shared.standard import (
    advice_for,
    gram_panel,
    redraw_button,
    samples_panel,
    spectrum_panel,
    wants_round_off,
)

KEY = "kernel"
DEFAULT = PRESETS["locally-periodic"].kernel

_FUNCTIONS = {"Bump": Bump(), "Step": Step(), "Ramp": Ramp(), "Wave": Wave()}
_HISTORY, _LAST_MOVED = "~history", "~moved"  # settings that stay out of the link
_MOST_UNDOS = 50


def builder(board: Board) -> None:
    _presets(board)
    lines = min(max(len(board.get(KEY, repr(DEFAULT))) // 22 + 1, 3), 7)
    kernel = kernel_text(board, KEY, DEFAULT, lines=lines)
    parts, example = parts_of(kernel), inputs_for(kernel)
    gram = kernel(example.inputs)
    board.offer_python(lambda: snippet(kernel, example.code))
    board.name_kernel(kernel)

    for part in parts:
        if board.events(f"part_{part.letter}"):
            board.set("part", WHOLE if board.get("part", WHOLE) == part.letter else part.letter)
    with board.group("Change its structure", folded="part" not in board.settings):
        chosen = _editor(board, parts, example)
    useful = paths_that_matter(kernel)
    for hue, part in enumerate(parts):
        if paths := with_weights(useful.intersection(part.own_parameters)):
            with board.group(part.label, color="" if part.letter == WHOLE else color(hue)):
                kernel_sliders(board, KEY, DEFAULT, inputs=example.inputs, only=paths, help=False)
    density = example is LINE and wants_density(board, kernel, 1)
    seed = redraw_button(board)
    tail = wants_round_off(board)
    _note_edit(board)

    *inner, whole = parts
    size, at, spectrum = (4, 7), example.positions, Spectrum(gram)
    frame: Frame = {"size": size, "caption": whole.meaning} if inner else {"size": size}
    gram_panel(
        board,
        gram,
        at,
        example.axis,
        names=example.names,
        advice=advice_for(kernel),
        title=whole.label,
        **frame,
    )
    if density:
        density_panel(board, {"": kernel}, example.inputs, size)
    else:
        spectrum_panel(board, spectrum, tail=tail, size=size)
    samples_panel(board, spectrum.samples(SAMPLES, seed), at, example.axis, names=example.names, size=size)
    if not inner:
        hint = "Open “Change its structure” and apply a rule, or extend the expression with + or *."
        board.prose("hint", "Add a second part", [hint], size=(12, 2))
    size = (12 // len(inner), 5) if 0 < len(inner) <= 4 else (4, 4)  # so that a further row peeks out
    for hue, part in enumerate(inner):
        _part_panel(board, part, hue, example, seed, part is chosen, size)


def _part_panel(
    board: Board, part: Node, hue: int, example: Example, seed: int, chosen: bool, size: tuple[int, int]
) -> None:
    """A slider changes only its own part and those built on it, so the other pictures are kept."""
    # The inputs are stored beside the picture, so that their id stays theirs.
    key = (part.kernel, seed, id(example.inputs), example.axis)
    _, picture = board.cached(
        f"compose.{part.letter}", key, lambda: (example.inputs, part_figure(part.kernel, example, seed, hue))
    )
    board.name_kernel(part.kernel, f"part_{part.letter}")
    facts = [Fact("selected", "", "selected", "good")] if chosen else []
    board.figure(
        f"part_{part.letter}",
        part.label,
        picture,
        click=True,
        size=size,
        caption=part.meaning if part.inner or size[0] * size[1] >= 20 else "",
        facts=facts,
    )


def _presets(board: Board) -> None:
    kernel = kernel_setting(board, KEY, DEFAULT)
    if picked := PRESETS.get(board.picked("preset:pick") or ""):
        change(board, picked.kernel)
    current = next((name for name, preset in PRESETS.items() if preset.kernel == kernel), "own")
    labels = {name: preset.title for name, preset in PRESETS.items()}
    if current == "own":
        labels["own"] = "Your own"
    board.add_control(Selector.of("preset:pick", "Start from", labels, current, style="menu"))


def _editor(board: Board, parts: list[Node], example: Example) -> Node:
    """The controls that apply a rule to a part. Returns the chosen part."""
    whole = parts[-1].kernel
    by_letter = {part.letter: part for part in [parts[-1], *parts[:-1]]}
    titles = {letter: part.label for letter, part in by_letter.items()}
    part = by_letter[board.choice("part", "Part", titles, style="menu")]
    offered = {
        name: rule
        for name, rule in RULES.items()
        if rule.operand != "function" or whole.kind in ("vectors", "any")
    }
    sections = {
        name: "Always a kernel" if rule.keeps_psd else "Tempting: try one" for name, rule in offered.items()
    }
    titles = {name: rule.label for name, rule in offered.items()}
    rule = RULES[board.choice("rule", "Rule", titles, sections=sections)]
    operand: Any = None
    if rule.operand == "kernel":
        others = _operands(whole.kind, dimension(whole), tuple(NAMED))
        titles = {name: other.title for name, other in others.items()}
        operand = others[board.choice("with", "Kernel", titles, "Linear", style="menu")]
    elif rule.operand == "function":
        operand = _FUNCTIONS[board.choice("f", "Function f", list(_FUNCTIONS))]

    history = _history(board)
    edited = any(key == KEY or key.startswith(f"{KEY}:") for key in board.edits)
    applying = board.button("apply", "Apply rule", primary=True)
    removing = board.button(
        "remove", "Remove", disabled=not removable(part), help="Take the chosen part out."
    )
    if board.button("undo", "Undo", disabled=not (history or edited)) and history:
        board.set(KEY, history[-1])
        board.set(_HISTORY, "\n".join(history[:-1]))
        board.unset(_LAST_MOVED, "part")
        board.restart()
    try:
        if applying:
            change(board, replaced(whole, part, apply(rule, part.kernel, operand, example.inputs)))
        if removing and removable(part):
            change(board, removed(whole, part))
    except USER_ERRORS as problem:
        board.notice(str(problem), "bad")
    return part


@lru_cache(maxsize=32)
def _operands(kind: str, coordinates: int | None, names: tuple[str, ...]) -> dict[str, Kernel]:
    """An example of each family that takes such inputs."""
    kinds = ("vectors" if kind == "any" else kind, "any")
    families = {name: NAMED[name] for name in names}
    examples = {
        name: cls.example() for name, cls in families.items() if issubclass(cls, Kernel) and cls.title
    }
    fitting = {
        name: k
        for name, k in examples.items()
        if k.kind in kinds and dimension(k) in (None, coordinates) and not isinstance(k, GaussianOf)
    }
    return dict(sorted(fitting.items(), key=lambda item: item[1].title))


def change(board: Board, kernel: Kernel) -> None:
    """Draw the page again with another kernel, once it is known that it can be drawn."""
    parts_of(kernel)
    kernel(inputs_for(kernel).inputs)
    _remember(board, board.get(KEY, repr(DEFAULT)))
    board.set(KEY, repr(kernel))
    if "part" in board.settings:
        board.set("part", WHOLE)
    board.restart()


def _note_edit(board: Board) -> None:
    """Each typed expression is a step to undo, and so is each run of moves of one control."""
    before = board.before.get(KEY, repr(DEFAULT))
    if board.edits and before != board.get(KEY, repr(DEFAULT)):
        moved = " ".join(board.edits)
        if board.changed(KEY) or moved != board.settings.get(_LAST_MOVED):
            _remember(board, before)
        board.set(_LAST_MOVED, moved)


def _history(board: Board) -> list[str]:
    return board.settings.get(_HISTORY, "").splitlines()


def _remember(board: Board, text: str) -> None:
    board.set(_HISTORY, "\n".join([*_history(board), " ".join(text.split())][-_MOST_UNDOS:]))
    board.unset(_LAST_MOVED)
