"""Reads a published archive independently of the browser's code."""

import json
import re
import zlib
from base64 import b64decode

from tests.support.boards import read_array


class ReadArchive:
    def __init__(self, records, contents):
        self.text = records.decode()
        self.records = [json.loads(line) for line in self.text.splitlines()]
        self.unpacked_size = len(records) + len(contents)
        self.scenes, self.places = (self.records[-1]["index"][key] for key in ("scenes", "places"))
        self.blobs, at = {}, 0
        for name, length in self.records[-1]["blobs"]:
            self.blobs[name] = contents[at : at + length]
            at += length

    def controls(self, frame):
        return [self.records[number] for number in frame["reply"]["controls"]]

    def has(self, frame, key):
        return any(control["key"] == key for control in self.controls(frame))

    def value(self, frame, key):
        value = next(control["value"] for control in self.controls(frame) if control["key"] == key)
        return float(value["$number"]) if isinstance(value, dict) else value

    def panels(self, frame):
        return {self.records[number]["id"]: self.records[number] for number in frame["reply"]["panels"]}

    def track(self, frame, key):
        """The number of the frame that each value of a control leads to."""
        return dict(self.records[frame["tracks"][key]]) if key in frame["tracks"] else {}

    def array(self, reference):
        return read_array(reference, self.blobs)


def read_archives(text):
    """Every archive in a script, or in a whole page."""
    found = re.findall(r'kernelscopeArchives \?\?= \{\}\)\[".*?"\] = (\[".*?"\]);', text)
    return [ReadArchive(*(zlib.decompress(b64decode(part)) for part in json.loads(each))) for each in found]


def read_archive(text):
    (archive,) = read_archives(text)
    return archive
