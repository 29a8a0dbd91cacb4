"""The known kernels that the general one becomes, by the kind of their inputs."""

from functools import lru_cache

from kernels.core.arrays import Array
from kernelscope.exhibits.theorem.known_kernels import graphs, strings, systems, vectors
from kernelscope.exhibits.theorem.known_kernels.case import Recipe

SECTIONS = {
    "On vectors and matrices": vectors.CASES,
    "On systems and sets": systems.CASES,
    "On graphs": graphs.CASES,
    "On strings": strings.CASES,
}
CASES = {name: case for cases in SECTIONS.values() for name, case in cases.items()}


@lru_cache(maxsize=32)
def evaluated(name: str, *parameter: float) -> tuple[Recipe, Array]:
    """A case at its parameter's value, and the general kernel's Gram matrix."""
    recipe = CASES[name].recipe(*parameter)
    return recipe, recipe.general(recipe.matrices)
