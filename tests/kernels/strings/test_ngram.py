import unicodedata

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from kernels import Graph, KernelError, NGramKernel, Normalized, NStepWalkKernel
from kernels.strings.units import spans

TEXTS = ["", "a", "banana", "bandana", "ананас и банан", "香蕉香蕉", "a😀a😀a", "aaaaaa"]


@pytest.mark.parametrize("n", [1, 2, 3, 6, 50])
def test_counts_the_pairs_of_places_with_equal_runs(n):
    def matches(s, t):
        return sum(s[i : i + n] == t[j : j + n] for i in range(len(s) - n + 1) for j in range(len(t) - n + 1))

    kernel, expected = NGramKernel(n), np.array([[matches(s, t) for t in TEXTS] for s in TEXTS])
    assert_array_equal(kernel(TEXTS), expected)
    assert_array_equal(kernel(TEXTS[:3], np.array(TEXTS[2:])), expected[:3, 2:])
    assert_array_equal(kernel.diag(TEXTS), np.diag(expected))


def test_n_grams_are_the_common_walks_of_two_chains():
    texts = TEXTS[1:]
    chains = [Graph(np.eye(len(text), k=1), text) for text in texts]
    walks = NStepWalkKernel(2, labels="vertices")(chains) - NStepWalkKernel(1, labels="vertices")(chains)
    assert_array_equal(walks, NGramKernel(3)(texts))


@pytest.mark.parametrize(
    ("unit", "text", "expected"),
    [
        ("letters", "e\u0301a", ["e\u0301", "a"]),
        ("letters", "नमस्ते", ["न", "म", "स्ते"]),
        ("letters", "👩🏽‍🚀🇫🇷🇩🇪!", ["👩🏽‍🚀", "🇫🇷", "🇩🇪", "!"]),
        ("letters", "\u1112\u1161\u11ab글", ["\u1112\u1161\u11ab", "글"]),
        ("words", "It's 'late', Zoe\u0308.", ["It's", "late", "Zoe\u0308"]),
        ("words", "नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("words", "我爱NY。", ["我", "爱", "NY"]),
    ],
)
def test_units(unit, text, expected):
    assert [text[start:end] for start, end in spans(text, unit)] == expected


def test_letters_do_not_depend_on_how_accents_are_stored():
    texts = [unicodedata.normalize(form, "crème brûlée 한글") for form in ("NFC", "NFD")]
    assert Normalized(NGramKernel(2, "letters"))(texts)[0, 1] == pytest.approx(1)
    assert Normalized(NGramKernel(2))(texts)[0, 1] < 0.9


def test_words_and_case():
    texts = ["Die Straße, die Stadt", "DIE STRASSE"]
    assert NGramKernel(2, "words")(texts)[0, 1] == 0
    assert NGramKernel(2, "words", ignore_case=True)(texts)[0, 1] == 1


@pytest.mark.parametrize(
    ("inputs", "message"),
    [("text", "list of one or more"), ([], "list of one or more"), (["a", b"b"], r"X\[1\]")],
)
def test_bad_inputs_are_named(inputs, message):
    with pytest.raises(KernelError, match=message):
        NGramKernel()(inputs)


def test_explosive_sizes_are_refused():
    with pytest.raises(KernelError, match="Lower n"):
        NGramKernel(500_000)(["ab" * 500_000])
