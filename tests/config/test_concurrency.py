import asyncio

import pytest

from config import concurrency

LONG = 60


def served(*requests):
    """What happens, in order, when they all arrive at once. Slow ones end after the last."""
    events = []

    async def serve():
        last_is_done = asyncio.Event()

        async def site(request, receive, send):
            events.append(f"{request} begins")
            await (last_is_done.wait() if request == "slow" else asyncio.sleep(0.01))
            if request == "download":
                await send({"type": "http.response.body"})
            if request == "broken":
                raise ZeroDivisionError
            events.append(f"{request} ends")
            if request == requests[-1]:
                last_is_done.set()

        server = concurrency.InTurn(site, asyncio.Semaphore(1))
        async with asyncio.timeout(LONG / 2):
            answers = (server(each, None, lambda _: last_is_done.wait()) for each in requests)
            return await asyncio.gather(*answers, return_exceptions=True)

    return events, asyncio.run(serve())


@pytest.fixture(autouse=True)
def long_turns(monkeypatch):
    monkeypatch.setattr(concurrency, "TURN_SECONDS", LONG)


def test_requests_are_served_one_by_one_as_they_came():
    events, _ = served("a", "b", "c")
    assert events == ["a begins", "a ends", "b begins", "b ends", "c begins", "c ends"]


def test_a_slow_request_does_not_stop_the_site_and_is_still_answered(monkeypatch):
    monkeypatch.setattr(concurrency, "TURN_SECONDS", 0)
    events, _ = served("slow", "quick")
    assert events == ["slow begins", "quick begins", "quick ends", "slow ends"]


def test_a_request_that_fails_gives_up_its_turn_and_its_fault_is_seen():
    events, (fault, _) = served("broken", "next")
    assert events == ["broken begins", "next begins", "next ends"]
    assert isinstance(fault, ZeroDivisionError)


def test_a_phone_that_is_slow_to_take_its_answer_holds_nobody_up():
    events, _ = served("download", "quick")
    assert events == ["download begins", "quick begins", "quick ends", "download ends"]
