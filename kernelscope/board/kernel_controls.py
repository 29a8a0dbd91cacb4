"""Controls for a kernel, made from its declared parameters. The whole kernel is one setting: its text."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kernels import (
    Choice,
    Flag,
    Integer,
    Kernel,
    KernelError,
    Matrix,
    Parameter,
    Profile,
    Real,
    Reals,
    Weight,
    parse,
)
from kernels.core.mapped import PerColumn
from kernels.core.value import literal
from kernelscope.board.controls import Control, Selector, Slider, TextBox, Toggle
from kernelscope.board.edits import form_key, part_key
from kernelscope.board.kernel_edits import edited_kernel
from kernelscope.board.parameters import controllable, diagonal_entries, last_step, parent
from kernelscope.board.sidebar import Sidebar
from kernelscope.board.weight_forms import form_of, forms_offered

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def kernel_setting(board: Sidebar, key: str, default: Kernel, *, inputs: Any = None) -> Kernel:
    """The kernel in the setting `key`, with the visitor's latest moves applied. It draws nothing.

    Parameters
    ----------
    board : Board
    key : str
        The setting's name in the link.
    default : Kernel
    inputs : optional
        What the kernel will be called on. They give the size of a weight that is spelled out.

    Examples
    --------
    >>> from kernels import RBF
    >>> from kernelscope.board import Board
    >>> kernel_setting(Board({"kernel": "2 * RBF()"}), "kernel", RBF())
    2 * RBF(length_scale=1)
    """
    return edited_kernel(board, key, default, inputs, forms=inputs is not None)


def kernel_family(
    board: Sidebar,
    key: str,
    default: Kernel,
    families: Mapping[str, Kernel],
    *,
    menu: str = "family:pick",
    label: str = "Kernel",
    titles: Mapping[str, str] | None = None,
    sections: Mapping[str, str] | None = None,
    inputs: Any = None,
) -> Kernel:
    """A menu that sets the kernel to one of `families`, and gives a family back as it was left.

    The kernel's text stays the only setting: the menu shows the entry of the same class and shape.

    Parameters
    ----------
    board, key, default, inputs
        As for `kernel_setting`.
    families : mapping
        Each entry's name, and the kernel that it starts with.
    menu, label : str
        The menu's own key, and its label.
    titles, sections : mapping, optional
        By an entry's name: its text, in place of the kernel's title, and the heading that it stands under.

    Examples
    --------
    >>> from kernels import RBF, Linear
    >>> from kernelscope.board import Board
    >>> board = Board(edits={"family:pick": "line"})
    >>> kernel_family(board, "kernel", RBF(), {"smooth": RBF(), "line": Linear()})
    Linear()
    """
    kernel = kernel_setting(board, key, default, inputs=inputs)
    picked = board.picked(menu)
    if picked is not None and picked in families:
        board.set(f"~{key}.{_family_of(kernel, families)}", repr(kernel))
        kernel = default if _family_of(default, families) == picked else families[picked]
        with suppress(KeyError, KernelError):
            kernel = parse(board.settings[f"~{key}.{picked}"])
        board.set(key, repr(kernel))
    labels = {name: (titles or {}).get(name) or start.title for name, start in families.items()}
    family = _family_of(kernel, families)
    if not family:
        labels = {"": "Your own expression"} | labels
    board.add_control(Selector.of(menu, label, labels, family, style="menu", sections=sections))
    return kernel


def kernel_text(
    board: Sidebar,
    key: str,
    default: Kernel,
    label: str = "Expression",
    *,
    lines: int = 3,
    code: bool = True,
    live: bool = False,
    help: str = "",
) -> Kernel:
    """A box to type the kernel's expression in, kept in step with its sliders.

    Parameters
    ----------
    board, key, default
        As for `kernel_setting`.
    label, lines, code, live, help
        As for `Board.text`.

    Examples
    --------
    >>> from kernels import RBF
    >>> from kernelscope.board import Board
    >>> kernel_text(Board(edits={"kernel": "RBF(3)"}), "kernel", RBF())
    RBF(length_scale=3)
    """
    kernel = kernel_setting(board, key, default)
    error = board.errors[key]
    text = board.typed_text(key, repr(kernel), error)
    board.add_control(
        TextBox(key, label, value=text, error=error, lines=lines, code=code, live=live, help=help)
    )
    return kernel


def kernel_sliders(
    board: Sidebar,
    key: str,
    default: Kernel,
    *,
    inputs: Any = None,
    spans: Mapping[str, tuple[float, float]] | None = None,
    only: Collection[str] | None = None,
    help: bool = True,
    labels: Mapping[str, str] | None = None,
) -> Kernel:
    """A control for each parameter of the kernel, or for those whose paths are in `only`.

    To lay a nested kernel out, call it once for each part, inside `board.group`.

    Parameters
    ----------
    board, key, default, inputs
        As for `kernel_setting`.
    spans : mapping, optional
        A slider's ends, by path. Otherwise they come from the kernel's limits on `inputs`, or as declared.
    only : collection of str, optional
    help : bool
        Whether each control has its sentence under it.
    labels : mapping, optional
        Other labels, by path.

    Examples
    --------
    >>> from kernels import RBF
    >>> from kernelscope.board import Board
    >>> board = Board(edits={"kernel:length_scale": "2"})
    >>> kernel_sliders(board, "kernel", RBF())
    RBF(length_scale=2)
    >>> [control.key for control in board.controls]
    ['kernel:length_scale', 'kernel:variance']
    """
    kernel = edited_kernel(board, key, default, inputs, forms=True)
    ranges = {} if inputs is None else kernel.slider_ranges(inputs)
    ranges = {**ranges, **(spans or {})}
    for parameter in controllable(kernel):
        path = parameter.path
        if only is not None and path not in only:
            continue
        if isinstance(parameter.spec, Weight):
            size = None if inputs is None else kernel.weight_sizes(inputs).get(path)
            controls = _weight_controls(board, key, parameter, size)
        else:
            controls = _controls(board, key, parameter, ranges.get(path))
        for control in controls:
            label = (labels or {}).get(path, control.label)
            board.add_control(replace(control, label=label, help=control.help if help else ""))
    return kernel


def _family_of(kernel: Kernel, families: Mapping[str, Kernel]) -> str:
    """The entry of the kernel's class, and if there are several, the one with lists in the same places."""
    same_class = [name for name, start in families.items() if type(start) is type(kernel)]
    same_shape = [name for name in same_class if _lists(families[name]) == _lists(kernel)]
    return next(iter(same_shape or same_class), "")


def _lists(kernel: Kernel) -> set[str]:
    return {name for name in kernel.declarations() if isinstance(vars(kernel)[name], tuple)}


def _controls(
    board: Sidebar, setting: str, parameter: Parameter, span: tuple[float, float] | None = None
) -> list[Control]:
    """The parameter's control, if it has one."""
    path, spec, value = parameter
    key = part_key(setting, path)
    error = board.errors.get(key, "")
    name = last_step(parent(path)) if last_step(path).isdigit() else last_step(path)
    label = spec.label or name.replace("_", " ")
    beside_symbol = "" if label == spec.symbol else label
    if isinstance(spec, Real):
        return [replace(_slider(key, beside_symbol, parameter, span), error=error)]
    if isinstance(spec, Choice):
        options = {option: option for option in spec.options}
        return [Selector.of(key, label.capitalize(), options, value, help=spec.help)]
    if isinstance(spec, Flag):
        return [Toggle(key, label.capitalize(), value=value, help=spec.help)]
    if isinstance(spec, PerColumn) and spec.indices:
        text = board.typed_text(key, ", ".join(map(str, value)), error)
        return [TextBox(key, f"{spec.symbol} {beside_symbol}", value=text, error=error, help=spec.help)]
    if isinstance(spec, Matrix) and value is not None:
        rows = "\n".join("  ".join(map(literal, row)) for row in value)
        box = TextBox(
            key, f"{spec.symbol} {beside_symbol}", value=rows, lines=len(value), code=True, rows=True
        )
        return [replace(box, value=board.typed_text(key, rows, error), error=error, help=spec.help)]
    return []


def _slider(key: str, label: str, parameter: Parameter, span: tuple[float, float] | None) -> Slider:
    """An entry of a list has a subscript, and only the first has the list's sentence of help."""
    path, spec, value = parameter
    assert isinstance(spec, Real)
    symbol, help = spec.symbol, spec.help
    if isinstance(spec, Reals) and last_step(path).isdigit():
        index = int(last_step(path))
        symbol += str(index + spec.first_index).translate(_SUBSCRIPTS)
        help = "" if index else help
    low, high = span or spec.span
    return Slider(
        key,
        label,
        value=value,
        low=low,
        high=high,
        log=spec.log and low > 0,
        whole=isinstance(spec, Integer),
        infinite=spec.infinite,
        symbol=symbol,
        help=help,
    )


def _weight_controls(board: Sidebar, setting: str, parameter: Parameter, size: int | None) -> list[Control]:
    """The menu of forms, and the controls of the present form."""
    path, spec, weight = parameter
    forms, key = forms_offered(weight, size), form_key(setting, path)
    menu = Selector.of(key, f"Weight {spec.symbol}", forms, form_of(weight), help=spec.help, style="menu")
    controls: list[Control] = [menu]
    if isinstance(weight, Profile):
        for inner in weight.parameters():
            span = None
            if size and isinstance(inner.spec, Integer):  # a position or a count of positions
                span = (inner.spec.least, inner.spec.least + size - 1)
            controls += _controls(board, setting, inner._replace(path=f"{path}.{inner.path}"), span)
    elif entries := diagonal_entries(parameter):
        for entry in entries:
            controls += [replace(each, label="", help="") for each in _controls(board, setting, entry)]
    else:
        controls += [replace(each, help="") for each in _controls(board, setting, parameter)]
    return controls
