"""The known kernels that the general one becomes, by the kind of their inputs."""

from kernelscope.exhibits.known_kernels import graphs, strings, systems, vectors

SECTIONS = {
    "On vectors and matrices": vectors.CASES,
    "On systems and sets": systems.CASES,
    "On graphs": graphs.CASES,
    "On strings": strings.CASES,
}
CASES = {name: case for cases in SECTIONS.values() for name, case in cases.items()}
