import cmath

from kernelscope.datasets.series import demo_csv


def test_dragging_a_pole_onto_the_other_makes_the_systems_alike(visit):
    visitor = visit("systems?frequency_b=2")
    assert float(visitor.fact("subspace")) < 0.2
    start, end = cmath.rect(0.9, 2), cmath.rect(0.95, 0.5)
    visitor.drag("poles", (start.real, start.imag), (end.real, end.imag))
    assert float(visitor.fact("subspace")) > 1.9


def test_a_long_table_is_uploaded_and_scored(visit, tmp_path):
    table = tmp_path / "series.csv"
    table.write_bytes(demo_csv().replace(b"tremor", b"shiver"))
    visitor = visit("systems?view=series&show=scores")
    visitor.upload("Your series", table)
    assert "shiver" in visitor.panel("confusion").text_content()
