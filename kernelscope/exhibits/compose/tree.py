"""A nested kernel as a list of lettered parts, and the edits that change its shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import TypeGuard

from kernels import (
    Exp,
    GaussianOf,
    Kernel,
    Mapped,
    Modulated,
    Normalized,
    PolynomialOf,
    Power,
    Product,
    Scaled,
    Sum,
)
from kernels.core.closure import Combination, Wrapper
from kernelscope.errors import InputError

MAX_PARTS = 24
WHOLE = "whole"

# How each rule is written, and what it does.
_RULES: dict[type, tuple[str, str]] = {
    Sum: (" + ", "Alike in one way or another: the functions add."),
    Product: (" × ", "Alike only if alike in both ways."),
    Scaled: ("c · {}", "The same shapes, √c times as tall."),
    Power: ("{}ᴹ", "A product of M copies."),
    PolynomialOf: ("a₀ + a₁{0} + a₂{0}² + …", "A weighted sum of its powers."),
    Exp: ("exp({})", "All of its powers at once."),
    GaussianOf: ("exp(−γ d²) of {}", "Alike if their features are close."),
    Normalized: ("{} normalised", "The same variance everywhere."),
    Modulated: ("f(x) {} f(x′)", "Every function is multiplied by f."),
}


@dataclass(frozen=True)
class Node:
    """A kernel inside the whole. `path` leads to it, and `inner` holds the letters of its own parts."""

    letter: str
    path: str
    kernel: Kernel
    inner: tuple[str, ...]

    @property
    def label(self) -> str:
        """Such as "A: RBF" or "C = A × B"."""
        name = "Whole" if self.letter == WHOLE else self.letter
        if type(self.kernel) not in _RULES:
            return f"{name}: {type(self.kernel).__name__}"
        pattern = _RULES[type(self.kernel)][0]
        text = pattern.join(self.inner) if len(self.inner) > 1 else pattern.format(*self.inner)
        if isinstance(self.kernel, Modulated):
            text += f", {type(self.kernel.f).__name__.lower()}"
        return f"{name} = {text}"

    @property
    def meaning(self) -> str:
        rule = _RULES.get(type(self.kernel))
        return rule[1] if rule else self.kernel.summary

    @property
    def own_parameters(self) -> list[str]:
        """The paths, from the whole, of the parameters that belong to no inner part."""
        inner = tuple(f"{step}." for step in _children(self.kernel))
        return [_join(self.path, p.path) for p in self.kernel.parameters() if not p.path.startswith(inner)]


def parts_of(whole: Kernel) -> list[Node]:
    """Every part in reading order, each after its own parts. The last is the whole."""
    found = list(_walk(whole, ""))
    if len(found) - 1 > MAX_PARTS:
        raise InputError(f"This kernel has {len(found) - 1} parts. Remove some: the limit is {MAX_PARTS}.")
    letters = {path: letter for (path, _), letter in zip(found, ascii_uppercase, strict=False)} | {"": WHOLE}
    return [
        Node(letters[path], path, kernel, tuple(letters[_join(path, step)] for step in _children(kernel)))
        for path, kernel in found
    ]


def replaced(whole: Kernel, part: Node, new: Kernel) -> Kernel:
    """The whole with `new` where `part` stood."""
    return whole.replace({part.path: new}) if part.path else new


def removable(part: Node) -> bool:
    return bool(part.path) or _is_rule(part.kernel)


def removed(whole: Kernel, part: Node) -> Kernel:
    """A rule on one kernel is undone. Any other part goes, with the rules left with nothing to act on."""
    if _is_rule(part.kernel):
        return replaced(whole, part, part.kernel.kernel)
    if (rest := _without(whole, "", part.path)) is None:
        raise InputError(
            f"Nothing would be left without {part.letter}. Replace it with another kernel instead."
        )
    return rest


def _without(kernel: Kernel, path: str, unwanted: str) -> Kernel | None:
    if path == unwanted:
        return None
    if not (children := _children(kernel)):
        return kernel
    kept = [
        rest for step, child in children.items() if (rest := _without(child, _join(path, step), unwanted))
    ]
    if not kept:
        return None
    if isinstance(kernel, Wrapper):
        return kernel.replace(kernel=kept[0])
    return kept[0] if len(kept) == 1 else kernel.replace(parts=kept)


def _children(kernel: Kernel) -> dict[str, Kernel]:
    if isinstance(kernel, Combination):
        return {f"parts.{i}": part for i, part in enumerate(kernel.parts)}
    return {"kernel": kernel.kernel} if type(kernel) in _RULES and _is_rule(kernel) else {}


def _is_rule(kernel: Kernel) -> TypeGuard[Wrapper]:
    """Whether the kernel inside it can take its place. One on changed inputs cannot."""
    return isinstance(kernel, Wrapper) and not isinstance(kernel, Mapped)


def _walk(kernel: Kernel, path: str) -> Iterator[tuple[str, Kernel]]:
    for step, child in _children(kernel).items():
        yield from _walk(child, _join(path, step))
    yield path, kernel


def _join(path: str, step: str) -> str:
    return f"{path}.{step}" if path else step
