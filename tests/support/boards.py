"""Reading a board's reply, and judging what it shows."""

import json
import re
import struct

import numpy as np

from kernelscope.board.wire import pack


def unpack(reply):
    """The JSON body of a reply, and the names of the blobs that came with it."""
    (length,) = struct.unpack_from("<I", reply)
    head = json.loads(reply[4 : 4 + length])
    return head["body"], [name for name, _ in head["blobs"]]


def control(board, key):
    """The control with this key."""
    return next(each for each in board.controls if each["key"] == key)


def assert_presentable(board):
    """No failure, no blank figure and no NaN."""
    assert board.title and board.panels
    assert not [notice for notice in board.notices if "fault of its own" in notice["text"]]
    for id, panel in board.panels.items():
        words, _ = unpack(pack({key: part for key, part in panel.as_dict().items() if key != "figure"}))
        assert not re.search(r"\bnan\b", json.dumps(words), re.IGNORECASE), id
        if panel["type"] == "figure":
            _assert_drawn(id, panel["figure"])


def _assert_drawn(id, figure):
    finite = 0
    for trace in figure["data"]:
        values = np.asarray(trace.get("z", trace.get("y", trace.get("x", []))))
        if values.dtype.kind == "f":
            assert not np.isinf(values).any(), id
            finite += np.isfinite(values).sum()  # a NaN among numbers is a gap in a line
        else:
            finite += values.size
    assert finite, f"{id} is blank"
    assert '"$number"' not in json.dumps(unpack(pack(figure["layout"]))[0]), f"{id} has a broken layout"
