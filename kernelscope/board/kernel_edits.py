"""A kernel as one setting, its text, with the edits of its parameters applied."""

from typing import Any

from kernels import Flag, Kernel, Matrix, Parameter, Real, Weight, parse
from kernels.core.mapped import PerColumn
from kernelscope.board.edits import FormEdit, PartEdit
from kernelscope.board.parameters import editable
from kernelscope.board.sidebar import Sidebar
from kernelscope.board.weight_forms import with_form
from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers.typed import read_matrix, read_number


def edited_kernel(board: Sidebar, key: str, default: Kernel, inputs: Any, *, forms: bool) -> Kernel:
    """Each edit is applied once, however often this is called. A refused one is noted in `board.errors`.

    Without `forms`, a weight's change of form is left for a later call, which may know its size.
    """
    board.claim(key, "kernel")
    kernel, error = board.parsed(key, repr(default), parse)
    board.errors[key] = board.errors.get(key) or error
    for edit in board.changes:
        if not isinstance(edit, PartEdit | FormEdit) or edit.setting != key or edit.key in board.errors:
            continue
        if isinstance(edit, FormEdit) and not forms:
            continue
        try:
            kernel = _apply(edit, kernel, inputs)
            board.errors[edit.key] = ""
        except USER_ERRORS as problem:
            board.errors[edit.key] = str(problem)
    if key in board.settings or kernel != default:
        board.set(key, repr(kernel))
    return kernel


def _apply(edit: PartEdit | FormEdit, kernel: Kernel, inputs: Any) -> Kernel:
    match edit, editable(kernel).get(edit.path):
        case PartEdit(), Parameter() as parameter:
            return kernel.replace({edit.path: _read_value(edit.text, parameter)})
        case FormEdit(), Parameter(spec=Weight()) as parameter:
            size = None if inputs is None else kernel.weight_sizes(inputs).get(edit.path)
            return with_form(kernel, parameter, edit.text, size)
    return kernel  # the move was on its way while the kernel changed


def _read_value(text: str, parameter: Parameter) -> object:
    _, spec, value = parameter
    if isinstance(spec, Real):
        return read_number(text, spec.symbol)
    if isinstance(spec, Flag):
        return text == "1"
    if isinstance(spec, PerColumn):
        words = text.strip(" []()").replace(",", " ").split()
        return [read_number(word, spec.symbol) for word in words]
    if not isinstance(spec, Matrix):
        return text
    matrix = read_matrix(text, spec.symbol)
    if isinstance(value, tuple) and len(matrix) != len(value):
        raise InputError(
            f"{spec.symbol} must have {len(value)} rows and columns to fit these inputs, got {len(matrix)}."
        )
    return matrix
