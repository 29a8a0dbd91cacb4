"""Every public kernel class with a setting, inputs of every kind, and the positions of a kernel's sliders."""

import dataclasses

import numpy as np

import kernels
from kernels import LDS, RBF, Choice, Flag, Integer, Kernel, Linear, Real
from kernels.core.value import NAMED
from kernels.vectors.points import dimension
from tests.support.graphs import random_graph
from tests.support.systems import random_system

# Base classes have no text form, so they are not in NAMED.
CLASSES = [NAMED[name] for name in kernels.__all__ if issubclass(NAMED.get(name, object), Kernel)]


def instance(cls):
    """A family's example; a closure rule around kernels on vectors."""
    if cls.example.__func__ is not Kernel.example.__func__:
        return cls.example()
    needed = [field.name for field in dataclasses.fields(cls) if field.default is dataclasses.MISSING]
    stand_ins = {"kernel": RBF(0.8), "parts": [RBF(0.8), 2 * Linear()]}
    return cls(**{name: stand_ins[name] for name in needed})


FAMILIES = [instance(cls) for cls in CLASSES]


def inputs_for(kernel, count=9):
    """Seeded inputs. Most lie along a smooth path, so Gram matrices are nearly singular: the hard case."""
    rng, path = np.random.default_rng(0), np.linspace(0, 1, count)
    match kernel.kind:
        case "vectors" | "any":
            return rng.uniform(-3, 3, (count, dimension(kernel) or 1))
        case "matrices" | "sets":
            start, end = rng.standard_normal((2, 5, 3 if kernel.kind == "matrices" else 2))
            return np.array([start + share * end for share in path])
        case "trajectories":
            return np.sin(np.outer(0.3 + path, np.arange(14)))
        case "systems":
            a, b = random_system(rng), random_system(rng)
            return [LDS(a.P + s * b.P, a.Q * (1 - s / 2), a.S, a.R, a.x0, mean=s * b.R) for s in path]
        case "graphs":
            return [random_graph(seed, 4 + seed % 3) for seed in range(count)]
        case "vertices":
            return random_graph(1, count, density=0.3).vertices
        case "strings":
            return ["".join(rng.choice(list("ab A"), 20)) for _ in range(count)]
    raise AssertionError(f"Add inputs of the kind {kernel.kind!r}.")


def along_sliders(kernel, inputs, positions):
    """The kernel with one control at a time moved over its whole range, those of nested parts too."""
    ranges = kernel.slider_ranges(inputs)
    for path, spec, _ in kernel.parameters():
        values = ()
        if isinstance(spec, Real):
            low, high = ranges.get(path, spec.span)
            values = (np.geomspace if spec.log and low > 0 else np.linspace)(low, high, positions)
            values = np.unique(values.round()) if isinstance(spec, Integer) else values
        elif isinstance(spec, Choice | Flag):
            values = getattr(spec, "options", (False, True))
        yield from (kernel.replace({path: value}) for value in values)


def random_settings(kernel, inputs, count=6):
    """The kernel, and seeded random positions of all its sliders, ends included."""
    rng = np.random.default_rng(0)
    yield kernel
    for _ in range(count):
        varied = kernel
        for path, spec, _ in kernel.parameters():
            if isinstance(spec, Real):
                low, high = varied.slider_ranges(inputs).get(path, spec.span)
                value = rng.choice([low, high, *rng.uniform(low, high, 2)])
                varied = varied.replace({path: round(value) if isinstance(spec, Integer) else value})
            elif isinstance(spec, Choice | Flag):
                options = getattr(spec, "options", (False, True))
                varied = varied.replace({path: options[rng.integers(len(options))]})
        yield varied
