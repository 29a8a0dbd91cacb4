from collections import Counter

import numpy as np
import pytest

from kernelscope.errors import InputError
from kernelscope.models.texts import sample, text_space
from kernelscope.readers.texts.collection import Entry, Texts


def collection(texts):
    return Texts.of([Entry(text, label=text) for text in texts])


def test_the_default_kernel_is_the_cosine_of_trigram_counts():
    words = ["Banana", "bandana", "cabana", "ab"]
    compared = text_space(collection(words))
    counts = [Counter(word.lower()[i : i + 3] for i in range(len(word) - 2)) for word in words[:3]]
    dots = np.array([[sum(a[run] * b[run] for run in a) for a in counts] for b in counts])
    np.testing.assert_allclose(compared.space.gram, dots / np.sqrt(np.outer(*[dots.diagonal()] * 2)))
    assert compared.items.labels == words[:3] and compared.skipped == [("text 4", "It is shorter than n.")]


def test_texts_that_are_all_too_short_say_what_to_move():
    with pytest.raises(InputError, match="Lower n"):
        text_space(collection(["a", "bc"]))


def test_past_the_limit_a_sample_is_compared_and_keeps_its_labels():
    texts = collection([f"number {i}" for i in range(2100)])
    items, _, _, notes, _ = text_space(texts)
    assert len(items) == 2000 and "2,000 of the 2,100" in notes[0]
    assert [int(name[5:]) - 1 for name in items.names] == [int(label[7:]) for label in items.labels]
    assert len(sample(collection(["x" * 10] * 9), characters=35)) == 3
