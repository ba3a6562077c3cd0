import random
import threading
import time

import pytest

from fastcoref.runs.threads import Threads, core_count, read_ahead


def test_results_keep_their_order_and_few_items_are_under_way():
    taken, pauses = [], random.Random(0)

    def items():
        for number in range(60):
            taken.append(number)
            yield number, pauses.random() / 500

    with Threads(4) as threads:
        for position, result in enumerate(threads.map(lambda item: time.sleep(item[1]) or item[0], items())):
            assert result == position
            assert len(taken) <= position + 5


def test_one_job_starts_no_thread():
    with Threads(1) as threads:
        assert set(threads.map(lambda _: threading.get_ident(), range(3))) == {threading.get_ident()}


def test_an_earlier_item_fails_before_a_later_read():
    def items():
        yield 0
        raise EOFError

    with Threads(3) as threads, pytest.raises(ZeroDivisionError):
        list(threads.map(lambda number: time.sleep(0.02) or 1 / number, items()))


def test_reading_ahead_gives_every_item_and_then_the_error():
    def items():
        yield from range(5)
        raise EOFError

    ahead = read_ahead(items(), 2)
    assert [next(ahead) for _ in range(5)] == [0, 1, 2, 3, 4]
    with pytest.raises(EOFError):
        next(ahead)
    assert list(read_ahead(iter(range(3)), 2)) == [0, 1, 2]


def test_a_containers_quota_limits_the_jobs(monkeypatch):
    monkeypatch.undo()  # the fixture that pretends to have eight cores
    monkeypatch.setattr("loky.cpu_count", lambda: 3)
    assert [core_count(jobs) for jobs in (None, 1, 2, 64)] == [3, 1, 2, 3]
