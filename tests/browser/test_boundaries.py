"""What each part of the browser code may know. These read its source, and need no browser."""

import re

import pytest

from tests.support.browser import ROOT

ASSETS = ROOT / "assets"
PLOTLY_CLASSES = (
    "scatterlayer|heatmaplayer|imagelayer|hm|js-line|js-fill|nsewdrag|main-svg|legend|colorbar|[xy]tick|ycb"
    "|trace|points?"
)
PLOTLY_MEMBERS = r"\.(_\w+|calcdata|[cdlpr]2[cdlpr])\b|_full[A-Z]|__data__|\bPlotly\b"
PLOTLY_SELECTORS = rf"""(?:["'`,>]|(?<=\s)(?<!\.\s))\.({PLOTLY_CLASSES})\b"""
# What is known, the pattern that betrays it, and the files that may know it.
SECRETS = {
    "Plotly's internals": (f"{PLOTLY_MEMBERS}|{PLOTLY_SELECTORS}", ("board/plotly/", "styles/plotly.css")),
    "the adapter's parts": (r"plotly/(?!adapter\.js)\w+\.js", ("board/plotly/",)),
    "Streamlit": (r"data-testid|st-key|setStateValue", ("board/hosts/streamlit", "styles/streamlit.css")),
    "the page": (r"\b(location|history)\.|documentElement|innerWidth", ("board/hosts/",)),
}


def code():
    """Each file's text without its comments, by its path in assets/."""
    files = [*ASSETS.glob("board/**/*.js"), *ASSETS.glob("styles/*.css")]
    comment = re.compile(r"/\*.*?\*/|(?:^| )// [^\n]*", re.DOTALL | re.MULTILINE)
    return {file.relative_to(ASSETS).as_posix(): comment.sub("", file.read_text("utf-8")) for file in files}


@pytest.mark.parametrize("secret", SECRETS)
def test_only_its_keepers_know(secret):
    pattern, keepers = SECRETS[secret]
    found = {path: match[0] for path, text in code().items() if (match := re.search(pattern, text))}
    assert not {path: word for path, word in found.items() if not path.startswith(keepers)}


def test_no_handler_is_assigned_as_a_property():
    """One that returns false cancels its event, which for a key press traps Tab."""
    assert not [path for path, text in code().items() if re.search(r"\.on(?!line)[a-z]+ = ", text)]


def test_no_module_has_a_variable_for_boards_to_share():
    assert not [path for path, text in code().items() if re.search(r"^(export )?let ", text, re.MULTILINE)]
