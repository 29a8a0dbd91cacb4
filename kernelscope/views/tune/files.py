"""Tune's data sets and its drop targets."""

from kernelscope.board.data import PageData
from kernelscope.models.columns import TABLE, TEST_TABLE
from kernelscope.views.shared.importer import Importer

DATA = PageData("tune", ("data",), lambda settings: settings.get("data", "points"))
UPLOAD = Importer(DATA, "table", "Upload a table", TABLE, accept="one")
TEST_UPLOAD = Importer(DATA, "test_table", "Upload test rows", TEST_TABLE, accept="one")
