"""What could make a study's scores mislead, and what was made of its blanks."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from kernels.core.errors import brief
from kernelscope.formatting import counted, first_few
from kernelscope.models.bench.pool import Grouping
from kernelscope.models.bench.study import Study
from kernelscope.models.columns import GROUP
from kernelscope.models.split import copies_among, rows_copied


def copied(study: Study) -> int:
    """How many test items are also training items, target and all, if that is enough to matter."""
    items = np.r_[study.training, study.test]
    held = np.arange(len(items)) >= len(study.training)
    if study.pool.kind == "table":
        return rows_copied(np.column_stack([study.items[items], study.truth[items]]), held)
    prints = [(_fingerprint(study.pool.kind, study.items[i]), study.truth[i]) for i in items]
    return copies_among(pd.factorize(pd.Series(prints))[0], held)


def cautions(study: Study) -> list[str]:
    found = [*_of_blanks(study), *_of_classes(study)]
    if count := copied(study):
        found.append(f"{count:,} of the {len(study.test):,} test {study.plural} are copies of training ones.")
    if study.split.how == "random" and study.pool.originals is not None:
        groupings = (each for key, each in study.pool.groupings.items() if key != study.question.target)
        if related := next((each for each in groupings if _relates_items(study, each)), None):
            found.append(
                f"{study.plural.capitalize()} seem to come in groups ({related.title}: "
                f"{first_few([*map(brief, related.values.unique())], 2)}). To score on new groups, "
                "set them aside by group, under “Test”."
            )
    return found


def _of_blanks(study: Study) -> Iterator[str]:
    numbers = [each.name for each in study.task.inputs if not each.levels]
    if blanks := sum(int(pool.columns[numbers].isna().to_numpy().sum()) for pool in study.pools):
        yield f"The training {study.plural}’ median stands in for {counted(blanks, 'blank input')}."
    for j, column in enumerate(study.task.inputs):
        if column.levels and (new := study.items[len(study.pool) :, j] < 0).sum() > len(new) / 2:
            yield f"Most added rows have a {brief(column.name)} that no training row has. Check its spelling."


def _of_classes(study: Study) -> Iterator[str]:
    if study.task.classes is None:
        return
    if unknown := study.class_names[len(study.task.classes) :]:
        yield f"No training {study.noun} is {first_few([*map(brief, unknown)])}, so none is predicted."
    tested = set(study.truth[study.test].tolist())
    if tested and (untested := [name for code, name in enumerate(study.class_names) if code not in tested]):
        yield f"No test {study.noun} is {first_few([*map(brief, untested)])}, so that is not tested."


def _relates_items(study: Study, grouping: Grouping) -> bool:
    """If it is named as a subject, is words in the items' names, or has many groups of one target each."""
    groups, y = grouping.values.to_numpy()[study.training], pd.Series(study.task.y)
    settles_target = y.groupby(groups).nunique().max() == 1
    if settles_target and len(set(groups)) <= y.nunique():  # it only repeats the label
        return False
    if grouping.pattern:
        return bool(grouping.values.str.isdecimal().mean() < 0.5)
    return bool(GROUP.search(grouping.title)) or (
        settles_target and 4 * y.nunique() <= len(set(groups)) <= len(y) / 3
    )


def _fingerprint(kind: str, item: Any) -> object:
    if kind == "graphs":
        edges = item.sparse_adjacency
        return item.labels, edges.indptr.tobytes(), edges.indices.tobytes(), edges.data.tobytes()
    return (
        item.tobytes() if kind == "series" else (item.thumbnail, item.duration) if kind == "clips" else item
    )
