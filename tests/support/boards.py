"""Reading a board's reply, and judging what it shows."""

import json
import re
import struct
import zlib

import numpy as np

from kernelscope.board.wire import pack


def unpack(reply):
    """The JSON body of a reply, and the blobs that came with it by name. A server's reply is deflated."""
    if reply[4:12] != b'{"body":':
        reply = zlib.decompress(reply, -zlib.MAX_WBITS)
    at = 4 + struct.unpack_from("<I", reply)[0]
    head, blobs = json.loads(reply[4:at]), {}
    for name, length in head["blobs"]:
        blobs[name], at = reply[at : at + length], at + length
    return head["body"], blobs


def all_frames(answer, key, values):
    """A slider's frames, in as many batches as it takes. `answer` gives the reply to a request."""
    frames = []
    while values:
        body, blobs = unpack(answer({"sweep": key, "values": values}))
        frames += [json.loads(blobs[frame["$blob"]]) for frame in body["batch"]["frames"]]
        values = values[body["batch"]["tried"] :]
    return frames


def read_array(reference, blobs):
    """The numbers that a reference stands for, read independently of the browser's code."""
    planes, shape = np.frombuffer(blobs[reference["$blob"]], "u1"), reference["shape"]
    stored = np.tri(shape[0], dtype=bool) if reference.get("symmetric") else np.ones(shape, bool)
    content = planes.reshape(-1, stored.sum()).T
    if reference["form"] != "levels":
        return np.frombuffer(content.tobytes(), reference["form"]).reshape(shape)
    natural, errors = content @ 256 ** np.arange(content.shape[1]), np.zeros(shape)
    errors[stored] = np.where(natural % 2, -(natural + 1) // 2, natural // 2)
    errors = errors + np.tril(errors, -1).T if reference["symmetric"] else errors
    return errors.cumsum(axis=0).cumsum(axis=1) * 10.0 ** reference["exponent"]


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
