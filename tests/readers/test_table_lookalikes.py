"""Rows and cells that pass for something else: data for a header, or a firm for a total."""

import gzip
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from kernelscope.errors import InputError
from tests.readers.test_tables import column, one_column, read

SCORES = "name,score\nAl,71\nBo,64\nCy,absent\nDi,80\nEd,55\nFay,90\n"


@pytest.mark.parametrize("options", [{}, {"header": "1"}])
def test_a_word_among_numbers_is_no_header(options):
    table, reading = read(SCORES, **options)
    assert table.names == ["name", "score"] and len(table) == 6
    assert "'absent' on line 4 is not a number" in reading.doubts[0]


@pytest.mark.parametrize("first", ["<0.5", "ND", ">100"])
def test_a_value_past_the_limit_of_detection_is_no_header(first):
    table, _ = read(f"id,lead\ns0,{first}\ns1,1.9\ns2,2.8\ns3,3.1\ns4,4.4\n")
    assert table.names == ["id", "lead"] and len(table) == 5


def test_two_lines_that_could_each_be_the_header_are_a_doubt():
    assert "line 1 may be" in read(SCORES.replace("71", "absent"))[1].doubts[0]


def test_a_chosen_header_loses_no_row_below_it():
    table, _ = read("site,Hill\nheight,40\nyear,level\n2001,3\n2002,4\n2003,5\n", header="1")
    assert table["site"].cells.tolist() == ["height", "year", "2001", "2002", "2003"]


def test_a_loggers_first_line_is_no_header():
    top = "TOA5,Stn,CR1000,1234,Std.32,a.CR1,123,Table1\nTIMESTAMP,RECORD,BattV,AirT\nTS,RN,Volts,Deg C\n"
    table, _ = read(top + "".join(f"2021-01-01 0{i}:00:00,{i},8.2,9.{i}\n" for i in range(5)))
    assert table.names == ["TIMESTAMP", "RECORD", "BattV", "AirT"] and len(table) == 5


def test_a_first_row_of_categories_that_recur_is_data():
    rows = "p,x,s,n\ne,x,s,y\ne,b,s,w\np,x,y,w\n" * 2
    assert len(read(rows)[0]) == 8
    assert len(read(2 * f"class,cap,skin,colour\n{rows}")[0]) == 16


@pytest.mark.parametrize("form", ["{0}-{2:02}", "{0}/{2:02}", "{0}-{1}", "{0}/{1}"])
def test_a_school_year_is_dated_by_its_start(form):
    years = range(1998, 2015)
    table, reading = read(one_column(*(form.format(year, year + 1, (year + 1) % 100) for year in years)))
    assert table.to_pandas().v.tolist() == [pd.Timestamp(year, 1, 1) for year in years]
    assert "run over two years" in reading.notes[0]


def test_a_round_negative_number_that_recurs_among_positive_ones_is_a_mark():
    assert np.isnan(column("5", "-200", "9", "-200", "7", "8").values).sum() == 2
    assert not np.isnan(column("5", "-200", "-90", "-200", "70", "8").values).any()


def test_more_ways_to_write_a_time():
    assert column("18.00.00", "19.30.05", name="Time").values.tolist() == [64800, 70205]
    assert column("0 days 02:00:00", "1 day, 0:00:01").values.tolist() == [7200, 86401]
    assert read("YEAR,DOY,y\n2020,366,1\n2021,32,2\n")[0].to_pandas().date.tolist() == [
        pd.Timestamp("2020-12-31"),
        pd.Timestamp("2021-02-01"),
    ]


def test_a_statistical_offices_flags_are_marks():
    assert column("5.2", "8.94 b", "9.7 ep", "3.1").values.tolist() == [5.2, 8.94, 9.7, 3.1]


def test_a_total_that_is_smaller_than_its_parts_is_a_doubt():
    text = "firm,sales\nShell,9\nBP,14\nEni,8\nTotal,{}\n"
    assert read(text.format(10))[1].doubts and not read(text.format(31))[1].doubts


def test_a_cell_merged_down_holds_for_all_its_rows():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["site", "y"], ["a", 1], [None, 2], ["b", 3], [None, 4]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(content)
    assert read(content.getvalue())[0]["site"].cells.tolist() == ["a", "a", "b", ""]


def test_a_summary_that_pandas_saved_as_a_workbook():
    content = io.BytesIO()
    frame = pd.DataFrame({"g": list("aabbcc"), "v": [1.5, 2, 3, 4.5, 5, 6]})
    frame.groupby("g").agg({"v": ["mean", "sum"]}).to_excel(content)
    assert read(content.getvalue())[0].to_pandas().values.tolist()[0] == ["a", 1.75, 3.5]


def test_a_packed_file_is_named_as_one(caplog):
    with pytest.raises(InputError, match="Unpack it"):
        read(gzip.compress(SCORES.encode(), mtime=0))
    assert not caplog.records


@pytest.mark.parametrize(
    ("options", "first", "last"),
    [({}, "2020-10", "2021-03"), ({"row_year": "end"}, "2019-10", "2020-03")],
)
def test_months_across_that_pass_december_run_into_another_year(options, first, last):
    table, reading = read("Year,Oct,Nov,Dec,Jan,Feb,Mar\n2020.0,1,2,3,4,5,6\n2021.0,7,8,9,1,2,3\n", **options)
    assert table.to_pandas().date[[0, 5]].tolist() == [pd.Timestamp(first), pd.Timestamp(last)]
    assert bool(reading.doubts) == (not options)
