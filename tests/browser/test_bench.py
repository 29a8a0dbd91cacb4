from tests.support.bench import flowers


def test_draw_then_upload_find_best_and_open_a_cell(visit, tmp_path):
    visitor = visit("bench?data=drawn").choose("pen", "B").click("boundary", -1.5, -1.5)
    assert len(visitor.trace("boundary")["x"]) == 9
    visitor.page.mouse.dblclick(*visitor.pixel("boundary", -1.5, -1.5))
    assert len(visitor.settle().trace("boundary")["x"]) == 8

    (path := tmp_path / "flowers.csv").write_text(flowers())
    visitor.switch("Tune").upload("Upload a table", path).page.get_by_role(
        "link", name="on the Bench"
    ).click()
    visitor.panel("confusion").wait_for()
    visitor.settle().press("find").page.wait_for_selector('[data-fact="test"]')
    visitor.settle().click("confusion", 2, 2)
    assert "True “rose”, predicted “rose”" in visitor.panel("items").inner_text()

    found = visitor.fact("validated")
    visitor.choose("view", "map").page.wait_for_selector('[data-fact="best_cell"]')
    with visitor.next_reply():
        visitor.panel("leaderboard").get_by_text("RBF × Categories").first.click()
    assert visitor.reload().panel("leaderboard").locator("tbody tr").count() > 3
    assert found.split()[0] in visitor.panel("leaderboard").inner_text()
