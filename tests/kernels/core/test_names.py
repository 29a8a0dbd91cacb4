"""`parse(repr(k))` finds the class of k, whatever has been defined under the same name."""

import pytest

import kernels
from kernels import RBF, KernelError, Modulated, TraceKernel, parse

# The base class, a body with a place for a number, and how a value becomes part of a kernel.
KINDS = {
    "kernel": (
        "Radial",
        "def profile(self, squares): return 1 / (1 + {} * squares)",
        lambda k: 2 * k + RBF(),
    ),
    "profile": ("Profile", "def evaluate(self, steps): return steps + {}", lambda S: TraceKernel(S=S)),
    "envelope": ("Envelope", "def evaluate(self, x): return x[:, 0] + {}", lambda f: Modulated(RBF(), f)),
}


def define(name, kind="kernel", number=1, module="__main__"):
    """Run a class statement, as a notebook's cell does, and return a kernel that uses the class."""
    base, body, use = KINDS[kind]
    cell = {"__name__": module, base: getattr(kernels, base)}
    exec(f"class {name}({base}):\n    {body.format(number)}", cell)  # noqa: S102
    return use(cell[name]())


@pytest.mark.parametrize("kind", KINDS)
def test_a_redefined_class_replaces_the_old_one(kind):
    old, new = define("Mine", kind, 1), define("Mine", kind, 2)
    assert "Mine()" in repr(new) and "." not in repr(new)
    assert parse(repr(new)) == new != old


@pytest.mark.parametrize(
    ("name", "kind", "built_in"),
    [
        ("RBF", "kernel", "RBF()"),
        ("Discount", "profile", "TraceKernel(S=Discount())"),
        ("Bump", "envelope", "Modulated(RBF(), Bump())"),
        ("Window", "kernel", "TraceKernel(S=Window())"),
        ("Matérn", "kernel", "Matérn()"),
        ("exp", "kernel", "exp(RBF())"),
    ],
)
def test_a_class_named_like_a_built_in_is_written_with_its_module(name, kind, built_in):
    before = parse(built_in)
    for number in (1, 2):
        own = define(name, kind, number)
        assert f"__main__.{name}()" in repr(own)
        assert parse(repr(own)) == own
        assert parse(built_in) == parse(repr(before)) == before


@pytest.mark.parametrize("module", ["lab.shapes", "01 notes", "<run_path>", "lambda", "kernels_of_mine"])
def test_two_modules_may_use_one_name(module):
    first, second = define("Mine", module=module), define("Mine")
    assert parse("2 * Mine() + RBF()") == second
    assert parse(repr(first)) == first
    again = define("Mine", module=module)
    assert parse("2 * Mine() + RBF()") == again
    assert [parse(repr(kernel)) for kernel in (second, again)] == [second, again]


@pytest.mark.parametrize("text", ["np.exp(RBF())", "kernels.core.parse('RBF()')", "RBF.example()"])
def test_a_dotted_name_is_only_ever_looked_up(text):
    with pytest.raises(KernelError, match="no kernel or closure rule named"):
        parse(text)
