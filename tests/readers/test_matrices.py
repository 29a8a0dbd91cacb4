import io

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from kernelscope.errors import InputError
from kernelscope.readers.matrices import MATRIX, resembles
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_uploads
from kernelscope.readers.tables import read_grid
from tests.support.kinds import npy

POINTS = np.random.default_rng(0).normal(size=(6, 3))
GRAM, DISTANCES = POINTS @ POINTS.T, squareform(pdist(POINTS))
NAMES, LABELS = ["oak", "elm", "ash", "fir", "yew", "box"], ["a", "a", "a", "b", "b", "b"]
NUMBERED = [f"item {i}" for i in range(1, 7)]
ROAD = np.array([[0, 5, 9, 8], [5, 0, 7, 6], [9, 7, 0, 4], [8, 6, 4, 0]])


def saved(array, **options):
    np.savetxt(file := io.StringIO(), array, **options)
    return file.getvalue()


def read(*contents, **told):
    files = [
        (f"{i}.csv", each.encode() if isinstance(each, str) else each) for i, each in enumerate(contents)
    ]
    return MATRIX(from_uploads(files), reading := Reading(told)), reading


def frame(values, names=NAMES):
    return pd.DataFrame(values, names, names)


WAYS = {
    "npy": (npy, NUMBERED, None),
    "savetxt": (saved, NUMBERED, None),
    "comment": (lambda m: saved(m, delimiter=",", header=",".join(NAMES)), NAMES, None),
    "pandas": (lambda m: frame(m).to_csv(), NAMES, None),
    "header": (lambda m: frame(m).to_csv(index=False), NAMES, None),
    "row names": (lambda m: frame(m).to_csv(header=False), NAMES, None),
    "R": (lambda m: frame(m).to_csv(sep=" ", index_label=False), NAMES, None),
    "R, numbered": (lambda m: frame(m, range(1, 7)).to_csv(index_label=False), list("123456"), None),
    "numbered": (lambda m: pd.DataFrame(m).to_csv(), list("012345"), None),
    "numbered header": (lambda m: pd.DataFrame(m).to_csv(index=False), list("012345"), None),
    "decimal comma": (lambda m: frame(m).to_csv(sep=";", decimal=","), NAMES, None),
    "title": (lambda m: "My matrix\n\n" + frame(m).to_csv(sep="\t"), NAMES, None),
    "other order": (lambda m: frame(m)[sorted(NAMES)].to_csv(), NAMES, None),
    "label last": (lambda m: frame(m).assign(kind=LABELS).to_csv(), NAMES, LABELS),
    "class first": (lambda m: saved(np.c_[[1, 1, 1, 2, 2, 2], m], fmt="%.17g"), NUMBERED, list("111222")),
    "class last": (
        lambda m: pd.DataFrame(m).assign(y=[1, 1, 1, 2, 2, 2]).to_csv(),
        list("012345"),
        list("111222"),
    ),
    "PHYLIP": (lambda m: "   6\n" + frame(m).to_csv(sep=" ", header=False), NAMES, None),
    "lower": (lambda m: frame(m).where(np.tri(6, dtype=bool)).to_csv(), NAMES, None),
    "upper": (lambda m: frame(m).where(np.tri(6, dtype=bool).T).to_csv(na_rep="NA"), NAMES, None),
    "zeros above": (lambda m: npy(np.tril(m)), NUMBERED, None),
    "ragged": (lambda m: "".join(saved([r[: i + 1]]) for i, r in enumerate(m)), NUMBERED, None),
    "ragged upper": (
        lambda m: "".join(saved([r[i:]], delimiter=",") for i, r in enumerate(m)),
        NUMBERED,
        None,
    ),
}


@pytest.mark.parametrize(("values", "kind"), [(GRAM, "gram"), (DISTANCES, "distance")], ids=["K", "D"])
@pytest.mark.parametrize("way", WAYS)
def test_a_matrix_is_read_however_it_was_saved(way, values, kind):
    write, names, labels = WAYS[way]
    matrix, reading = read(write(values))
    np.testing.assert_allclose(matrix.values, values, rtol=1e-14)
    assert (matrix.kind, matrix.names, matrix.labels) == (kind, names, labels or [""] * 6)
    assert not reading.doubts
    assert all(map(MATRIX.takes, reading.guesses))


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (",a,b,c,d\na\nb,5\nc,9,7\nd,8,6,4", "abcd"),
        (",a,b,c\nb,5\nc,9,7\nd,8,6,4", "abcd"),
        (",b,c,d\na,5,9,8\nb,,7,6\nc,,,4", "abcd"),
        (",a,b,c,d\na,-,5,9,8\nb,,-,7,6\nc,,,-,4\nd,,,,-", "abcd"),
        ("4\na\nb 5\nc 9 7\nd 8 6 4", "abcd"),
        ("5\n9\t7\n8\t6\t4", ""),
        ("5,9,8\n7,6\n4", ""),
        (",5,9,8\n,,7,6\n,,,4", ""),
        (",5,9,8\n5,,7,6\n9,7,,4\n8,6,4,", ""),
        (npy(squareform(ROAD).astype(float)), ""),
    ],
    ids=range(10),
)
def test_distances_may_lack_their_diagonal(content, names):
    matrix, _ = read(content)
    assert matrix.values.tolist() == ROAD.tolist()
    assert (matrix.kind, matrix.names) == ("distance", list(names) or NUMBERED[:4])


def test_a_first_row_that_counts_is_no_header_if_the_matrix_needs_it():
    assert len(read("0,1,2,3\n1,0,1,2\n2,1,0,1\n3,2,1,0")[0]) == 4


def test_squared_distances_are_a_doubted_guess_and_the_control_wins():
    matrix, reading = read(npy(DISTANCES**2))
    assert matrix.kind == "squared" and "triangle inequality" in reading.doubts[0]
    for kind in ("gram", "distance", "squared"):
        matrix, reading = read(npy(DISTANCES**2), entries=kind)
        assert matrix.kind == kind and not reading.doubts


def test_asymmetry_is_named_and_either_half_can_be_had():
    text = ",a,b,c\na,4,1,2\nb,3,4,1\nc,2,1,4"
    matrix, reading = read(text)
    assert matrix.values[0, 1] == matrix.values[1, 0] == 2
    assert "'a' and 'b' have 1 one way and 3 the other" in reading.doubts[0]
    assert [read(text, triangle=half)[0].values[0, 1] for half in ("upper", "lower")] == [1, 3]
    assert not read("1,0.501,0.2\n0.502,1,0.3\n0.2,0.3,1")[1].doubts


@pytest.mark.parametrize(
    ("write", "said"),
    [
        (lambda m: saved(m, fmt="%.3f"), "3 decimals"),
        (lambda m: saved(m, fmt="%.6g"), "6 significant digits"),
        (lambda m: npy(m.astype(np.float32)), "single precision"),
        (lambda m: frame(m.astype(np.float32)).to_csv(), "single precision"),
    ],
)
def test_rounding_is_found_and_bounds_the_true_error(write, said):
    matrix, reading = read(write(GRAM))
    assert said in " ".join(reading.notes)
    assert (np.abs(matrix.values - GRAM) <= matrix.error).all()
    assert np.abs(matrix.values - GRAM).max() > matrix.error.max() / 20
    assert read(write(GRAM), rounded="0")[0].error is None


@pytest.mark.parametrize(
    "labels",
    [
        "\n".join(LABELS),
        "\n".join(["class", *LABELS]),
        ",".join(LABELS),
        npy(np.array(LABELS)),
        pd.Series(LABELS).to_csv(),
        pd.DataFrame({"tree": NAMES, "group": LABELS})[::-1].to_csv(index=False),
        pd.DataFrame({"tree": NAMES, "group": LABELS})[::-1].to_csv(index=False, header=False, sep=" "),
    ],
    ids=range(7),
)
def test_labels_come_from_a_second_file_in_either_order(labels):
    for files in ((frame(GRAM).to_csv(), labels), (labels, frame(GRAM).to_csv())):
        matrix, reading = read(*files)
        assert (matrix.names, matrix.labels, reading.doubts) == (NAMES, LABELS, [])


def test_a_second_file_may_name_the_items_or_have_spaces_in_its_labels():
    assert read(npy(GRAM), "\n".join(NAMES))[0].names == NAMES
    assert read(npy(GRAM), "Iris setosa\n" * 3 + "Iris virginica\n" * 3)[0].labels[3] == "Iris virginica"


def test_labels_that_do_not_fit_are_skipped_and_the_matrix_stays():
    matrix, reading = read(npy(GRAM), "a\nb\na")
    assert not any(matrix.labels) and "3 rows for 6 items" in reading.skipped[0][1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(np.array([[1, "a"], [None, 2]], dtype=object)), "Python objects"),
        (npy(GRAM)[:-9], "damaged"),
        (npy(GRAM * 1j), "complex"),
        (npy(POINTS), r"\(6, 3\)"),
        (npy(np.eye(2001, dtype=bool)), "limit is 2,000"),
        (saved(POINTS), "6 rows and 3 columns"),
        ("0,1,inf\n1,0,2\ninf,2,0", "'item 1' and 'item 3' is inf"),
        ("0,1,\n1,0,2\n,2,0", "no number for 1 pair"),
        ("0,1,3\n1,0,oops\n3,2,0\n", "'oops' on line 2"),
        ("a,b\nc,d", "no column of numbers"),
        ("a\nb", "one column"),
    ],
    ids=range(11),
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_only_a_symmetric_square_that_is_no_graph_resembles_a_matrix():
    def judged(text):
        return resembles(read_grid(text.encode(), "file", Reading()))

    assert judged(frame(GRAM).to_csv()) and judged(saved(DISTANCES)) and judged(WAYS["lower"][0](DISTANCES))
    assert not judged(saved(np.random.default_rng(0).normal(size=(6, 6))))
    assert not judged(saved(POINTS)) and not judged("0,1,1\n1,0,0\n1,0,0")


def test_a_second_matrix_is_not_taken_for_labels():
    matrix, reading = read(saved(GRAM), saved(DISTANCES))
    assert not any(matrix.labels) and "second matrix" in reading.skipped[0][1]


def test_a_missing_first_entry_does_not_turn_a_row_into_names_in_silence():
    text = ",0.5,0.25\n0.5,1,0.5\n0.25,0.5,1"
    assert "may be an entry" in read(text)[1].doubts[0]
    assert len(read(text, header="0")[0]) == len(read(f"NaN{text}")[0]) == 3
