"""A Python script that goes from the original files to the page's predictions."""

from collections.abc import Mapping, Sequence

_OF_COLUMNS = {"type": "types", "role": "roles"}


def read_call(kind: str, paths: Sequence[str], told: Mapping[str, str]) -> str:
    """The call of `ks.read_table`, or of its like, that reads the files with the import sheet's options."""
    options: dict[str, object] = {}
    by_column: dict[str, dict[str, str]] = {}
    for option, text in sorted(told.items()):
        what, dot, column = option.partition(".")
        if dot:
            by_column.setdefault(_OF_COLUMNS[what], {})[column] = text
        else:
            options[option] = text
    arguments = [*map(repr, paths), *(f"{name}={value!r}" for name, value in (options | by_column).items())]
    return f"ks.read_{kind}({', '.join(arguments)})"
