"""The board: what a page shows, declared by a plain function `view(board)` with no Streamlit in it."""

from kernelscope.board.board import Board, View, render
from kernelscope.board.content import Card, Fact, Media, Span, Text
from kernelscope.board.kernel_controls import kernel_family, kernel_setting, kernel_sliders, kernel_text
from kernelscope.board.panels import Frame, Size
from kernelscope.board.state import Event, Upload
from kernelscope.formatting import number

__all__ = [
    "Board",
    "Card",
    "Event",
    "Fact",
    "Frame",
    "Media",
    "Size",
    "Span",
    "Text",
    "Upload",
    "View",
    "kernel_family",
    "kernel_setting",
    "kernel_sliders",
    "kernel_text",
    "number",
    "render",
]
