"""From a Gram matrix to a picture, clusters and scores, whatever the items are."""

from kernelscope.results.analysis import FEWEST_ITEMS, METHODS, Analysis, analyse
from kernelscope.results.export import result_files, write_results
from kernelscope.results.items import Items
from kernelscope.results.scores import Scores, neighbour_accuracy

__all__ = [
    "FEWEST_ITEMS",
    "METHODS",
    "Analysis",
    "Items",
    "Scores",
    "analyse",
    "neighbour_accuracy",
    "result_files",
    "write_results",
]
