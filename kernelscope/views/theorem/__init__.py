"""The Binet-Cauchy page: the theorem, what it costs, how far it reaches, and the kernels that it unites."""

from kernelscope.board import Board
from kernelscope.views.shared.tabs import Tab, show_open_tab
from kernelscope.views.theorem import cost, identity, one_kernel, operators, orders, semirings, shadows

TABS = {
    "identity": Tab("The identity", identity.view),
    "areas": Tab("Areas", shadows.view),
    "cost": Tab("Cost", cost.view),
    "orders": Tab("Orders", orders.view),
    "semirings": Tab("Semirings", semirings.view),
    "operators": Tab("Operators", operators.view),
    "one": Tab("One kernel", one_kernel.view),
}


def view(board: Board) -> None:
    show_open_tab(board, TABS)
