"""From a Gram matrix to a picture, clusters and scores, whatever the items are."""

from kernelscope.results.analysis import FEWEST_ITEMS, METHODS, Analysis, aligned, analyse
from kernelscope.results.arrangement import Arrangement
from kernelscope.results.export import RESULT_NAMES, result_file, result_files, write_results
from kernelscope.results.items import Items
from kernelscope.results.scores import Scores, neighbour_accuracy

__all__ = [
    "FEWEST_ITEMS",
    "METHODS",
    "RESULT_NAMES",
    "Analysis",
    "Arrangement",
    "Items",
    "Scores",
    "aligned",
    "analyse",
    "neighbour_accuracy",
    "result_file",
    "result_files",
    "write_results",
]
