"""What a file's name and first bytes say of its format, before any reader opens it."""

import re
from pathlib import PurePosixPath

# Not .ts, which is also a format of time series.
VIDEOS = (
    *("mp4", "m4v", "mov", "qt", "3gp", "3g2", "webm", "mkv", "avi", "divx", "mts", "m2ts", "m2t"),
    *("mpg", "mpeg", "vob", "ogv", "wmv", "asf", "flv", "f4v"),
)
IMAGES = ("png", "jpg", "jpeg", "tif", "tiff", "bmp", "webp", "gif", "pgm", "ppm")
IMAGE_STARTS = {
    "GIF": rb"GIF8[79]a",
    "PNG": rb"\x89PNG",
    "WebP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "JPEG": rb"\xff\xd8\xff",
    "BMP": rb"BM....\0\0\0\0",
    "PNM": rb"P[2356]\s+[#\d]",
}
BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"skip")  # that an MP4 may open with
_VIDEO_STARTS = (
    *(b"...." + box for box in BOXES),
    rb"RIFF....AVI |\x1aE\xdf\xa3|OggS|FLV\x01|0&\xb2u|\0\0\x01\xba",
    rb"(....)?G.{187}(....)?G.{187}(....)?G",  # the packets of a transport stream
)

_PAPERS = re.compile(r"(?i)(read_?me|licen[cs]e|citation|changelog|copying)\b")
_AS_CSV, _AS_TEXT = "Export the table as CSV.", "Save its text as .txt, or its table as CSV."
# What is not read: its extensions, how such a file starts, and the cure.
_UNREAD = {
    "a PDF": ("pdf", rb"%PDF-", _AS_TEXT),
    "a Word file": ("doc docx odt rtf pages", rb"\{\\rtf", _AS_TEXT),
    "a presentation": ("ppt pptx odp", b"", _AS_TEXT),
    "a web page": ("html htm", rb"(?i)\s*<(!doctype )?html", _AS_TEXT),
    "a Parquet file": ("parquet pq", rb"PAR1\x15", "Save it as CSV, such as with pandas' to_csv."),
    "an Arrow file": ("feather arrow", rb"ARROW1\0", "Save it as CSV, such as with pandas' to_csv."),
    "a Graphviz file": ("dot gv", b"", "Convert it to GML, with Graphviz's gv2gml."),
    "a Numbers file": ("numbers", b"", "Export it as CSV or xlsx."),
    "a database": ("sqlite sqlite3 db mdb accdb", rb"SQLite format 3\0", _AS_CSV),
    "an HDF5 or NetCDF file": ("h5 hdf5 nc", rb"\x89HDF|CDF[\1\2]", _AS_CSV),
    "a MATLAB file": ("mat", rb"MATLAB \d", "Save it as CSV, with writematrix or writetable."),
    "a file of R, SPSS, Stata or SAS": ("rds rda rdata sav dta sas7bdat", b"", _AS_CSV),
    "a Python pickle": ("pkl pickle joblib pt pth", rb"\x80[\2-\5]", _AS_CSV),
    "an archive other than ZIP": (
        "gz tgz tar bz2 xz 7z rar zst",
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
        "Unpack it, and add what it holds.",
    ),
    "a sound file": ("mp3 wav flac m4a aac", rb"ID3[\2-\4]|fLaC|RIFF....WAVE", "Save its samples as CSV."),
}


def extension(name: str) -> str:
    return PurePosixPath(name).suffix[1:].lower()


def is_media(head: bytes) -> bool:
    """Whether a file starts as a video or an image does. A text may too, but has no control characters."""
    starts = b"|".join([*_VIDEO_STARTS, *IMAGE_STARTS.values()])
    return bool(re.match(starts, head, re.DOTALL) and re.search(rb"[\x01-\x08]", head[:2000]))


def is_paperwork(name: str) -> bool:
    """Whether a file that lies beside others is about them, or is of a type that is not read."""
    return bool(_PAPERS.match(name) or why_not_read(name))


def why_not_read(name: str, head: bytes = b"") -> str:
    """The reason, if a file's name or its first bytes show a format that no reader takes."""
    for what, (extensions, start, cure) in _UNREAD.items():
        if extension(name) in extensions.split() or (start and re.match(start, head, re.DOTALL)):
            return f"It is {what}, which is not read. {cure}"
    return ""
