"""The controls of a graph kernel: its family, and sliders that know the graphs."""

from collections.abc import Sequence
from typing import Any

from kernels import Graph, Kernel, RandomWalkKernel
from kernels.graphs.walks import weight_limit
from kernelscope.board import Board, Fact, kernel_family, kernel_sliders, number
from kernelscope.board.edits import part_key
from kernelscope.errors import InputError
from kernelscope.models.graphs import within_limit
from kernelscope.views.shared.standard import Advice, advice_for

_RARE = ("S", "form")  # parameters whose controls start folded


def choose_kernel(
    board: Board, key: str, families: Sequence[type[Kernel]], default: Kernel, inputs: Any
) -> Kernel:
    """A menu of families and the chosen one's sliders. It writes the page's heading."""
    named = {family.__name__: family.example() for family in families}
    kernel = kernel_family(board, key, default, named, menu=f"{key}_family:pick", inputs=inputs)
    if type(kernel) not in families:
        raise InputError(f"This view takes one of {', '.join(named)}, got {type(kernel).__name__}.")
    if not board.changed(part_key(key, "weight")):
        _keep_below_limit(board, key, kernel, inputs)
    board.heading(kernel.title, kernel.summary, kernel.formula)
    rare = {name for name in _RARE if name in kernel.declarations()}
    paths = {parameter.path for parameter in kernel.parameters()}
    rare |= {path for path in paths if path.partition(".")[0] in rare}
    kernel = kernel_sliders(board, key, default, inputs=inputs, only=paths - rare)
    if rare:
        with board.group("More of the kernel", folded=True):
            kernel_sliders(board, key, default, inputs=inputs, only=rare)
    return kernel


def limit_facts(kernel: Kernel, graphs: list[Graph]) -> list[Fact]:
    """The walk weight's limit, for a kernel that has one."""
    if not isinstance(kernel, RandomWalkKernel):
        return []
    tip = "1/ρ² for the largest spectral radius ρ among these graphs. Below it the sum is sure to be finite."
    return [Fact("weight_limit", "limit of w", number(weight_limit(graphs)), tip=tip)]


def graph_advice(kernel: Kernel) -> Advice:
    """A kernel that ignores labels is best sharpened by heeding them."""
    if getattr(kernel, "labels", "") == "none":
        return Advice("Set labels to vertices.", "Shorten the walks.")
    if getattr(kernel, "starts", "") == "all":
        return Advice("Set starts to same label.", "Use graphs that share labels.")
    return advice_for(kernel)


def _keep_below_limit(board: Board, key: str, kernel: Kernel, graphs: list[Graph]) -> None:
    """Other graphs have another limit. A weight that was typed past it is refused by the kernel instead."""
    if (lowered := within_limit(kernel, graphs)) is not kernel and isinstance(lowered, RandomWalkKernel):
        board.set(key, repr(lowered))
        limit, weight = number(weight_limit(graphs)), number(lowered.weight)
        board.notice(f"On these graphs w must stay below {limit}, so it was lowered to {weight}.")
