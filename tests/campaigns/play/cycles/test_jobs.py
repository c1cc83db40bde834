from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import IntegrityError
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Job
from campaigns.play.cycles import turns
from campaigns.play.cycles.selectors import progress, statement


@pytest.fixture
def income(club):
    """The Vipers' income job, whose message never arrived. They won once, then all Trained."""
    club.fight(*club.gangs)
    club.end_cycle()
    club.play(club.turn(club.gangs[0]))
    return Job.objects.get()


def test_jobs_delivered_twice_pay_once_and_rank_once(club, income):
    vipers = club.gangs[0]

    for _ in range(2):
        tasks.run_job(income.pk)

    assert club.credits(vipers) == 720 + 15 + 20 + 2 * 10
    assert [due.details for due in club.model(vipers, "Kid").marked("due")] == [{"xp": 4}]


def test_a_job_that_a_release_left_waiting_at_the_ranks_takes_it_from_there(club, income):
    with patch.object(turns, "move_on", lambda sequence: None):
        tasks.run_job(income.pk)

    tasks.run_job(income.turn.jobs.create(kind="ranks").pk)

    assert (club.credits(club.gangs[0]), club.gangs[0].turns.get().stage) == (775, "update")


def test_the_statement_is_itemised(club, income):
    club.run_jobs()

    paid = statement(club.cycle, income.turn)

    assert [(told.text, told.reason) for _, told in paid.lines][:3] == [
        ("+15 credits", "Settlement"),
        ("+20 credits", "Tunnels"),
        ("+20 credits", "Reputation 2 × 10"),
    ]
    assert paid.sums == [("credits", 55)]


def test_a_job_is_queued_on_commit_and_goes_on_to_the_ranks(
    club, django_capture_on_commit_callbacks
):
    club.end_cycle()

    with django_capture_on_commit_callbacks(execute=True):
        club.play(club.turn(club.gangs[0]))
        assert club.credits(club.gangs[0]) == 700

    assert club.gangs[0].turns.get().stage == "update"


def test_a_broker_that_is_down_loses_no_work(club, monkeypatch, django_capture_on_commit_callbacks):
    def refuse(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(tasks.run_job, "apply_async", refuse)
    club.end_cycle()

    with django_capture_on_commit_callbacks(execute=True):
        club.play(club.turn(club.gangs[0]))

    assert Job.objects.get(done_at=None).kind == "income"


@pytest.mark.parametrize(("seconds", "stage"), [(1, "income"), (60, "update")])
def test_the_sweep_queues_a_job_again_once_it_is_stale(
    income, django_capture_on_commit_callbacks, seconds, stage
):
    Job.objects.update(queued_at=timezone.now() - timedelta(seconds=seconds))

    with django_capture_on_commit_callbacks(execute=True):
        tasks.sweep()

    income.turn.refresh_from_db()
    assert income.turn.stage == stage


def test_a_job_that_dies_halfway_leaves_nothing_and_can_run_again(club, income, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(turns, "move_on", lambda sequence: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tasks.run_job(income.pk)
    assert club.credits(club.gangs[0]) == 720
    assert [each.failing for each in progress(club.cycle)] == [True, False]

    tasks.run_job(income.pk)

    assert club.credits(club.gangs[0]) == 775


def test_the_database_allows_one_income_per_crew_per_cycle(income):
    with pytest.raises(IntegrityError):
        income.turn.jobs.create(kind="income")
