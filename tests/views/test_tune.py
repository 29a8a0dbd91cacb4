import csv
import io

import numpy as np
import pytest

from kernels import GaussianProcess, parse
from kernelscope.board import render
from kernelscope.views.tune import view
from tests.support.boards import control
from tests.support.tune import TABS, Page


def table(x, y, header="x,y"):
    return "\n".join([header, *(f"{a},{b}" for a, b in zip(x, y, strict=True))])


def test_points_are_added_moved_and_removed_and_the_link_keeps_them():
    page = Page().act("posterior", "click", 5, 2).act("posterior", "move", 5.5, 1.5, key=-1)
    page.act("posterior", "remove", key=0)
    assert (page.dots["x"][0], page.dots["x"][-1], page.dots["y"][-1]) == (0.9, 5.5, 1.5)
    assert Page(**page.board.link).board.facts == page.board.facts
    assert page.act("restore").board.link == {}


def test_the_last_point_stays():
    page = Page().upload("x,y\n1,2").edit(editing="1").act("posterior", "remove", key=0)
    assert page.fact("rows") == 1 and "not made" in page.said


def test_optimise_moves_the_sliders_but_not_a_held_one():
    page = Page().edit(**{"kernel:parts.0.length_scale": "40"})
    before = page.fact("log_likelihood")
    assert page.act("optimise").fact("log_likelihood") > before + 5
    assert page.kernel.parts[0].length_scale < 2 and "rose from" in page.said
    page.edit(**{"hold.parts.1.variance": "1", "kernel:parts.1.variance": "0.3"}).act("optimise")
    assert page.kernel.parts[1].variance == 0.3


def test_a_parameter_on_a_bound_is_named():
    x = np.arange(12)
    assert (
        "“noise: variance” ended on the lower bound"
        in Page().upload(table(x, np.sin(x / 3))).act("optimise").said
    )


def test_optimise_finds_the_useless_input():
    page = Page(data="loaves").act("optimise")
    spans = page.board.panels["relevance"]["figure"]["data"][0]["x"]
    assert spans[2] < spans[:2].min() / 5
    assert page.fact("held_out_error") < 0.3


def test_a_click_on_the_map_sets_two_parameters_and_the_map_shows_their_likelihood():
    page = Page(view="map")
    surface = page.board.panels["map"]["figure"]["data"][0]
    page.act("map", "click", surface["x"][9], surface["y"][20])
    assert page.kernel.parts[0].length_scale == pytest.approx(surface["x"][9], rel=1e-4)
    assert page.fact("log_likelihood") == pytest.approx(surface["customdata"][20, 9], rel=1e-3)


def test_one_click_forecasts_a_weekly_series_with_dates():
    days = np.arange(84)
    dates = (np.datetime64("2024-01-01") + days).astype(str)
    truth = 1000 + 2 * days + 60 * (days % 7 > 4)
    sales = [*(truth + 3 * np.random.default_rng(0).standard_normal(84))[:77].round(1), *[""] * 7]
    page = Page().upload(table(dates, sales, "day,=sales"))
    assert "To predict: 7 rows" in page.said and "Dropped" not in page.said
    (file,) = page.act("optimise").edit(view="export").act("predictions").board.files
    rows = list(csv.DictReader(io.StringIO(file["content"].decode())))
    forecast = [row for row in rows if row["role"] == "no value"]
    assert [row["day"] for row in forecast] == dates[77:].tolist() and "'=sales" in rows[0]
    np.testing.assert_allclose([float(row["mean"]) for row in forecast], truth[77:], atol=6)

    (file,) = page.act("training").board.files
    x, y = np.loadtxt(io.BytesIO(file["content"]), delimiter=",", skiprows=1).T
    again = GaussianProcess(page.kernel, x, y, y.mean()).predict([77]).mean
    assert again == pytest.approx(float(forecast[0]["mean"]))
    moment = np.datetime64("2024-02-01", "ms")
    assert (
        page.edit(view="fit", editing="1").act("posterior", "click", moment.astype(float), 1000).dots["x"][-1]
        == moment
    )


def test_a_doubt_opens_the_sheet_until_it_is_closed_and_the_answer_is_in_the_link():
    page = Page().upload("date;y\n01/02/2024;1,5\n01/03/2024;2,5\n")
    assert "may mean 2024-01-02" in page.said and list(page.board.panels)[:2] == ["import", "posterior"]
    page.edit(date_order="mdy")
    assert page.dots["x"][1] == np.datetime64("2024-01-03") and page.dots["y"].tolist() == [1.5, 2.5]
    assert "import" in page.board.panels and "may mean" not in page.said
    assert "import" not in page.act("import", "click").board.panels and page.board.link["date_order"] == "mdy"
    assert "date_order" not in page.edit(date_order="auto").board.link


def test_the_sheet_stays_shut_for_a_clean_file_and_its_roles_choose_the_columns():
    page = Page().upload("a,b,c,site\n1,5,2,p\n2,3,7,q\n4,9,1,p\n")
    assert "import" not in page.board.panels
    page.act("import:open").edit(**{"role.a": "target"}).edit(**{"role.c": "input"}).edit(
        **{"role.b": "unused"}
    )
    (shown,) = page.board.panels["import"].tables
    assert [column.role.value for column in shown.columns] == ["target", "unused", "input", "unused"]
    assert (page.dots["x"].tolist(), page.dots["y"].tolist()) == ([2, 7, 1], [1, 2, 4])
    assert "another column as an input" in page.edit(**{"role.c": "unused"}).said


def test_a_guess_that_differs_between_columns_is_not_shown_as_the_first_one():
    page = Page().upload("x,y\n1,5\n2,-99.99\n3,6\n4,7\n5,9\n9999,8\n6,99\n")
    (menu,) = [line.menu for line in page.board.panels["import"].notes if line.menu]
    assert menu.options[0].label == "Differs (auto)"
    assert page.edit(missing="99").dots["y"].tolist() == [5, -99.99, 6, 7, 9, 8]


def test_a_file_that_an_option_can_mend_is_held():
    page = Page().upload("x,y\n1,2\n3,4,5\n6,7\n")
    assert list(page.board.panels) == ["import"] and "Line 3 has 3 cells" in page.said
    assert page.edit(uneven="drop").fact("rows") == 2


def test_the_notes_go_into_the_exports():
    page = Page().upload('Title\nx,y\n1,2\n2,"a\nimport os"\n3,5\n4,4\n').edit(view="export")
    (file,) = page.act("predictions").board.files
    assert "Skipped 1 line" in next(csv.DictReader(io.StringIO(file["content"].decode())))["notes"]
    for panel in ("code", "sklearn"):
        source = page.board.panels[panel].source
        assert "# Dropped 1 of 4 rows" in source and "\nimport os" not in source


def test_saved_work_that_names_a_column_of_an_unturned_table_keeps_it():
    page = Page().upload("Year,Q1,Q2,Q3,Q4\n2020,1,2,3,4\n2021,2,3,4,7\n")
    assert page.fact("rows") == 8
    page.send(link={**page.board.link, "y": "Q4"})
    assert page.dots["y"].tolist() == [4, 7]


def test_a_bad_file_loses_nothing():
    page = Page().upload("x,y\n1,2\n2,3\n").upload("")
    assert "is empty" in page.said and page.fact("rows") == 2
    assert "no column of numbers" in page.upload("a,b\nc,d\n").said and page.fact("rows") == 2
    assert "page Bench" in page.said


def test_a_large_table_is_fitted_whole_and_drawn_lightly():
    x = np.arange(8000)
    truth = np.sin(x / 500)
    page = Page().upload(table(x, truth + 0.1 * np.random.default_rng(0).standard_normal(len(x))))
    page.edit(model="smooth", restarts="0").act("optimise")
    assert "8,000 rows fitted" in page.said and "inducing points" in page.said and len(page.dots["x"]) == 5000
    np.testing.assert_allclose(page.predictions()["mean"][:8000], truth, atol=0.03)
    assert page.edit(rows="500").fact("rows") == 500


def test_a_tap_on_an_upload_adds_a_point_only_once_that_is_switched_on_and_it_is_marked():
    page = Page().upload(table(range(4), [1, 3, 2, 4])).act("posterior", "click", 1.5, 9)
    assert page.fact("rows") == 4 and not page.board.panels["posterior"].click
    page.edit(editing="1").act("posterior", "click", 1.5, 9).act("posterior", "move", 0.5, 2, key=0)
    assert page.dots["marker"]["symbol"] == ["diamond", "circle", "circle", "circle", "diamond"]
    assert page.edit(editing="0").predictions().by_hand.dropna().to_dict() == {0: "moved", 4: "added"}


@pytest.mark.parametrize(
    "text",
    [
        table([1], [2]),
        table([1, 2, 3], [0.1] * 3),
        table([1, 1, 1, 2], [1, 2, 3, 4]),
        table([5, 5], [1, 2]),
        table(1e9 + np.arange(9), 1e-12 * np.sin(np.arange(9))),
        table(["2024-01-31"], [1e40]),
        "a,b,y\n1,7,2\n2,7,3\n3,7,5\n",
        table("aaabbb", [1, 2, 3, 4, 5, 6]),
    ],
)
def test_awkward_data_work_on_every_tab(text):
    page = Page().upload(text).edit(holdout="last").act("optimise")
    for tab in TABS:
        assert not page.edit(view=tab).board.notices and not {"problem", "import"} & {*page.board.panels}


def test_jitter_is_reported():
    page = Page().upload(table([1, 1, 2], [1, 2, 3]))
    assert "jitter" not in page.board.facts
    assert page.edit(kernel="RBF()").fact("jitter") > 0


@pytest.mark.parametrize("text", ["Constant()", "0 * RBF()", "Modulated(RBF(), Step()) + Polynomial(3) + 1"])
def test_any_typed_kernel_works_on_every_tab(text):
    page = Page().edit(kernel=text)
    for tab in TABS:
        assert page.edit(view=tab).kernel == parse(text) and not page.board.notices
    assert "bad" not in [notice["tone"] for notice in page.act("optimise").board.notices]


def test_a_kernel_that_does_not_suit_is_refused_and_the_last_one_stays():
    page = Page()
    kernel = page.kernel
    for text, reason in (("NGramKernel()", "compares strings"), ("RBF([1, 2])", "2 coordinates")):
        box = control(page.edit(kernel=text).board, "kernel")
        assert reason in box["error"] and page.send().kernel == kernel


def test_a_link_to_an_upload_says_that_it_is_missing():
    assert "a link cannot hold" in Page(data="upload", y="sales").said


def test_no_input_is_called_the_least_relevant_while_all_count_alike():
    assert render(view, {"data": "loaves"}).facts["least_relevant"] == "about equal"
