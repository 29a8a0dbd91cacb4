"""The rules of the tree: one-way imports, and boundaries that hold."""

import ast
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import kernels
from kernelscope.views import PAGES

ROOT = Path(__file__).parents[1]

# Each part of `kernelscope` imports only from those before it.
LAYERS = (
    *("errors", "formatting", "paths", "palette", "progress", "workspace"),
    *("readers", "results", "video", "models", "datasets", "exhibits", "figures"),
    *("board", "lessons", "views", "hosts", "cli", "interface"),
    *("sklearn_kernel", "embedding", "estimators", "examples", "__main__", "__init__"),
)


@cache
def nodes(folder):
    """Every node of every module under `folder`, with its path."""
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for path in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]


def imports(folder):
    """Each imported name in full, such as `kernels.core.value.declare`."""
    for path, node in nodes(folder):
        if isinstance(node, ast.Import):
            yield from ((path, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which these tests cannot follow"
            yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def layer_of(path):
    return Path(path).parts[1].removesuffix(".py")


def test_the_library_needs_only_numpy_and_scipy():
    allowed = {"kernels", "numpy", "scipy", *sys.stdlib_module_names}
    assert not [(path, name) for path, name in imports("kernels") if name.split(".")[0] not in allowed]


def test_imports_go_one_way():
    for path, name in imports("kernelscope"):
        package, _, rest = name.partition(".")
        if package == "kernelscope":
            assert LAYERS.index(rest.split(".")[0]) <= LAYERS.index(layer_of(path)), (path, name)
        assert package not in ("pickle", "tests", "benchmarks", "pages"), (path, name)
        assert package != "streamlit" or path.startswith("kernelscope/hosts/streamlit/"), (path, name)


def test_the_app_uses_no_private_name_of_the_library():
    for folder in ("kernelscope", "pages"):
        assert not [(path, name) for path, name in imports(folder) if any(map(is_private, name.split(".")))]
    hidden = {
        name
        for _, node in nodes("kernels")
        for name in (getattr(node, field, None) for field in ("name", "attr", "id"))
        if isinstance(name, str) and is_private(name) and name != "_"
    }
    named_tuple_methods = {"_replace", "_asdict", "_fields"}
    for path, node in nodes("kernelscope") + nodes("pages"):
        match node:
            case ast.Attribute(value=ast.Name(id="self" | "cls")):
                pass
            case ast.Attribute(attr=name) | ast.Call(
                ast.Name("getattr" | "hasattr"), [_, ast.Constant(name), *_]
            ):
                assert name not in hidden - named_tuple_methods, f"{path}:{node.lineno} uses {name}"


def test_no_two_classes_share_a_name():
    found = nodes("kernels") + nodes("kernelscope")
    counts = Counter(node.name for _, node in found if isinstance(node, ast.ClassDef))
    assert not [name for name, count in counts.items() if count > 1]


def test_the_board_knows_no_kernel_family():
    public = {name: getattr(kernels, name) for name in kernels.__all__}
    bases = (kernels.Kernel, kernels.Profile)
    families = {name for name, each in public.items() if isinstance(each, type) and issubclass(each, bases)}
    families -= {base.__name__ for base in bases}
    for path, name in imports("kernelscope/board"):
        package, second, *_ = f"{name}.".split(".")
        if package == "kernels":
            assert second == "core" or second in public.keys() - families, (path, name)


def test_views_arrange_and_leave_drawing_and_mathematics_to_others():
    elsewhere = ("scipy", "sklearn", "networkx", "plotly", "av", "hashlib", "zipfile", "io")
    parts = {
        node.name
        for path, node in nodes("kernelscope/figures")
        if path.endswith("/parts.py") and isinstance(node, ast.FunctionDef)
    }
    for path, name in imports("kernelscope/views"):
        assert name.split(".")[0] not in elsewhere, (path, name)
        if name.startswith("kernelscope.figures."):
            assert name.split(".")[-1] not in parts - {"color"}, (path, name)
    for path, node in nodes("kernelscope/views"):
        if isinstance(node, ast.Attribute):
            assert node.attr != "linalg", f"{path}:{node.lineno}"
            on_self = isinstance(node.value, ast.Name) and node.value.id == "self"
            assert on_self or not is_private(node.attr) or node.attr == "_replace", f"{path}:{node.lineno}"


def test_every_page_has_its_script():
    assert {path.stem for path in (ROOT / "pages").glob("*.py")} == set(PAGES)
