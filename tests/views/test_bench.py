"""The Bench page, worked as a visitor works it."""

import numpy as np
import pytest
from sklearn.svm import SVC

from kernels import parse
from kernelscope.board import Event, render
from kernelscope.datasets.bench import OTHERS, PLANES
from kernelscope.views.bench import view
from kernelscope.workspace.queue import JobQueue
from tests.support.bench import bench, flowers, label, panel, predictions, reviews, rings_and_chains, waves
from tests.support.boards import assert_presentable, control
from tests.support.tabs import FakeTab
from tests.support.work import eventually


def percent(text):
    return float(text.partition("%")[0])


@pytest.mark.parametrize("data", [*PLANES, *OTHERS])
def test_every_family_of_every_example_is_drawn(data):
    memory = {}
    first = render(view, {"data": data}, memory=memory)
    families = [option[0] for option in control(first, "family:pick")["options"]]
    assert control(first, "family:pick")["value"] == families[0] and first.link.keys() <= {"data"}
    for family in families if data not in PLANES or data == "moons" else families[:1]:
        board = render(view, {"data": data}, edits={"family:pick": family}, memory=memory)
        assert_presentable(board)
        assert control(board, "family:pick")["value"] == family


def test_the_boundary_and_the_support_vectors_follow_the_sliders():
    soft, hard = (render(view, {"C": C}) for C in ("0.1", "1000"))
    assert int(soft.facts["support_vectors"]) > 2 * int(hard.facts["support_vectors"])
    line = render(view, {"data": "rings"}, edits={"family:pick": "Linear"})
    assert (
        percent(line.facts["validated"])
        < 70
        < 90
        < percent(render(view, {"data": "rings"}).facts["validated"])
    )
    for learner in ("ridge", "gp"):
        board = render(view, {"data": "spirals", "learner": learner, "kernel": "RBF(0.4)"})
        assert percent(board.facts["validated"]) > 85 and "support_vectors" not in board.facts


def test_points_are_drawn_moved_and_removed():
    tab = FakeTab("bench", data="drawn").act("clear")
    assert tab.panels == ["boundary"] and tab.control("clear")["disabled"]
    for pen, x in zip("AABBC", (-1, -0.8, 1, 0.8, 0), strict=True):
        tab.edit("pen", pen).act("boundary", "click", x=x, y=0.5)
        assert not tab.control("clear")["disabled"]
    assert "validated" in tab.facts
    tab.act("boundary", "move", x=-1.5, y=1, key=0).act("boundary", "remove", key=4)
    assert tab.link["drawing"] == "-1.5_1_0~-0.8_0.5_0~1_0.5_1~0.8_0.5_1"


def test_a_table_opens_on_its_classes_and_a_cell_lists_its_rows():
    tab = bench({"flowers.csv": flowers()}).edit("C", 0.01)
    assert tab.value("y") == "species" and not tab.value("use.1") and tab.value("use.4")
    tab.act("confusion", "click", x=1.1, y=0.9)
    rows = panel(tab, "items")["rows"]
    assert rows and {(row[1], row[2]) for row in rows} == {("aster", "aster")}
    assert all(int(row[0]) % 3 == 1 for row in rows)


@pytest.mark.parametrize(
    "files", [{"w.ts": waves()}, rings_and_chains(), {"r.csv": reviews()}], ids=["series", "graphs", "texts"]
)
def test_find_best_moves_the_controls_and_tests_once(files):
    tab = bench(files).edit("budget", 20)
    assert "test" not in tab.facts and label(tab, "validated") == "cross-validated"
    tab.act("find")
    assert label(tab, "test") == "test" and label(tab, "validated") == "validated, but seen"
    assert percent(tab.facts["test"]) >= 80
    found = tab.link["kernel"]
    assert tab.value("kernel") == found
    assert tab.edit("C", 0.5).act("find").link["kernel"] == found


def test_the_leaderboard_keeps_the_best_of_a_drag_and_restores_a_row():
    tab = FakeTab("bench")
    for length in (0.06, 0.5, 8, 9):
        tab.edit("kernel:length_scale", length)
    board = panel(tab, "leaderboard")
    assert "Baseline" in board["rows"][0][2]["text"]
    names = [row[2]["text"] for row in board["rows"][1:]]
    assert sorted(names) == ["RBF · ℓ 0.5", "RBF · ℓ 0.9", "RBF · ℓ 9"]
    tab.act("leaderboard", "click", key=board["keys"][1 + names.index("RBF · ℓ 0.5")])
    assert tab.value("kernel:length_scale") == 0.5


def test_a_click_on_the_map_gives_the_score_of_its_cell():
    memory = {}
    board = render(view, {"view": "map", "points": "60"}, memory=memory)
    cells = board.panels["map"]["figure"]["data"][0]["customdata"]
    assert cells.shape == (10, 10) and np.ptp(cells) > 0.1
    for x, y in ((2, 7), (8, 1)):
        moved = render(view, board.settings, events=[Event("map", "click", x=x, y=y)], memory=memory)
        assert percent(moved.facts["validated"]) == pytest.approx(100 * cells[y, x], abs=0.06)
        assert (
            memory["bench.map"][1] is not None
            and moved.panels["map"]["figure"]["data"][0]["customdata"].tolist() == cells.tolist()
        )


def test_systems_are_mapped_over_decay_and_q_or_mu_and_order():
    tab = bench({"w.ts": waves(12)}).edit("family:pick", "Systems: subspace").edit("view", "map")
    assert (tab.value("map_x"), tab.value("map_y")) == (
        "kernel.kernel.kernel.decay",
        "kernel.kernel.kernel.q",
    )
    tab.edit("family:pick", "Systems: Fredholm").send(
        edits={"map_x": "kernel.kernel.kernel.mu", "map_y": "kernel.order"}
    )
    tab.act("map", "click", x=0, y=0)
    assert parse(tab.link["kernel"]).kernel.order == 1


def test_the_map_fills_in_and_can_be_stopped():
    tab = FakeTab("bench", JobQueue(1), view="map", points="600", learner="gp")
    while not percent(tab.facts.get("map_done", "0%")) > 0:
        eventually(lambda: tab.session.stale)
        tab.send()
    assert not tab.reply["waiting"]
    done = tab.stop().facts["map_done"]
    assert 0 < percent(done) < 100 and not tab.edit("C", 3).wait().workspace.jobs.all()
    assert tab.facts["map_done"] == done and tab.control("map:finish")


def test_a_test_score_says_when_it_has_been_seen():
    tab = bench({"flowers.csv": flowers()}).edit("budget", 10).act("find")
    assert label(tab, "test") == "test"
    assert label(tab.edit("C", 2).act("test"), "test") == "test, 1 of 2 looks"
    assert label(tab.edit("share", 40).act("test"), "test") == "test, but seen"
    other = bench({"flowers.csv": flowers()}).open("bench", **tab.link)
    assert label(other.act("test"), "test") == "test, but seen"
    assert label(other.act("find"), "test") == "test, 1 of 5 looks"


def test_the_test_targets_change_nothing_but_the_test_score():
    lines = flowers().splitlines()
    swapped = [*lines[:49], *(line.replace("rose", "aster").replace(",1", ",91", 1) for line in lines[49:])]
    tabs = [
        bench({"f.csv": "\n".join(each)}).send(edits={"holdout": "last", "budget": "10"})
        for each in (lines, swapped)
    ]
    first, second = (tab.edit("by", "").act("find") for tab in tabs)
    assert (
        first.link["kernel"] == second.link["kernel"]
        and first.facts["validated"] == second.facts["validated"]
    )
    assert first.facts["test"] != second.facts["test"]


def test_groups_and_times_decide_the_test_rows():
    tab = bench({"flowers.csv": flowers()}).edit("holdout", "group").edit("by", "grower").act("test")
    assert not tab.value("use.5")
    assert len({int(row["name"][4:]) % 5 for row in predictions(tab)}) == 1
    days = [row["day"] for row in predictions(tab.edit("holdout", "last").act("test"))]
    assert len(days) == 12 and min(days).startswith("2020-02-18")


def test_a_second_file_is_the_test_and_blank_labels_are_predicted():
    tab = bench({"train.csv": flowers(blank={4}), "test.csv": flowers(9, seed=1)})
    assert tab.value("holdout") == "file" and tab.held == ["train.csv", "test.csv"]
    tab.upload("further", {"new.csv": flowers(6, seed=2, labelled=False)})
    assert tab.link["view"] == "export" and len(panel(tab, "predictions")["rows"]) == 7
    rows = predictions(tab.act("test"))
    assert [row["role"] for row in rows] == ["new"] * 7 + ["test"] * 9
    assert {row["predicted"] for row in rows} <= {"aster", "'=iris", "rose"}
    assert all(
        sum(float(row[name]) for name in row if name.startswith("p(")) == pytest.approx(1) for row in rows
    )


def test_a_published_split_is_kept_and_other_pages_data_is_on_offer():
    tab = FakeTab("series").upload("series", {"W_TRAIN.ts": waves(), "W_TEST.ts": waves(10, 1)})
    (link,) = [each["href"] for each in tab.reply["controls"] if each.get("href")]
    tab.open("bench", data=link.partition("=")[2]).act("test")
    assert not tab.said and {row["name"].split()[0] for row in predictions(tab)} == {"W_TEST"}


def test_numbers_are_predicted_for_any_kind():
    tab = bench({"w.ts": waves(40, numeric=True)}).edit("budget", 20).act("find")
    assert tab.value("task") == "number" and "WhiteNoise" in tab.workspace.settings["bench"]["kernel"]
    assert float(tab.facts["test"].split()[0]) < 0.1


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"one.csv": "a,b,label\n" + "".join(f"{i},{i % 4},x\n" for i in range(9))}, "1 class"),
        ({"few.csv": "a,b,label\n1,2,x\n2,1,y\n3,5,x\n"}, "it takes 4"),
        (
            {
                f"{i}.txt": f"It was a dark and stormy night, and the rain fell for the {i}th time."
                for i in range(6)
            },
            "None of the texts",
        ),
    ],
)
def test_what_cannot_be_learnt_says_why(files, words):
    assert words in str(panel(bench(files), "problem")["paragraphs"])


@pytest.mark.parametrize(
    ("further", "words"),
    [("mass,soil\n1000,clay\n1200,sand\n", "lack 'width'"), (flowers(), "the very data")],
)
def test_further_files_that_do_not_fit_are_refused(further, words):
    tab = bench({"flowers.csv": flowers()}).upload("further", {"more.csv": further})
    assert words in tab.said and tab.held == ["flowers.csv"] and "validated" in tab.facts


def test_a_kernel_of_the_wrong_kind_is_refused_and_one_on_systems_is_fitted():
    tab = bench({"w.ts": waves()})
    assert "Choose one on trajectories" in tab.edit("kernel", "RBF()").control("kernel")["error"]
    assert tab.edit("kernel", "SubspaceKernel()").link["kernel"].startswith("FittedSystems(")


def remarks(tab):
    return str([each["label"] for each in tab.reply["controls"] if each["type"] == "remark"])


@pytest.mark.parametrize(
    "files",
    [
        {"train.csv": flowers(), "test.csv": "\n".join(flowers().splitlines()[:9])},
        {"thrice.csv": "\n".join([flowers(), *flowers().splitlines()[1:] * 2])},
        {"train.ts": waves(), "test.ts": waves(8)},
    ],
    ids=["a second file", "one table", "series"],
)
def test_a_test_of_copies_says_that_it_has_been_seen(files):
    tab = bench(files).act("test")
    assert label(tab, "test") == "test, but seen" and "copies" in remarks(tab)


def test_looks_are_counted_across_splits_and_links():
    tab = FakeTab("bench").act("test").edit("share", 21).act("test")
    assert label(FakeTab("bench", **tab.link).act("test"), "test") == "test, 1 of 3 looks"


def test_a_column_of_subjects_prompts_a_split_by_group():
    tab = bench({"f.csv": flowers().replace("grower", "subject")})
    assert "come in groups (subject" in remarks(tab) and "groups" not in remarks(bench({"f.csv": flowers()}))
    assert tab.edit("holdout", "group").value("by") == "subject" and "come in groups" not in remarks(tab)


WEATHER = "outlook,wind,play\n" + "sunny,weak,yes\nrain,strong,no\nrain,weak,yes\novercast,strong,no\n" * 9
STARS = {
    f"r/{word}/{i}.txt": f"I gave it {i} stars and it was {word}"
    for word in ("good", "bad")
    for i in range(5)
}


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"words.csv": WEATHER}, "table"),
        ({"dated.csv": flowers(300)}, "table"),
        ({f"{name}.csv": flowers(30, seed) for seed, name in enumerate(("train", "valid", "test"))}, "table"),
        (STARS, "texts"),
    ],
    ids=["words", "dated", "three files", "reviews"],
)
def test_look_alikes_are_read_as_what_they_are(files, kind):
    tab = bench(files).act("test")
    assert tab.value("kind") == kind and label(tab, "test") == "test"


def long_table(channels, seed, split=False):
    noise, lines = np.random.default_rng(seed).standard_normal, [f"id,t,{channels},label" + ",split" * split]
    for i, t in np.ndindex(12, 20):
        values = {
            "u": np.sin(t / 2) * (1 + 2 * (i % 2)) + noise() / 9,
            "v": np.cos(t / 3) * (3 - 2 * (i % 2)),
        }
        cells = [f"s{i}", t, *(values[name] for name in channels.split(",")), "ab"[i % 2]]
        lines.append(",".join(map(str, cells + [("train", "test")[i > 7]] * split)))
    return "\n".join(lines)


def test_series_channels_are_matched_by_name_and_a_split_column_is_kept():
    tab = bench({"train.csv": long_table("u,v", 0), "test.csv": long_table("v,u", 1)}).act("test")
    assert percent(tab.facts["test"]) == 100
    tab = bench({"both.csv": long_table("u,v", 0, split=True)}).act("test")
    assert [row["name"].split() for row in predictions(tab)] == [[f"s{i}", "test"] for i in range(8, 12)]


def test_with_every_step_a_job_it_gives_the_same_and_survives_a_project(monkeypatch):
    def worked(runner):
        tab = bench({"w.ts": waves()}, runner).upload("further", {"more.ts": waves(6, 1)}).wait()
        return tab.edit("budget", 10).wait().act("find").wait()

    plain = worked(None)
    for name in ("_TRIAL_SECONDS", "_QUICK_SECONDS"):
        monkeypatch.setattr(f"kernelscope.board.work.{name}", 0)
    for module in ("shared.importer", "bench.source"):
        monkeypatch.setattr(f"kernelscope.views.{module}.QUICK_BYTES", 0)
    tab = worked(JobQueue(1))
    assert (tab.link, tab.facts) == (plain.link, plain.facts) and label(tab, "test") == "test"
    reopened = FakeTab("home").upload("project", {"work.kernelscope": tab.save_project()}).open("bench")
    assert reopened.facts == tab.facts and reopened.held == ["w.ts", "more.ts"]


def test_the_training_score_is_scikit_learns_and_the_support_vectors_alone_give_the_boundary():
    board = render(view, {"data": "rings", "kernel": "RBF(0.7)"})
    dots, *traces = board.panels["boundary"]["figure"]["data"]
    X, y = np.column_stack([dots["x"], dots["y"]]), np.array(dots["marker"]["color"])
    peer = SVC(C=10, gamma=1 / (2 * 0.7**2)).fit(X, y)
    assert board.facts["training"] == f"{peer.score(X, y):.1%}"
    rings = next(trace for trace in traces if trace.get("name") == "support vector")
    kept = np.isin(X[:, 0], rings["x"]) & np.isin(X[:, 1], rings["y"])
    again = SVC(C=10, gamma=peer.gamma).fit(X[kept], y[kept])
    assert kept.sum() == int(board.facts["support_vectors"]) < len(X) / 4
    np.testing.assert_allclose(again.decision_function(X), peer.decision_function(X), atol=0.01)


def test_a_refused_file_changes_neither_the_split_nor_the_count_of_looks():
    tab = bench({"f.csv": flowers()}).edit("holdout", "last").act("test").edit("C", 2).act("test")
    tab.upload("further", {"more.csv": flowers(9, seed=1).replace("mass", "other")})
    assert "was not added" in tab.said
    assert (tab.value("holdout"), label(tab, "test")) == ("last", "test, 1 of 2 looks")


def test_looks_outlast_a_second_file_that_comes_and_goes():
    def remove():
        return tab.act(next(c["key"] for c in tab.reply["controls"] if c["key"].startswith("remove:")))

    tab, more = bench({"f.csv": flowers()}).act("test"), {"more.csv": flowers(9, seed=1)}
    assert label(tab.upload("further", more).act("test"), "test") == "test"
    assert label(remove().edit("C", 2).act("test"), "test") == "test, 1 of 2 looks"
    assert label(tab.upload("further", more).act("test"), "test") == "test, 1 of 2 looks"


def test_looks_outlast_a_visit_to_another_target():
    tab = bench({"f.csv": flowers()}).act("test").edit("y", "soil").edit("y", "species")
    assert label(tab.edit("C", 2).act("test"), "test") == "test, 1 of 2 looks"


def test_text_after_a_date_is_not_taken_for_the_target_and_an_error_is_called_one():
    rows = [f"2020-{1 + i // 2:02}-01,{'ab'[i % 2]},{i * i + 0.5}" for i in range(24)]
    tab = bench({"sales.csv": "\n".join(["month,store,sales", *rows])}).act("test")
    assert tab.value("y") == "sales"
    assert (label(tab, "test"), label(tab, "validated")) == ("test error", "validated error, but seen")


def test_another_test_file_of_the_same_length_is_another_test():
    tab = bench({"f.csv": flowers()}).upload("further", {"one.csv": flowers(9, seed=1)}).act("test")
    tab.act(next(each["key"] for each in tab.reply["controls"] if each["key"].startswith("remove:")))
    assert "test" not in tab.upload("further", {"two.csv": flowers(9, seed=2)}).facts
    assert label(tab.act("test"), "test") == "test, 1 of 2 looks"
