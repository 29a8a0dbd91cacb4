"""Every public name explains itself: a formula, its parameters, an example that runs, and real types."""

import ast
import doctest
import inspect
import re
from itertools import pairwise

import pytest

import kernels
from kernels import Envelope, Kernel, Profile
from kernels.core.names import is_built_in
from kernels.vectors import points

PUBLIC = {name: getattr(kernels, name) for name in kernels.__all__}
CLASSES = {name: cls for name, cls in PUBLIC.items() if isinstance(cls, type)}
RESULTS = {"Optimum", "Parameter", "Prediction"}  # the library makes these, so they list attributes
# An array of any dtype is a real type. NumPy 2.5 prints it by its alias, and older versions in full.
ANY_ARRAY = re.compile(r"(NDArray|dtype|tuple)\[(typing\.)?Any(, \.\.\.)?\]")


def docstring(name):
    """A name's own docstring. That of a constant is the string after its assignment."""
    if callable(PUBLIC[name]):
        return inspect.cleandoc(PUBLIC[name].__doc__ or "")
    for first, second in pairwise(ast.parse(inspect.getsource(points)).body):
        if isinstance(first, ast.Assign) and first.targets[0].id == name and isinstance(second, ast.Expr):
            return inspect.cleandoc(second.value.value)
    return ""


def listed(text, section):
    """The names that a section describes, each of which must have an indented description."""
    found = re.search(rf"^{section}\n-+\n(.*?)(\n\n|\Z)", text, re.MULTILINE | re.DOTALL)
    heads = re.findall(r"^(\w[\w, ]*?)(?: : .*)?\n    \S", found[1], re.MULTILINE) if found else []
    return [name for head in heads for name in head.split(", ")]


def public_members(cls):
    """The functions behind the public methods and properties that a class has from this library."""
    for base in filter(is_built_in, cls.__mro__):
        for name, member in vars(base).items():
            for wrapped in ("__func__", "fget", "func"):
                member = getattr(member, wrapped, member)
            if inspect.isfunction(member) and (not name.startswith("_") or name in ("__init__", "__call__")):
                yield name, member


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name):
    text = docstring(name)
    assert "\nExamples\n--------\n" in text
    test = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, name, None, 0)
    assert any(example.want for example in test.examples)
    assert not doctest.DocTestRunner().run(test).failed


@pytest.mark.parametrize(
    "name", [name for name in PUBLIC if callable(PUBLIC[name]) and name != "KernelError"]
)
def test_the_parameters_are_listed(name):
    section = "Attributes" if name in RESULTS else "Parameters"
    assert sorted(listed(docstring(name), section)) == sorted(inspect.signature(PUBLIC[name]).parameters)


@pytest.mark.parametrize(
    "name", [name for name, cls in CLASSES.items() if issubclass(cls, Kernel | Profile | Envelope)]
)
def test_the_formula_comes_first(name):
    assert re.match(r"(k|K|f|wₜ)(\([^)]*\))? = ", docstring(name))


@pytest.mark.parametrize("name", CLASSES)
def test_every_method_has_a_docstring(name):
    members = list(public_members(CLASSES[name]))
    explained = {member for member, function in members if function.__doc__} | {"__init__", "kind"}
    assert not {member for member, _ in members} - explained


@pytest.mark.parametrize("name", [name for name in PUBLIC if callable(PUBLIC[name]) and name not in RESULTS])
def test_no_input_is_typed_any(name):
    functions = public_members(CLASSES[name]) if name in CLASSES else [(name, PUBLIC[name])]
    for member, function in functions:
        for parameter in inspect.signature(function).parameters.values():
            if parameter.name not in ("self", "cls"):
                assert parameter.annotation is not parameter.empty, (member, parameter.name)
                written = ANY_ARRAY.sub("", str(parameter.annotation))
                assert not re.search(r"\bAny\b", written), (member, parameter.name)
