"""Built-in collections: synthetic graphs in known classes."""

from functools import cache

from kernelscope.datasets.graphs.families import FAMILIES, built
from kernelscope.datasets.graphs.molecules import molecule
from kernelscope.readers.graphs.network import Network

COLLECTIONS = {
    "shapes": "Shapes (synthetic)",
    "models": "Random models (synthetic)",
    "molecules": "Molecules (synthetic)",
    "awkward": "Directed, weighted, disconnected",
}

_SIZES = {
    "shapes": (("tree", "path", "grid", "wheel", "communities"), (12, 15, 18, 20, 24)),
    "models": (("small-world", "hubs", "random"), (20,) * 10),
    "awkward": (("one-way", "weak-bridge", "islands"), (8, 10, 12, 14, 16, 18)),
}
# Each class ends the same carbon skeletons with another group of atoms, so only labels tell them apart.
_ENDINGS = {"acid": "C(=O)O", "amide": "C(=O)N", "ketone": "C(=O)C", "alkane": "C(C)C"}
_SKELETONS = ("CC", "CCC", "CC(C)", "CCCC", "CC(C)C", "CC(C)(C)", "C1CCCC1", "C1CCCCC1")


@cache
def collection(name: str) -> tuple[Network, ...]:
    """The graphs of a built-in collection, class by class."""
    if name == "molecules":
        return tuple(
            Network.of(molecule(skeleton + ending), skeleton + ending, group)
            for group, ending in _ENDINGS.items()
            for skeleton in _SKELETONS
        )
    families, sizes = _SIZES[name]
    networks = [
        built(family, size, seed, FAMILIES[family].title)
        for family in families
        for seed, size in enumerate(sizes)
    ]
    return (*networks, built("single", 1)) if name == "awkward" else tuple(networks)
