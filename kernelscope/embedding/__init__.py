"""From a Gram matrix to a picture, clusters and scores, whatever the items are."""

from kernelscope.embedding.analysis import FEWEST_ITEMS, METHODS, Analysis, analyse
from kernelscope.embedding.export import result_files, write_results
from kernelscope.embedding.items import Items
from kernelscope.embedding.scores import Scores, neighbour_accuracy
from kernelscope.embedding.space import Space

__all__ = [
    "FEWEST_ITEMS",
    "METHODS",
    "Analysis",
    "Items",
    "Scores",
    "Space",
    "analyse",
    "neighbour_accuracy",
    "result_files",
    "write_results",
]
