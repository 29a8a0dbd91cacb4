"""The Bench's exported script, run on the original files, gives the page's predictions."""

import numpy as np
import pytest

from tests.support.bench import bench, flowers, predictions, reviews, rings_and_chains, waves
from tests.support.footage import scene, write

SEMICOLONS = "skip this line\n" + flowers(blank={2, 7}).replace(",", ";").replace(".", ",")
CASES = {
    "table": ({"it's.csv": SEMICOLONS}, {"header": "2", "type.id": "text"}),
    "table by group": ({"f.csv": flowers()}, {"holdout": "group", "learner": "gp"}),
    "table in time": ({"f.csv": flowers()}, {"holdout": "last", "y": "mass", "log": "1"}),
    "table and a second": ({"train.csv": flowers(), "test.csv": flowers(9, 1, blank={3})}, {}),
    "an option for a column that the second lacks": (
        {"train.csv": flowers(), "test.csv": flowers(9, 1).replace("id,", "index,", 1)},
        {"type.id": "text"},
    ),
    "fractional classes": (
        {"f.csv": flowers().replace("aster", "0.5").replace("=iris", "1.5").replace("rose", "2.5")},
        {"y": "species", "task": "classes"},
    ),
    "series": ({"a_TRAIN.ts": waves(), "a_TEST.ts": waves(8, 1)}, {}),
    "series to numbers": ({"w.ts": waves(numeric=True)}, {}),
    "graphs": (rings_and_chains(), {"learner": "ridge"}),
    "texts": ({"r.csv": reviews()}, {"holdout": "last"}),
    "clips": (None, {"holdout": "group"}),
}


def discs(folder):
    """Two motions, each by four actors."""
    names = {
        f"videos/{motion}/actor{look}_{motion}.mp4": (motion, look)
        for motion in ("bounce", "sway")
        for look in range(4)
    }
    return {
        name: write(folder / name, scene(*shown, seconds=1)).read_bytes() for name, shown in names.items()
    }


@pytest.mark.parametrize("case", CASES)
def test_the_script_gives_the_pages_predictions(case, tmp_path, monkeypatch, capsys):
    files, edits = CASES[case]
    tab = bench(files := files or discs(tmp_path))
    for key, text in edits.items():
        tab.edit(key, text)
    tab.act("test") if "learner" in edits else tab.edit("budget", 10).act("find")
    rows = predictions(tab)
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    monkeypatch.chdir(tmp_path)
    exec(tab.download("script").decode(), made := {})  # noqa: S102

    order = np.r_[np.flatnonzero(~made["train"] & ~made["test"]), np.flatnonzero(made["test"])]
    ours, model = made["predicted"][order].tolist(), made["model"]
    assert len(ours) == len(rows) > 1
    if hasattr(model, "classes_"):
        assert ours == [row["predicted"].lstrip("'") for row in rows]
        chances = [[float(row[f"p({name})"]) for name in model.classes_] for row in rows]
        if edits.get("holdout") != "last":  # there the page's calibration has folds in time
            assert model.predict_proba(made["X"].iloc[order]) == pytest.approx(np.array(chances), abs=1e-4)
    else:
        assert ours == pytest.approx([float(row["predicted"]) for row in rows])
    printed, shown = float(capsys.readouterr().out.split()[2]), tab.facts["test"].split()[0].replace(",", "")
    assert printed == pytest.approx(float(shown[:-1]) / 100 if "%" in shown else float(shown), rel=0.01)
