"""Each data set keeps its own settings, and what is removed or replaced can be brought back."""

import gc

import pytest

from kernelscope.datasets.series import demo_csv
from kernelscope.errors import InputError
from kernelscope.workspace import limits
from tests.support.tabs import FakeTab, table

STARS = {f"{i}.txt": "".join(f"0 {j}\n" for j in range(1, i + 3)) for i in range(6)}
WALKS = ("NStepWalkKernel()", "MarginalizedKernel()")
# By page: its link, its drop target, its selector, an example, and a setting with two values.
PAGES = {
    "tune": ({}, "table", "data", "co2", "kernel", "RBF(3) + WhiteNoise()", "Matern(1.5) + WhiteNoise()"),
    "systems": ({"view": "series"}, "series", "data", "demo", "lags", "3", "5"),
    "graphs": ({"view": "collection"}, "graphs", "collection", "shapes", "kernel", *WALKS),
    "video": ({}, "clips", "clips", "demo", "order", "3", "4"),
}


@pytest.fixture(params=PAGES)
def case(request, clips):
    page = request.param
    link, target, selector, example, key, *values = PAGES[page]
    files = {"tune": {"a.csv": table()}, "systems": {"a.csv": demo_csv()}, "graphs": STARS, "video": clips}[
        page
    ]
    tab = FakeTab(page, **link)
    tab.before = dict(tab.link)
    tab.upload(target, files).edit(key, values[0])
    tab.again, tab.selector, tab.example = lambda: tab.upload(target, files), selector, example
    tab.change = lambda: tab.edit(key, values[1])
    tab.key, tab.id = key, tab.value(selector)
    return tab


def picture(tab):
    return tab.link, tab.reply["panels"]


def test_going_to_an_example_and_back_changes_nothing(case):
    mine = picture(case)
    assert case.key not in case.edit(case.selector, case.example).link
    theirs = picture(case.change())
    assert picture(case.edit(case.selector, case.id)) == mine
    assert picture(case.edit(case.selector, case.example)) == theirs


def test_the_picture_stands_after_its_results_were_freed(case):
    mine = picture(case.change())
    case.session.rest()
    assert picture(case.send()) == mine


def test_removal_can_be_undone(case):
    mine = picture(case)
    case.command("remove", case.id)
    assert (case.held, case.link.get(case.selector), case.said) == ([], None, "")
    assert case.last("work")["undo"]["offered"]
    assert picture(case.undo()) == mine


def test_the_same_files_get_their_settings_back(case):
    mine = case.link
    case.command("remove", case.id)
    assert case.again().link == mine


def test_reset_keeps_the_data_and_can_be_undone(case):
    mine = picture(case)
    assert case.send(reset=True).link == case.before | {case.selector: case.id}
    assert picture(case.undo()) == mine


def test_a_link_without_its_data_names_no_internal_setting_and_waits_for_the_files(case, clips):
    other = FakeTab(case.page, **case.link)
    assert (
        "a link cannot hold" in other.said and "no setting" not in other.said and case.key not in other.link
    )
    files = {file.name: file.content for file in case.workspace.data[case.id].files}
    assert other.upload(PAGES[case.page][1], files).link == case.link


def test_an_edit_aimed_at_one_data_set_is_not_done_to_another(case):
    case.edit(case.selector, case.example)
    assert case.key not in case.send(edits={case.key: PAGES[case.page][-1]}, data=case.id).link


def test_forget_everything_leaves_nothing_on_disk(case):
    folders = [file.folder for file in case.workspace.files()]
    case.command("forget")
    gc.collect()
    assert not any(folder.exists() for folder in folders)
    assert (case.link, case.held, case.last("work")["undo"], case.last("work")["gone"]) == ({}, [], None, [])


def test_a_second_table_inherits_nothing_and_the_first_stays():
    tab = FakeTab("tune").upload("table", {"a.csv": table()})
    tab.edit("model", "smooth").edit("hold.parts.0.variance", 1).edit("editing", 1).act(
        "posterior", "click", 3.5, 2
    )
    first = tab.link
    tab.upload("table", {"b.csv": table(seed=1)})
    assert tab.link.keys() == {"data"} and tab.facts["rows"] == "12"
    assert tab.edit("data", first["data"]).link == first


def test_undoing_an_upload_keeps_what_was_since_done_to_other_data():
    tab = FakeTab("tune").upload("table", {"a.csv": table()})
    first = tab.link["data"]
    tab.upload("table", {"b.csv": table(seed=1)}).edit("data", first).edit("holdout", "last")
    assert (tab.undo().held, tab.link) == (["a.csv"], {"data": first, "holdout": "last"})


@pytest.mark.parametrize(
    "replace",
    [
        lambda tab: tab.edit("y", "x"),
        lambda tab: tab.edit("model", "rough"),
        lambda tab: tab.act("start"),
        lambda tab: tab.act("restore"),
        lambda tab: tab.act("optimise"),
        lambda tab: tab.open("tune", data=tab.link["data"], holdout="last"),
    ],
)
def test_whatever_replaces_a_kernel_or_edits_can_be_undone(replace):
    tab = FakeTab("tune").upload("table", {"a.csv": table()}).edit("model", "smooth")
    mine = (
        tab.edit("kernel:parts.0.length_scale", 4).edit("editing", 1).act("posterior", "click", 3.5, 2).link
    )
    assert replace(tab).link != mine
    assert tab.undo().link == mine


def test_undo_leaves_later_work_but_for_edits_that_suit_other_columns():
    tab = (
        FakeTab("tune")
        .upload("table", {"a.csv": table()})
        .act("optimise")
        .edit("editing", 1)
        .act("posterior", "click", 3, 2)
    )
    assert tab.undo().link.keys() == {"data", "editing", "edits"}
    tab.act("restore").edit("kernel", "RBF() + WhiteNoise()").edit("y", "x").act("posterior", "click", 3, 2)
    assert tab.undo().link.keys() == {"data", "editing", "kernel"}


def test_a_hold_switch_does_not_pass_to_another_kind_of_kernel():
    tab = FakeTab("tune").edit("hold.parts.0.variance", 1).edit("model", "rough")
    assert not tab.value("hold.parts.0.variance")


def test_typed_texts_are_a_data_set_like_any_other():
    tab = FakeTab("strings")
    example = tab.value("set")
    tab.edit("texts", "ab\nba").send(edits={"texts": "abab\nbaba"}, data=example).edit("kernel:n", 2)
    mine, link = tab.value("set"), tab.link
    assert tab.held == ["Your texts"] and FakeTab("strings", **link).facts == tab.facts
    assert tab.edit("set", "dna").value("kernel:n") == 2 and "texts" not in tab.link
    assert tab.edit("set", example).link == {}
    assert tab.edit("set", mine).link == link
    assert tab.send(reset=True).link == {"texts": "abab\nbaba"}
    assert tab.command("remove", mine).link == {} and "abab" not in str(tab.workspace.outline())
    assert tab.undo().undo().link == link


def test_undo_leaves_texts_typed_since_and_redo_brings_back_all_that_it_took():
    tab = FakeTab("tune").upload("table", {"a.csv": table()}).edit("kernel", "RBF(3) + WhiteNoise()")
    later = tab.send(reset=True).edit("kernel", "RBF(9) + WhiteNoise()").link
    tab.open("strings").edit("texts", "ab\nba").open("tune")
    assert tab.undo().undo().held == ["Your texts"] and tab.last("work")["redo"]["offered"]
    for _ in range(2):
        tab.command("redo", tab.last("work")["redo"]["id"])
    assert (tab.link, tab.last("work")["redo"]) == (later, None)


def test_reset_forgets_the_weights_that_a_family_was_left_with():
    tab = FakeTab("explore").edit("family:pick", "TraceKernel")
    fresh = tab.link
    tab.edit("kernel:S:form", "diagonal").edit("family:pick", "Linear")
    assert tab.edit("family:pick", "TraceKernel").link != fresh
    tab.edit("family:pick", "Linear").send(reset=True)
    assert tab.edit("family:pick", "TraceKernel").link == fresh


def test_composes_undo_takes_back_one_thing_at_a_time():
    tab = FakeTab("compose")
    steps = [tab.value("kernel"), tab.act("apply").value("kernel")]
    sliders = [control["key"] for control in tab.reply["controls"] if control["type"] == "slider"]
    for key in sliders[:2]:
        steps.append(tab.edit(key, 0.9).edit(key, 0.8).value("kernel"))
    assert tab.frames(sliders[0], [0.7])
    assert [tab.act("undo").value("kernel") for _ in range(3)] == steps[-2::-1]
    assert tab.control("undo")["disabled"]


def test_a_table_that_arrives_after_its_tab_was_left_is_taken():
    tab = FakeTab("systems", view="series").edit("view", "pair").upload("series", {"a.csv": demo_csv()})
    assert tab.value("view") == "series" and tab.value("data").startswith("upload-")


def test_a_table_without_numbers_is_refused_on_systems_too():
    tab = FakeTab("systems", view="series").upload("series", {"a.csv": "a,b\nc,d\n"})
    assert "no column of numbers" in tab.said and not tab.held and "embedding" in tab.panels


def test_a_file_dropped_on_a_page_that_takes_none_goes_to_its_own():
    tab = FakeTab("explore").upload("", {"a.csv": table()})
    assert tab.last("navigate")["page"] == "tune" and tab.held == ["a.csv"]


def test_one_data_set_too_many_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "DATA_SETS", 1)
    tab = FakeTab("tune").upload("table", {"a.csv": table()}).upload("table", {"b.csv": table(seed=1)})
    assert tab.held == ["a.csv"] and "Remove one under My work" in tab.said


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([("a.csv", 60 * 2**20)], "takes up to"),
        ([("a.pdf", 9)], "kinds of file: csv"),
        ([("a.csv", 9), ("b.csv", 9)], "one file at a time"),
    ],
)
def test_what_a_drop_target_does_not_take_is_refused_before_it_is_sent(files, message):
    with pytest.raises(InputError, match=message):
        FakeTab("tune").session.begin_upload("id", "tune", "table", files)
