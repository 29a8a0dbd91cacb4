"""The forms that a weight can take, and the change from one to another."""

import numpy as np

from kernels import Kernel, Parameter, Profile, Weight, weight_matrix
from kernels.core.value import NAMED
from kernels.core.weights import Weights
from kernelscope.board.parameters import editable, sibling

_SPELLED_OUT = {"diagonal": "One slider a weight", "matrix": "Typed matrix"}


def form_of(weight: Weights) -> str:
    """The weight's entry in the menu of forms."""
    if weight is None:
        return "identity"
    if isinstance(weight, Profile):
        return type(weight).__name__.lower()
    return "matrix" if np.ndim(weight) == 2 else "diagonal"


def forms_offered(weight: Weights, size: int | None) -> dict[str, str]:
    """The title of each form. A weight can be spelled out only if its size is known."""
    titles = {"identity": "Identity: all count alike"}
    titles |= {form: profile.title for form, profile in _profiles().items()}
    if size:
        titles |= _SPELLED_OUT
    form = form_of(weight)
    titles.setdefault(form, _SPELLED_OUT.get(form, type(weight).__name__))
    return titles


def with_form(kernel: Kernel, parameter: Parameter, form: str, size: int | None) -> Kernel:
    """The kernel with a weight in another form, and no order above that weight's rank."""
    weight = _in_form(parameter.value, form, size)
    changes: dict[str, object] = {parameter.path: weight}
    assert isinstance(parameter.spec, Weight)
    if order := editable(kernel).get(sibling(parameter.path, parameter.spec.order)):
        rank = np.linalg.matrix_rank(weight_matrix(weight, size or order.value, "The weight"))
        changes[order.path] = max(min(order.value, int(rank)), 1)
    return kernel.replace(changes)


def _in_form(weight: Weights, form: str, size: int | None) -> Weights:
    """Spelling a weight out starts from the values that it has now."""
    if profile := _profiles().get(form):
        return profile.for_size(size) if size else profile()
    if form not in _SPELLED_OUT or not size:
        return None
    diagonal = np.diag(weight_matrix(weight, size, "The weight")).round(3)
    return diagonal if form == "diagonal" else np.diag(diagonal)


def _profiles() -> dict[str, type[Profile]]:
    return {name.lower(): cls for name, cls in NAMED.items() if issubclass(cls, Profile) and cls.title}
