"""Test rows are set aside before anything looks at the data, and a score that has seen them says so."""

import numpy as np
import pandas as pd
import pytest

from kernelscope.models.scores import standard_error
from tests.support.boards import control
from tests.support.tabs import FakeTab
from tests.support.tune import Page, csv_text

rng = np.random.default_rng(0)
DAYS = pd.date_range("2024-01-01", periods=40)[rng.permutation(40)]
X, SUBJECT = rng.uniform(0, 6, 40).round(3), np.repeat(list("abcdefgh"), 5)
Y = (5 + np.sin(X) + 0.2 * rng.standard_normal(40)).round(3)


def opened(y=Y, **edits):
    return (
        Page().upload(csv_text(x=X, day=DAYS, subject=SUBJECT, y=y)).edit(x="x").edit(restarts="0", **edits)
    )


def held(page):
    return page.predictions().role[:40].eq("held out").to_numpy()


@pytest.mark.parametrize(
    "edits", [{"holdout": "random"}, {"holdout": "last", "log": "1"}, {"holdout": "group"}]
)
def test_the_held_out_targets_change_nothing_but_the_score(edits):
    page = opened(**edits)
    other = opened(np.where(held(page), -1000 * Y, Y), **edits)
    for _ in ("first guess", "optimised"):
        ours, theirs = ([c for c in each.board.controls[2:] if not c.get("href")] for each in (page, other))
        assert ours == theirs  # the kernel, and its sliders' ends
        assert page.fact("held_out_error") < 1 < other.fact("held_out_error")
        assert page.predictions()["mean"].tolist() == other.predictions()["mean"].tolist()
        page.act("optimise"), other.act("optimise")


def test_the_last_rows_go_by_a_time_that_is_no_input_or_else_by_their_order():
    page = opened(holdout="last")
    assert (held(page) == (DAYS > "2024-02-01")).all() and "the last by 'day'" in page.said
    page = Page().upload(csv_text(x=X, y=Y)).edit(holdout="last")
    assert np.flatnonzero(held(page)).tolist() == list(range(32, 40)) and "table's order" in page.said


def test_groups_stay_whole():
    page = opened(holdout="group")
    test = held(page)
    assert "2 whole groups of 'subject'" in page.said and not {*SUBJECT[test]} & {*SUBJECT[~test]}


def test_a_second_file_is_scored_by_the_kernel_as_it_stands():
    page = Page().upload(csv_text(x=X[:30], y=Y[:30])).act("optimise")
    kernel = page.kernel
    assert "Nothing is held out yet" in str(page.edit(holdout="file").board.controls)
    page.upload(csv_text(y=Y[30:], x=X[30:]), "test_table", "test.csv")
    assert (page.kernel, page.label("held_out_error")) == (kernel, "held-out")
    misses = page.predictions()["mean"][30:40] - Y[30:]
    assert page.fact("held_out_error") == pytest.approx(np.sqrt(np.mean(misses**2)), rel=0.01)
    page.upload(csv_text(x=X[:9], y=Y[:9]), "test_table")
    assert page.label("held_out_error") == "held-out, but seen"
    assert page.upload(csv_text(x=[1, 2]), "test_table").predictions().role.eq("no value").sum() == 2
    assert "no number column 'x'" in page.upload(csv_text(z=X, y=Y), "test_table").said


@pytest.mark.parametrize("edits", [{}, {"kernel": "RationalQuadratic(0.7) + WhiteNoise()"}])
def test_holding_out_after_optimise_gives_what_holding_out_first_gives(edits):
    late = opened(**edits).act("optimise").edit(holdout="random")
    early = opened(**edits, holdout="random").act("optimise")
    assert (late.kernel, late.board.facts) == (early.kernel, early.board.facts)
    assert (late.label("loo_error"), late.label("held_out_error")) == ("leave-one-out, but seen", "held-out")


def test_links_and_undo_keep_what_a_score_has_seen():
    def labels(tab):
        return [fact["label"] for panel in tab.reply["panels"] for fact in panel["facts"]][-2:]

    tab = FakeTab("tune").act("optimise")
    on_all = tab.link
    assert labels(FakeTab("tune", **on_all))[-1] == "leave-one-out, but seen"
    assert labels(FakeTab("tune", **tab.edit("holdout", "random").link))[-1] == "held-out"
    assert tab.undo().link == on_all
    leaked = FakeTab("tune", **on_all, holdout="random")
    assert labels(leaked)[-1] == "held-out, but seen" and labels(leaked.act("optimise"))[-1] == "held-out"
    assert labels(leaked.undo())[-1] == "held-out, but seen"
    assert labels(FakeTab("tune", kernel=on_all["kernel"], holdout="random"))[-1] == "held-out, maybe seen"


def test_each_error_stands_beside_its_uncertainty_and_a_baseline():
    page = Page().upload(csv_text(t=range(20), y=range(20))).edit(holdout="last")
    left_out, held_out = (trace["name"] for trace in page.board.panels["errors"].figure["data"][1:])
    assert "±" in left_out and "the mean: 4.92" in left_out  # the spread of 0..15, times 16/15
    assert "±" in held_out and "the last value: 2.74" in held_out  # √((1 + 4 + 9 + 16) / 4)
    assert control(page.board, "time").value == "t"


def test_the_standard_error_is_the_spread_of_repeated_tests():
    rng, clusters = np.random.default_rng(0), np.repeat(np.arange(60), 5)
    for shared, groups in ((0, None), (3, clusters)):
        squares = (
            rng.standard_normal((400, 300)) + shared * rng.standard_normal((400, 60))[:, clusters]
        ) ** 2
        claimed = np.mean([standard_error(each, groups) for each in squares])
        assert claimed == pytest.approx(np.sqrt(squares.mean(axis=1)).std(), rel=0.12)


def test_shuffled_targets_score_no_better_than_the_mean():
    rng = np.random.default_rng(1)
    inputs = {f"x{j}": rng.standard_normal(60) for j in range(8)}
    page = Page().upload(csv_text(**inputs, y=(y := rng.standard_normal(60))))
    page.edit(restarts="0").act("optimise").edit(holdout="last", share="50")
    assert page.fact("held_out_error") > 0.95 * y[30:].std()


def test_the_form_of_the_kernel_is_guessed_again_from_the_training_rows():
    t, noise = np.arange(60), np.random.default_rng(0).standard_normal(60)
    y = np.sin(t / 6) + 1e-3 * noise + np.where(t < 48, 0, noise.cumsum())
    page = Page().upload(csv_text(t=t, y=y)).edit(restarts="0").act("optimise")
    assert control(page.board, "model").value == "rough"
    assert control(page.edit(holdout="last").board, "model").value == "smooth"
    assert page.label("held_out_error") == "held-out" and "RBF" in repr(page.kernel)
    assert control(page.edit(holdout="none").board, "model").value == "smooth"  # as the kernel stays


def test_no_split_of_the_first_file_has_seen_a_second():
    page = Page().upload(csv_text(x=X[:30], y=Y[:30])).edit(holdout="random").act("optimise")
    kernel = page.kernel
    page.edit(holdout="file").upload(csv_text(y=Y[30:], x=X[30:]), "test_table", "test.csv")
    assert (page.kernel, page.label("held_out_error")) == (kernel, "held-out") and "had seen" not in page.said
    assert page.act("optimise").label("held_out_error") == "held-out"
