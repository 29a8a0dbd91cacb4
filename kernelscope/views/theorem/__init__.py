"""The Binet-Cauchy page: the theorem, what it costs, how far it reaches, and the kernels that it unites."""

from kernelscope.board import Board
from kernelscope.views.theorem import cost, identity, one_kernel, operators, orders, semirings, shadows

TABS = {
    "identity": ("The identity", identity.view),
    "areas": ("Areas", shadows.view),
    "cost": ("Cost", cost.view),
    "orders": ("Orders", orders.view),
    "semirings": ("Semirings", semirings.view),
    "operators": ("Operators", operators.view),
    "one": ("One kernel", one_kernel.view),
}


def view(board: Board) -> None:
    """Only the open tab is computed."""
    TABS[board.tabs("view", {key: title for key, (title, _) in TABS.items()})][1](board)
