import numpy as np
import pytest

DOTS, MEAN = 3, 2


def test_load_a_table_optimise_and_drag_a_point(visit, tmp_path):
    x = np.arange(20) / 2
    y = 10 + np.sin(x) + 0.05 * np.random.default_rng(0).standard_normal(20)
    rows = "".join(f"{a:.1f};{b:.2f}\n".replace(".", ",") for a, b in zip(x, y, strict=True))
    (path := tmp_path / "levels.csv").write_text(f"Levels;\n\ndepth;level\n{rows}", encoding="utf-8-sig")

    visitor = visit("tune").upload("Upload a table", path)
    assert visitor.fact("rows") == "20"
    error = float(visitor.fact("loo_error"))
    slider = visitor.control("kernel:parts.0.length_scale").locator("input:not([type=range])")
    length = slider.input_value()
    visitor.press("optimise")
    assert float(visitor.fact("loo_error")) < error and slider.input_value() != length

    mean = visitor.trace("posterior", MEAN)["y"]
    assert visitor.click("posterior", 4.5, 9.2).fact("rows") == "20"
    visitor.press("editing").drag("posterior", (x[9], y[9]), (4.6, 10.8))
    dots = visitor.trace("posterior", DOTS)
    assert (dots["x"][9], dots["y"][9]) == pytest.approx((4.6, 10.8), abs=0.05)
    assert np.max(np.subtract(visitor.trace("posterior", MEAN)["y"], mean)) > 0.1

    assert visitor.click("posterior", 4.5, 9.2).fact("rows") == "21"
    visitor.page.mouse.dblclick(*visitor.pixel("posterior", 4.5, 9.2))
    assert visitor.settle().fact("rows") == "20"


def test_the_import_sheet_opens_on_a_doubt_and_is_settled_by_keyboard(visit, tmp_path):
    (path := tmp_path / "days.csv").write_text("date,y\n01/02/2024,1\n01/03/2024,4\n")
    visitor = visit("tune").upload("Upload a table", path)
    sheet = visitor.panel("import")
    assert "2024-02-01" in sheet.locator("tbody").inner_text()
    with visitor.next_reply():
        sheet.locator('[data-key="date_order"] select').press("m")
    assert "2024-01-02" in sheet.locator("tbody").inner_text()
    assert sheet.locator('[data-key="date_order"] select:focus').count() == 1
    with visitor.next_reply():
        sheet.get_by_role("button", name="Done").press("Enter")
    assert sheet.count() == 0 and "date_order=mdy" in visitor.reload().page.url


def test_a_click_on_the_likelihood_map_moves_the_sliders(visit):
    visitor = visit("tune?view=map").click("map", 3, 0.5)
    boxes = (visitor.control(f"kernel:parts.{path}") for path in ("0.length_scale", "1.variance"))
    values = [float(box.locator("input:not([type=range])").input_value()) for box in boxes]
    assert values == pytest.approx([3, 0.5], rel=0.06)
