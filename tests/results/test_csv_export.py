import csv
import io

import numpy as np
import pytest

from kernelscope.results.csv_export import csv_bytes


def read(data):
    return list(csv.reader(io.StringIO(data.decode(), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "\r=1"])
def test_formulas_become_text_in_cells_and_header(text):
    assert read(csv_bytes([text], [[text]])) == [["'" + text]] * 2


def test_numbers_and_plain_text_are_left_alone():
    row = [-1.5, np.float64(-0.1), np.int64(-3), "-1", "-2e-3", 'a, "b"\nc', "海 a=b", None]
    assert read(csv_bytes([], [row]))[1] == ["-1.5", "-0.1", "-3", "-1", "-2e-3", 'a, "b"\nc', "海 a=b", ""]
