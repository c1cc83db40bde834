from types import SimpleNamespace

import pytest

from campaigns.transfer.exports import pacing

SQLITE_RETRY_SECONDS = 0.1


@pytest.mark.parametrize(("vendor", "expected"), [("sqlite", 2), ("postgresql", 0)])
def test_a_second_of_writing_leaves_gaps_that_a_waiting_writer_cannot_miss(
    monkeypatch, vendor, expected
):
    clock, pauses = SimpleNamespace(now=0), []
    monkeypatch.setattr(pacing, "connection", SimpleNamespace(vendor=vendor))
    monkeypatch.setattr(pacing, "monotonic", lambda: clock.now)
    monkeypatch.setattr(pacing, "sleep", pauses.append)
    pacer = pacing.Pacer()

    for _ in range(4):
        clock.now += 0.25
        pacer.give_way()

    assert [pause > SQLITE_RETRY_SECONDS for pause in pauses] == [True] * expected
