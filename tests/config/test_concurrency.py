from concurrent.futures import ThreadPoolExecutor
from queue import Empty, Queue
from threading import Event

import pytest

from config import concurrency

LONG = 60


@pytest.fixture
def held_up():
    """A site with two slow requests under way. Yields a way to send more, and to let those end."""
    begun, may_end = Queue(), Event()

    def view(request):
        begun.put(request)
        if request == "slow":
            may_end.wait(LONG)

    site = concurrency.TurnsMiddleware(view)
    with ThreadPoolExecutor(4) as threads:
        for _ in range(2):
            threads.submit(site, "slow")
            begun.get(timeout=LONG)
        yield lambda request: threads.submit(site, request), begun, may_end
        may_end.set()


def test_a_third_request_waits_for_a_turn(held_up, monkeypatch):
    send, begun, may_end = held_up
    monkeypatch.setattr(concurrency, "PATIENCE_SECONDS", LONG)
    send("third")
    with pytest.raises(Empty):
        begun.get(timeout=0.1)
    may_end.set()
    assert begun.get(timeout=LONG / 2) == "third"


def test_slow_requests_do_not_stop_the_site(held_up, monkeypatch):
    send, begun, _ = held_up
    monkeypatch.setattr(concurrency, "PATIENCE_SECONDS", 0)
    send("third").result(LONG / 2)
    assert begun.get_nowait() == "third"


def test_going_ahead_without_a_turn_does_not_add_one(held_up, monkeypatch):
    send, begun, _ = held_up
    monkeypatch.setattr(concurrency, "PATIENCE_SECONDS", 0)
    send("third").result(LONG / 2)
    begun.get_nowait()
    monkeypatch.setattr(concurrency, "PATIENCE_SECONDS", LONG)
    send("fourth")
    with pytest.raises(Empty):
        begun.get(timeout=0.1)
