"""The notebooks in examples/ run in a Jupyter kernel, away from the checkout, and show what they claim."""

import ast

import nbformat
import pytest
from nbclient import NotebookClient

import kernels
import kernelscope
from tests.support.browser import ROOT
from tests.support.jupyter import KERNEL, jupyter_environment

NOTEBOOKS = sorted((ROOT / "examples").glob("*.ipynb"))
# What must hold at the end of each.
CLAIMS = {
    "own-kernel": """
assert abs(board.kernel.period - 2) < 0.1
assert Spectrum(kernel(x)).is_psd and not Spectrum(kernel(grid)).is_psd
""",
    "series-and-molecules": "assert series_accuracy > 0.85 and molecule_accuracy > 0.85",
    "video": """
from sklearn.metrics import adjusted_rand_score
scene = np.array([(float(time[:-1]) + 0.75) // 8 for time in times])
assert ks.embed(found.gram, "precomputed", scene).scores.nearest_neighbour > 0.85
assert adjusted_rand_score(scene, by_dynamics.clusters) > 0.7
""",
}
# Under .ci/newest these are the wheel's files, as tests/browser/test_installed.py checks.
SAME_COPY = f"""
import kernels, kernelscope, os, sys
for module, file in ((kernels, {kernels.__file__!r}), (kernelscope, {kernelscope.__file__!r})):
    assert os.path.samefile(module.__file__, file), module
assert "streamlit" not in sys.modules
"""

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@each_notebook
def test_it_runs(path, tmp_path, monkeypatch):
    for name, value in jupyter_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    notebook = nbformat.read(path, 4)
    notebook.cells += [nbformat.v4.new_code_cell(source) for source in (CLAIMS[path.stem], SAME_COPY)]
    NotebookClient(
        notebook, kernel_name=KERNEL, timeout=600, resources={"metadata": {"path": tmp_path}}
    ).execute()
    shown = {
        kind for cell in notebook.cells for each in cell.get("outputs", ()) for kind in each.get("data", ())
    }
    assert "application/vnd.plotly.v1+json" in shown


@each_notebook
def test_it_is_stored_without_outputs_and_uses_public_names_alone(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert "widgets" not in notebook.metadata
    assert not [cell for cell in cells if cell.outputs or cell.execution_count]
    for node in ast.walk(ast.parse("\n".join(cell.source for cell in cells))):
        match node:
            case ast.ImportFrom(module=module, names=names) if module.startswith("kernel"):
                assert module == "kernels" and {each.name for each in names} <= set(kernels.__all__)
            case ast.Attribute(value=ast.Name(id="ks"), attr=name):
                assert name in kernelscope.__all__
            case ast.Attribute(attr=name):
                assert not name.startswith("_")


def test_each_has_its_claims():
    assert {path.stem for path in NOTEBOOKS} == set(CLAIMS)
