import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from kernelscope.hosts.server import lane
from kernelscope.hosts.server.lane import Lane


def together(*works):
    async def run():
        one = Lane()
        return await asyncio.gather(*map(one.run, works), return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:  # after a browser test, Playwright's loop runs in the main one
        return thread.submit(asyncio.run, run()).result()


def test_quick_work_is_done_one_at_a_time_in_order_even_after_a_failure(monkeypatch):
    monkeypatch.setattr(lane, "_ALONE_SECONDS", 60)
    log = []

    def work(number):
        log.append(number)
        time.sleep(0.005)
        log.append(number)
        return 1 / number

    results = together(*(partial(work, number) for number in range(4)))
    assert log == [0, 0, 1, 1, 2, 2, 3, 3]
    assert isinstance(results[0], ZeroDivisionError) and results[1:] == pytest.approx([1, 1 / 2, 1 / 3])


def test_slow_work_lets_the_next_pass():
    passed = threading.Event()
    assert together(partial(passed.wait, 60), passed.set) == [True, None]
