"""Small labelled files of each kind, and what is needed to work the Bench page."""

import csv
import io

import numpy as np

from tests.support.tabs import FakeTab


def flowers(rows=60, seed=0, blank=(), labelled=True):
    """A table with an id, two measurements in unlike units, a text input, a subject, a date and a class."""
    rng, lines = np.random.default_rng(seed), ["id,mass,width,soil,grower,day" + ",species" * labelled]
    for i in range(rows):
        code = i % 3
        mass, width = 1000 + 300 * code + 90 * rng.standard_normal(), rng.random() + (code == 1) / 2
        day = np.datetime64("2020-01-01") + np.timedelta64(7 * i % rows, "D")
        cells = [i + 1, round(mass), round(width, 3), rng.choice(["clay", "sand"]), f"g{i % 5}", day]
        lines.append(
            ",".join(map(str, cells + ["" if i in blank else ["aster", "=iris", "rose"][code]] * labelled))
        )
    return "\n".join(lines)


def waves(count=24, seed=0, numeric=False):
    """A `.ts` file of slow and quick waves; or of waves labelled by their frequency."""
    rng, lines = np.random.default_rng(seed), ["@problemName waves"]
    lines += ["@targetlabel true" if numeric else "@classLabel true slow quick", "@data"]
    for i in range(count):
        pace = rng.uniform(0.3, 1.2) if numeric else (0.5, 0.7)[i % 2]
        values = np.sin(pace * np.arange(30 + i % 5) + 6 * rng.random())
        values += 0.3 * rng.standard_normal(len(values))
        lines.append(
            ",".join(map(str, values.round(3)))
            + f":{round(pace, 2) if numeric else ('slow', 'quick')[i % 2]}"
        )
    return "\n".join(lines)


def rings_and_chains(count=16):
    """Edge lists, in a folder for each class."""
    files = {}
    for i in range(count):
        size, closed = 4 + i // 2, i % 2
        edges = [f"v{j},v{(j + 1) % size}" for j in range(size - 1 + closed)]
        files[f"shapes/{('chain', 'ring')[closed]}/g{i}.csv"] = "\n".join(["source,target", *edges])
    return files


def reviews(count=30, seed=0):
    rng = np.random.default_rng(seed)
    words = {"good": ["fine", "lovely", "splendid"], "bad": ["dull", "awful", "dreary"]}
    rows = [
        f"{label},it was {' and '.join(rng.choice(words[label] + ['long', 'new'], 4))} all the way through"
        for label in [*words] * (count // 2)
    ]
    return "\n".join(["label,text", *rows])


def bench(files, runner=None):
    return FakeTab("bench", runner).upload("files", files).wait()


def panel(tab, id):
    return next(each for each in tab.reply["panels"] if each["id"] == id)


def label(tab, name):
    """What a fact calls itself."""
    return next(
        fact["label"] for each in tab.reply["panels"] for fact in each["facts"] if fact["name"] == name
    )


def predictions(tab):
    return list(csv.DictReader(io.StringIO(tab.edit("view", "export").download("predictions").decode())))
