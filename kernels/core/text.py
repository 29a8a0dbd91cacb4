"""Read a kernel from the expression that `repr` prints. The text is walked as a syntax tree, never run."""

import ast
import dataclasses
import difflib
import math
import operator
import re
import threading
from collections.abc import Callable
from typing import Any

from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Kernel
from kernels.core.names import NAMED, lookup
from kernels.core.value import Value

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 100

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_CONSTANTS = {"inf": math.inf, "pi": math.pi}
_SIGNS = str.maketrans({"×": "*", "·": "*", "−": "-", "∞": "inf", "‘": "'", "’": "'"})
_EXAMPLE = "such as RBF(length_scale=0.5) + 2 * Linear()"
_PARSING = threading.Lock()  # Python 3.11.7's parser can fail when two threads are in it


def parse(text: str) -> Kernel:
    """The kernel that `text` describes, so that `parse(repr(k)) == k`. The text is never run as code.

    A name means the built-in class, or else the latest class that was defined under it.

    Parameters
    ----------
    text : str
        Kernels, numbers and lists, joined by +, * and **.

    Examples
    --------
    >>> from kernels import parse
    >>> parse("2 * RBF(0.5) + Linear()")
    2 * RBF(length_scale=0.5) + Linear()
    """
    if not isinstance(text, str) or not text.strip():
        raise KernelError(f"Expected an expression {_EXAMPLE}, got {brief(text)}.")
    if len(text) > MAX_CHARACTERS:
        raise KernelError(f"The expression is longer than {MAX_CHARACTERS:,} characters. Shorten it.")
    if re.search(r"\bfrom_function\s*\(", text):
        raise KernelError(
            "A kernel made by from_function holds Python code, so it is never built from text or a link. "
            "Make it in Python, and pass the kernel itself."
        )
    try:
        with _PARSING:
            tree = ast.parse(" ".join(text.translate(_SIGNS).split()), mode="eval")
    except SyntaxError as error:
        where = f" at character {error.offset}" if error.offset else ""
        raise KernelError(f"Cannot read the expression{where}: {error.msg}. Write one {_EXAMPLE}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise KernelError(f"Cannot read the expression. Write a simpler one, {_EXAMPLE}.") from None
    kernel = _evaluate(tree.body, MAX_DEPTH)
    if not isinstance(kernel, Kernel):
        raise KernelError(f"{brief(text)} is not a kernel. Write an expression {_EXAMPLE}.")
    return kernel


def _evaluate(node: ast.expr, depth: int) -> Any:
    if depth == 0:
        raise KernelError(f"The expression nests or chains more than {MAX_DEPTH} operations. Simplify it.")
    depth -= 1
    match node:
        case ast.Constant(value=None | bool() | int() | float() | str() as value):
            return value
        case ast.Name(id=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.Name(id=name):
            raise KernelError(f"{name} needs brackets after it: write {_named(name).__name__}().")
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_evaluate(item, depth) for item in items]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            factor = -1 if isinstance(sign, ast.USub) else 1
            return _apply(operator.mul, factor, _evaluate(operand, depth))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _apply(_OPERATORS[type(op)], _evaluate(left, depth), _evaluate(right, depth))
        case ast.BinOp(op=ast.BitXor()):
            raise KernelError("Write a power with **, as in Linear() ** 2.")
        case ast.Call(func=function, args=args, keywords=keywords) if name := _dotted_name(function):
            named = [(str(keyword.arg), _evaluate(keyword.value, depth)) for keyword in keywords]
            return _build(_named(name), [_evaluate(arg, depth) for arg in args], named)
    raise KernelError(
        f"Cannot use what stands at character {node.col_offset + 1}. An expression holds kernels, numbers "
        f"and lists joined by +, * and **, {_EXAMPLE}."
    )


def _dotted_name(node: ast.expr) -> str:
    """The text of `Name` or `module.Name`; empty for any other expression."""
    parts: list[str] = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def _apply(operation: Callable[[Any, Any], Any], *operands: Any) -> Any:
    for operand in operands:
        if isinstance(operand, bool) or not isinstance(operand, Kernel | int | float):
            raise KernelError(f"Only kernels and numbers can be joined by an operator, got {brief(operand)}.")
    try:
        # Floats overflow at once, where a tower of whole powers would run for ever.
        return operation(*(float(x) if isinstance(x, int) else x for x in operands))
    except (OverflowError, ZeroDivisionError):
        raise KernelError("The expression divides by zero or overflows. Check its numbers.") from None


def _named(name: str) -> type[Value]:
    if found := lookup(name):
        return found
    folded = {known.lower(): known for known in NAMED}
    close = difflib.get_close_matches(name.lower(), folded, n=1)
    hint = f"Did you mean {folded[close[0]]}?" if close else f"The names are: {', '.join(sorted(NAMED))}."
    raise KernelError(f"There is no kernel or closure rule named {brief(name)}. {hint}")


def _build(cls: type[Value], positional: list[Any], named: list[tuple[str, Any]]) -> Value:
    names = list(cls.declarations())
    takes = f"It takes: {', '.join(names) or 'nothing'}."
    if len(positional) > len(names):
        raise KernelError(f"{cls.__name__} got {len(positional)} values, too many. {takes}")
    given = dict(zip(names, positional, strict=False))
    for name, value in named:
        if name not in names:
            raise KernelError(f"{cls.__name__} has no parameter {name!r}. {takes}")
        if name in given:
            raise KernelError(f"{cls.__name__} got {name} twice. Give it once.")
        given[name] = value
    for field in dataclasses.fields(cls):
        if field.default is dataclasses.MISSING and field.name not in given:
            raise KernelError(f"{cls.__name__} needs a value for {field.name}. {takes}")
    return cls(**given)
