from playwright.sync_api import expect


def test_a_kernel_is_built_by_typing_sliding_and_applying_rules(visit):
    visitor = visit("compose").type("kernel", "RBF(2) + Cosine(1)")
    expression = visitor.control("kernel").locator("textarea")
    before = visitor.trace("part_B")
    visitor.type("kernel:parts.1.period", 3)
    expect(expression).to_have_value("RBF(length_scale=2) + Cosine(period=3)")
    assert visitor.trace("part_B") != before

    visitor.click("part_B", 0, 0)
    visitor.choose("rule", "multiply").press("apply")
    built = "RBF(length_scale=2) + Cosine(period=3) * Linear()"
    expect(expression).to_have_value(built)
    expect(visitor.panel("part_D")).to_contain_text("D = B × C")

    visitor.choose("rule", "subtract").press("apply")
    expect(visitor.page.get_by_text("a negative variance")).to_be_visible()
    expect(expression).to_have_value(built)


def test_the_rings_are_lifted_and_an_impostor_is_picked_from_the_gallery(visit):
    visitor = visit("mercer?view=lift&lift=0")
    assert visitor.fact("separated") != "100%"
    assert visitor.type("lift", 1).fact("separated") == "100%"
    expect(visitor.panel("lifted").locator("canvas").first).to_be_visible()

    visitor.choose("view", "impostors").click("pick_power", 40, 40)
    assert visitor.fact("psd") == "not PSD"
    assert visitor.type("power", 2).fact("psd") == "PSD"
