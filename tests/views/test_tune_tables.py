"""Text inputs, a log target and a forecast, on the page and in its exported script."""

import runpy

import numpy as np
import pandas as pd
import pytest

from tests.support.boards import control
from tests.support.tune import TABS, Page, csv_text

rng = np.random.default_rng(0)
SITE = np.tile(["north", "it's <b>", "NA"], 16)
MONTHS = pd.date_range("2021-01-31", periods=16, freq="ME").repeat(3)
SALES = (np.tile([100, 300, 40], 16) * 1.1 ** np.arange(16).repeat(3) * rng.lognormal(0, 0.02, 48)).round(1)
SHOPS = csv_text(month=MONTHS, site=SITE, sales=SALES)
SIZE, NOISE = rng.uniform(1000, 1010, 48).round(2), rng.standard_normal(48)
PARTS = csv_text(
    name=[f"part {chr(65 + i // 9)}{chr(97 + i % 9)}" for i in range(48)],
    site=SITE,
    size=SIZE,
    age=np.where(np.arange(48) == 5, np.nan, rng.integers(9, size=48)),
    kind=rng.choice(["p", "q"], 48),
    y=np.where(np.arange(48) == 7, np.nan, (SIZE - 990 + 20 * (SITE == "north") + 0.2 * NOISE).round(2)),
)
LEVELS = "Levels\nday;level\n" + "".join(f"0{i + 1}/03/2024;{i % 4 + i},5\n" for i in range(9))


def test_categories_are_inputs_and_names_are_not():
    page = Page().upload(PARTS).edit(model="smooth", restarts="0").act("optimise")
    sliders = [each.label for each in page.board.controls if each.key.startswith("kernel:")]
    assert sliders == ["size", "age", "variance", "site", "kind", "variance"]
    size, age, site, kind = page.board.panels["relevance"].figure["data"][0]["x"]
    assert max(age, kind) < min(size, site) / 5 and page.fact("loo_error") < 0.4
    ticks = page.edit(along="3").board.panels["posterior"].figure["layout"]["xaxis"]["ticktext"]
    assert ticks == ["(blank)", "it's &lt;b&gt;", "north"]
    assert np.diff(page.trace("mean")["y"][::3]) == pytest.approx([0, 20], abs=0.5)
    for tab in TABS:
        assert not page.edit(view=tab).board.notices
    assert "takes text inputs for numbers" in page.edit(view="fit", kernel="RBF(9) + WhiteNoise()").said


def test_an_offset_that_the_data_do_not_call_for_is_not_relevant():
    page = Page().upload(csv_text(x=SIZE, site=SITE, y=np.sin(SIZE)))
    kernel = "OnColumns(RBF(2), [0]) + OnColumns(CategoryKernel(9, 1e-6), [1]) + WhiteNoise(0.01)"
    x, site = page.edit(kernel=kernel).board.panels["relevance"].figure["data"][0]["x"]
    assert (x, site) == pytest.approx((np.ptp(SIZE) / 2, 0), abs=0.01)


def test_a_kernel_that_was_saved_for_the_numbers_alone_keeps_to_them():
    page = Page().upload(PARTS)
    new = page.edit(restarts="0").act("optimise").board.link
    old = {"data": new["data"], "kernel": "RBF([3, 20]) + WhiteNoise()"}
    for link, inputs in ((old, 2), (new, 4), ({"data": new["data"]}, 4)):
        assert not page.send(link=link).board.notices
        assert len(control(page.board, "along").options) == inputs
        assert len(control(page.send(link=page.board.link).board, "along").options) == inputs


def test_several_series_are_each_forecast_on_a_log_scale_in_their_own_units():
    page = Page().upload(SHOPS).edit(log="1", ahead="2", restarts="0").act("optimise")
    future = page.predictions().query("role == 'forecast'")
    assert future.month.tolist() == ["2022-05-31", "2022-06-30"] * 3
    truth = np.outer([40, 300, 100], 1.1 ** np.array([16, 17])).ravel()
    np.testing.assert_allclose(future["mean"], truth, rtol=0.06)
    assert (future.low_95_with_noise < truth).all() and (truth < future.high_95_with_noise).all()
    assert page.edit(**{"at.2": "2"}).trace("forecast")["y"] == pytest.approx(future["mean"][4:].tolist())
    assert 2 < page.fact("loo_error") < 20


def test_a_log_target_is_refused_with_its_cause():
    page = Page(log="1")
    assert "needs values above 0" in page.said and "log" not in [each.key for each in page.board.controls]


def run_script(page, folder, monkeypatch):
    """Check the script against the page."""
    monkeypatch.chdir(folder)
    expected = page.predictions().query("role != 'curve'")
    error = page.fact("held_out_error") if "held_out_error" in page.board.facts else None
    (file,) = page.edit(view="export").act("save_script").board.files
    (folder / file.name).write_bytes(file.content)
    found = runpy.run_path(file.name)
    for column in ("mean", "low_95_with_noise", "high_95_with_noise"):
        ours, theirs = (each.sort_values(["role", column]) for each in (expected, found["predictions"]))
        assert ours.role.tolist() == theirs.role.tolist()
        np.testing.assert_allclose(theirs[column], ours[column], rtol=1e-6, atol=1e-8)
    if "by_hand" in expected:
        assert theirs.by_hand.fillna("").tolist() == ours.by_hand.fillna("").tolist()
    assert error is None or np.sqrt(np.mean(found["misses"] ** 2)) == pytest.approx(error, rel=0.01)


@pytest.mark.parametrize(
    ("text", "edits"),
    [
        (SHOPS, {"log": "1", "ahead": "14", "holdout": "last"}),
        (SHOPS, {"holdout": "group", "group": "site", "share": "50"}),
        (
            SHOPS.replace(",north", "T09:30+02:00,north").replace(",NA", "T09:30+02:00,NA"),
            {"holdout": "last"},
        ),
        (PARTS, {"holdout": "random"}),
        ("site,y\nx,1\nNA,2\n", {"holdout": "group", "y": "row number"}),
        (PARTS, {"holdout": "group", "group": "age", "kernel": "Matern(0.5, 9)", "log": "1"}),
        (LEVELS, {"date_order": "mdy", "ahead": "3", "holdout": "last", "time": "(row order)"}),
        (LEVELS, {"edits": "1~8_7.5_3~-1_2.25_4~-2_9_9", "holdout": "random"}),
        (
            csv_text(y=np.arange(1100) % 50),
            {"rows": "500", "model": "rough", "ahead": "2", "holdout": "last"},
        ),
        (csv_text(x=np.arange(5100), y=np.sqrt(np.arange(5100))), {"model": "smooth", "edits": "3_3.5_9"}),
    ],
    ids=["log", "groups", "zone", "random", "blank group", "no noise", "options", "edits", "sample", "large"],
)
def test_the_script_goes_from_the_file_to_the_pages_predictions(text, edits, tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text(text)
    page = Page().upload(text)
    page.send(link=page.board.link | edits)
    assert not page.board.notices
    run_script(page, tmp_path, monkeypatch)


def test_the_script_leaves_out_a_choice_that_the_page_passed_over(tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text(LEVELS)
    page = Page().upload(LEVELS)
    run_script(page.send(link=page.board.link | {"date_order": "none of them"}), tmp_path, monkeypatch)


def test_the_script_reads_a_second_file(tmp_path, monkeypatch):
    test = csv_text(site=["south", "north", "north"], sales=[50, 480, None], month=["2022-05-31"] * 3)
    for name, text in (("mine.csv", SHOPS), ("test.csv", test)):
        (tmp_path / name).write_text(text)
    page = Page().upload(SHOPS).edit(holdout="file", ahead="1").upload(test, "test_table", "test.csv")
    assert "2 held out: from test.csv" in page.said
    run_script(page, tmp_path, monkeypatch)


@pytest.mark.parametrize("link", [{"edits": "-1_5_2"}, {"data": "sunspots", "ahead": "5"}])
def test_the_script_of_an_example_reads_its_table(link, tmp_path, monkeypatch):
    page = Page(**link)
    (file,) = page.edit(view="export").act("example").board.files
    (tmp_path / file.name).write_bytes(file.content)
    run_script(page.edit(view="fit"), tmp_path, monkeypatch)


def test_penguins_as_published(test_data):
    page = Page().upload((test_data / "tables" / "penguins.csv").read_text()).act("optimise")
    assert control(page.board, "y").value == "body_mass_g" and page.fact("loo_error") <= 290


def test_an_input_is_relevant_by_whichever_part_uses_it():
    page = Page().upload(csv_text(x=SIZE, site=SITE, y=np.sin(SIZE)))
    levels = "OnColumns(RBF(1e4), [0]) * OnColumns(CategoryKernel(0.5), [1])"
    kernel = f"{levels} + OnColumns(RBF(2), [0]) + WhiteNoise()"
    x, site = page.edit(kernel=kernel).board.panels["relevance"].figure["data"][0]["x"]
    assert (x, site) == pytest.approx((np.ptp(SIZE) / 2, 1), abs=0.01)


def test_the_last_value_is_that_of_each_series():
    page = Page().upload(SHOPS).edit(holdout="last", share="25")
    error = np.sqrt(np.mean((SALES[36:] - np.tile(SALES[33:36], 4)) ** 2))
    assert f"the last value: {error:.0f})" in str(page.board.panels["errors"].figure["data"][2]["name"])


VISITS = pd.DataFrame(
    {
        "day": pd.Timestamp("2022-01-01")
        + pd.to_timedelta(np.random.default_rng(1).integers(700, size=48), "D"),
        "size": SIZE,
        "site": SITE,
        "y": (SIZE + 20 * (SITE == "north") + 0.2 * NOISE).round(2),
    }
)


def test_dated_cases_in_no_order_are_no_record_in_time():
    page = Page().upload(VISITS.to_csv(index=False)).edit(restarts="0").act("optimise")
    assert page.fact("loo_error") < 1
    saved = Page().upload(VISITS.to_csv(index=False))
    saved.send(link={"data": saved.board.link["data"], "kernel": "RBF(9) + WhiteNoise()"})
    assert "relevance" not in saved.board.panels, "older work keeps to the time alone"


def test_a_fit_that_does_no_better_than_the_mean_says_so():
    page = Page().upload(VISITS.sort_values("day").to_csv(index=False)).edit(restarts="0").act("optimise")
    assert "“More inputs”" in str(page.board.panels["errors"].caption)
    assert "mean" not in str(Page().upload(SHOPS).board.panels["errors"].caption)
