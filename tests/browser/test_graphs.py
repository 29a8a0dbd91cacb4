from playwright.sync_api import expect

from kernelscope.datasets.graphs.families import member


def test_diagnostics_stay_folded_until_they_are_opened(visit):
    page = visit("graphs?view=collection").page
    expect(page.locator("[data-fact=clusters]")).to_be_visible()
    expect(page.locator("[data-fact=trustworthiness]")).to_be_hidden()
    page.get_by_text("Diagnostics").click()
    expect(page.locator(".ks-group").get_by_text("Trustworthiness 0.")).to_be_visible()


def test_click_a_vertex_let_the_heat_spread_and_upload_a_graph(visit, tmp_path):
    visitor = visit("graphs").click("spread", *member("communities", 36).positions[29])
    assert "Likeness to vertex 30" in visitor.panel("spread").inner_text()
    before = float(visitor.fact("reach"))
    assert float(visitor.type("on:time", 40).fact("reach")) > before + 5

    (file := tmp_path / "friends.csv").write_text("source,target\nAda,Bob\nBob,Cyd\n")
    visitor.upload("Your graphs", file)
    assert "Likeness to vertex Ada" in visitor.panel("spread").inner_text()


def test_typed_texts_have_their_shared_runs_marked(visit):
    visitor = visit("strings").type("texts", "привет мир\nмирный привал")
    assert visitor.panel("pair").locator(".ks-mark").all_inner_texts() == ["прив", "мир", "мир", "прив"]
