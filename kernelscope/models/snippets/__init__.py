"""The code behind "Copy as Python": a kernel, its inputs `X`, and their Gram matrix `gram`.

Users' text enters a snippet only through `repr`, and never a comment.
"""

import ast
from typing import TYPE_CHECKING

import kernels
from kernels import Kernel

if TYPE_CHECKING:
    import pandas as pd

_WIDTH = 100
_MODULES = {"inf": "from math import inf", "np": "import numpy as np", "pd": "import pandas as pd"}
_SIGNS = {ast.Add: "+", ast.Mult: "*"}


def snippet(kernel: Kernel | str, *inputs: str, gram: str = "kernel(X)") -> str:
    """`kernel` is a kernel, or the lines that build it. `inputs` are the lines that make `X`."""
    built = kernel if isinstance(kernel, str) else assigned("kernel", repr(kernel))
    body = "\n\n".join(filter(None, [built, "\n".join(filter(None, inputs)), f"gram = {gram}"]))
    return with_imports(body)


def assigned(name: str, expression: str) -> str:
    """The statement `name = expression`, on several lines if it is long."""
    if len(statement := f"{name} = {expression}") <= _WIDTH:
        return statement
    node = ast.parse(expression, mode="eval").body
    if isinstance(node, ast.BinOp) and type(node.op) in _SIGNS:
        return f"{name} = (\n    {_wrapped(node, '    ')}\n)"
    return f"{name} = {_wrapped(node, '', len(name) + 3)}"


def example_call(name: str, **options: float) -> str:
    """The call of `ks.example` that gives some built-in data."""
    return f"ks.example({', '.join([repr(name), *(f'{key}={value!r}' for key, value in options.items())])})"


def table_literal(table: "pd.DataFrame") -> str:
    """A small table with no blanks, spelt out."""
    return _wrapped(ast.parse(f"pd.DataFrame({table.to_dict('list')!r})", mode="eval").body, "    ")


def random_rows(count: int) -> str:
    """The indices that a page draws, when it compares `count` of the items in `X`."""
    return f"np.random.default_rng(0).permutation(len(X))[:{count}]"


def with_imports(body: str) -> str:
    """The code, after the imports of the names that it uses."""
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    others = [line for name, line in _MODULES.items() if name in used]
    own = ["import kernelscope as ks"] if "ks" in used else []
    if names := sorted(used.intersection(kernels.__all__)):
        own.append(f"from kernels import {', '.join(names)}")
    if "Observed" in used:
        own.append("from kernelscope import Observed")
    return "\n\n".join("\n".join(lines) for lines in (others, own, [body]) if lines) + "\n"


def _wrapped(node: ast.expr, indent: str, taken: int = 0) -> str:
    """It goes on from a line that has this indent, and so many more characters `taken`."""
    text, inner = ast.unparse(node), indent + "    "
    if len(indent) + taken + len(text) < _WIDTH:
        return text
    match node:
        case ast.BinOp(left, operator, right) if sign := _SIGNS.get(type(operator)):
            weaker = (ast.Add,) if sign == "*" else ()
            first, second = _operand(left, weaker, indent), _operand(right, (*weaker, type(operator)), indent)
            return f"{first}\n{indent}{sign} {second}"
        case ast.Call(function, arguments, keywords):
            parts = [_wrapped(each, inner) for each in arguments]
            parts += [
                f"{each.arg}={_wrapped(each.value, inner, len(each.arg or '') + 1)}" for each in keywords
            ]
            return ast.unparse(function) + _bracketed("()", parts, indent)
        case ast.Attribute(ast.Call() as call, attribute):
            return f"{_wrapped(call, indent, taken + len(attribute))}.{attribute}"
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            parts = [f"{ast.unparse(key)}: {_wrapped(value, inner, 8)}" for key, value in pairs if key]
            return _bracketed("{}", parts, indent)
        case ast.List(entries):
            return _bracketed("[]", _filled([_wrapped(each, inner) for each in entries], inner), indent)
    return text


def _operand(node: ast.expr, bracketed: tuple[type[ast.operator], ...], indent: str) -> str:
    if isinstance(node, ast.BinOp) and isinstance(node.op, bracketed):
        return f"(\n{indent}    {_wrapped(node, indent + '    ')}\n{indent})"
    return _wrapped(node, indent, 2)


def _bracketed(brackets: str, lines: list[str], indent: str) -> str:
    return brackets[0] + "".join(f"\n{indent}    {line}," for line in lines) + f"\n{indent}{brackets[1]}"


def _filled(entries: list[str], indent: str) -> list[str]:
    """Short entries share a line."""
    lines: list[str] = []
    for entry in entries:
        if lines and len(entry) < _WIDTH / 4 and len(f"{indent}{lines[-1]}, {entry}") < _WIDTH:
            lines[-1] += f", {entry}"
        else:
            lines.append(entry)
    return lines
