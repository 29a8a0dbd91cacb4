"""The listener, and the stretches that nested work counts in."""

import threading

import pytest

from kernels.core.progress import each, part, report, reporting


def test_without_a_listener_a_loop_gets_its_own_items_and_no_cost_is_read():
    items = [1, 2]
    report(0.5)
    with part(0, 0.5):
        assert each(items, (1 / 0 for _ in items)) is items


def test_the_share_never_falls_and_stays_within_0_and_1():
    seen = []
    with reporting(seen.append):
        for share in (-1, 0.5, 0.2, float("nan"), 7):
            report(share)
    assert seen == [0, 0.5, 0.5, 0.5, 1]


def test_nested_work_counts_within_its_stretch():
    seen = []
    with reporting(seen.append):
        with part(0, 0.5):
            for _ in each("ab", [1, 3]):
                report(0.5)
        report(0.75)
    assert seen == [0.0625, 0.125, 0.3125, 0.5, 0.5, 0.75]


def test_leaving_a_loop_early_gives_the_stretch_back():
    seen = []
    with reporting(seen.append):
        for _ in each(iter("abcd")):
            break
        report(0.5)
    assert seen == [0.5]


def test_the_previous_listener_returns_even_after_an_error():
    outer, inner = [], []
    with reporting(outer.append), part(0.5, 1):
        with pytest.raises(KeyboardInterrupt), reporting(inner.append):
            report(0.25)
            raise KeyboardInterrupt
        with reporting(None):
            report(1)
        report(0.5)
    report(1)
    assert (outer, inner) == ([0.75, 1], [0.25])


def test_another_thread_is_not_heard():
    seen = []
    with reporting(seen.append):
        thread = threading.Thread(target=report, args=[1])
        thread.start()
        thread.join()
    assert seen == []


def test_a_loop_that_is_closed_late_disturbs_nothing():
    seen = []
    with reporting(seen.append):
        with part(0, 0.5):
            abandoned = each("ab")
            next(abandoned)
        abandoned.close()
        report(0.75)
    assert seen == [0.5, 0.75]
