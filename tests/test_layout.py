"""The rules of the tree: one-way imports, and a public surface that changes only on purpose."""

import ast
import sys
from pathlib import Path

from kernelscope.views import PAGES

ROOT = Path(__file__).parents[1]


def imports(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module]
                    if isinstance(node, ast.ImportFrom)
                    else [alias.name for alias in node.names]
                )
                yield from ((path.relative_to(ROOT).as_posix(), name) for name in names)


def test_the_library_needs_only_numpy_and_scipy():
    allowed = {"kernels", "numpy", "scipy", *sys.stdlib_module_names}
    assert not [(path, name) for path, name in imports("kernels") if name.split(".")[0] not in allowed]


def test_inner_layers_do_not_import_outer_ones():
    users = {
        "streamlit": ("hosts",),
        "kernelscope.hosts": ("hosts",),
        "kernelscope.views": ("views", "hosts"),
        "kernelscope.board": ("board", "lessons", "views", "hosts"),
        "kernelscope.cli": ("cli", "__main__.py"),
        "pickle": (),
        "tests": (),
    }
    for path, name in imports("kernelscope"):
        for module, folders in users.items():
            assert not f"{name}.".startswith(f"{module}.") or path.split("/")[1] in folders, (path, name)


def test_every_page_has_its_script():
    assert {path.stem for path in (ROOT / "pages").glob("*.py")} == set(PAGES)
