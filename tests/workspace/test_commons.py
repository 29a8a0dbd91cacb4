import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from kernelscope.workspace.commons import Commons


def test_the_longest_unused_gives_way_and_a_giant_is_not_kept():
    commons = Commons(10**6)
    for key in range(30):
        commons.keep(key, SimpleNamespace(size=50_000))
        assert commons.find(0) and commons.size <= 10**6
    assert commons.find(29) and not commons.find(1)
    commons.keep("giant", SimpleNamespace(size=900_000))
    assert not commons.find("giant") and commons.find(29)


def test_many_who_ask_at_once_get_one_result():
    commons, together, runs = Commons(), threading.Barrier(8), []

    def compute():
        runs.append(threading.Event().wait(0.05))
        return SimpleNamespace(size=1)

    def ask(_):
        together.wait()
        return id(commons.get("key", compute))

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == len(runs) == 1


def test_a_failure_is_not_kept():
    commons = Commons()
    with pytest.raises(ZeroDivisionError):
        commons.get("key", lambda: 1 / 0)
    assert commons.get("key", lambda: SimpleNamespace(size=1)).size == 1
