def test_pointing_at_a_minor_lights_it_up_and_typing_keeps_both_sides_equal(visit):
    visitor = visit("theorem")
    visitor.panel("CA").locator('[data-cell="3,1"]').hover()
    lit = visitor.panel("A").locator(".ks-lit").evaluate_all("cells => cells.map(cell => cell.dataset.cell)")
    assert lit == ["1,0", "1,2", "2,0", "2,2"]

    before = visitor.fact("entry")
    cell = visitor.panel("A").locator('[data-cell="0,0"]')
    cell.fill("10")
    cell.blur()
    visitor.settle()
    assert visitor.fact("minor_a") == "19"
    assert visitor.fact("entry") != before
    assert visitor.fact("identity") == "equal"

    visitor.panel("CA").locator('[data-cell="3,1"]').click()
    assert visitor.settle().fact("minor_a") == "2"


def test_picking_a_known_kernel_sets_the_weights(visit):
    visitor = visit("theorem?view=one&below=difference").choose("known", "polynomial").type("polynomial", 4)
    assert visitor.trace("T")["y"][:6] == [1, 4, 6, 4, 1, 0]
    assert float(visitor.fact("difference").replace("−", "-")) < 1e-12
