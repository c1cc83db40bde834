import pytest
from celery.beat import Service
from celery.signals import beat_init

from campaigns.tasks import sweep
from config.celery import app


def test_beat_sweeps_as_soon_as_it_starts(monkeypatch):
    sent = []
    monkeypatch.setattr(app, "send_task", sent.append)

    beat_init.send(sender=Service(app))

    assert sent == [
        "campaigns.tasks.sweep",
        "scenarios.tasks.clear_expired",
        "config.tasks.back_up_if_due",
        "campaigns.tasks.clear_unused_pictures",
        "campaigns.tasks.clear_old_notices",
    ]


def test_a_step_of_the_sweep_that_fails_skips_no_other(db, monkeypatch):
    done = []
    monkeypatch.setattr("campaigns.play.cycles.services.meet_deadlines", lambda: 1 / 0)
    monkeypatch.setattr(
        "campaigns.play.standings.posting.post_changed", lambda: done.append("the last")
    )

    with pytest.raises(ExceptionGroup):
        sweep()

    assert done == ["the last"]
