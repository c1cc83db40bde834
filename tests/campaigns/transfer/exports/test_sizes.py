"""Whatever can be exported can be imported, and an import is unseen until it is whole."""

import gc
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Campaign, Cycle
from campaigns.transfer.exports import limits, restoring
from campaigns.transfer.exports.writing import export_campaign
from rosters.models import Entry
from rules.engine.refusal import Refusal
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "limit",
    [
        "MOST_BYTES",
        "MOST_VALUES",
        "MOST_ROWS",
        "MOST_UNPACKED_MB",
        "MOST_PACKED_ROWS",
        "MOST_ROW_MB",
    ],
)
def test_writing_and_reading_keep_to_the_same_limits(club, monkeypatch, limit):
    raw = export_campaign(club.campaign)
    monkeypatch.setattr(limits, limit, 0)

    with pytest.raises(Refusal, match="at most") as reading:
        restoring.import_campaign(UserFactory(), raw)
    with pytest.raises(Refusal, match="A backup of the whole site") as writing:
        export_campaign(club.campaign)

    assert reading.value.message.rpartition(": ")[2] in writing.value.message


def test_an_export_that_is_refused_partway_leaves_no_cursor_to_break_later_work(club, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PACKED_ROWS", 0)
    with pytest.raises(Refusal) as refused, transaction.atomic():
        export_campaign(club.campaign)

    del refused
    gc.collect()

    assert Campaign.objects.count() == 1


@pytest.fixture
def cut_off(club, monkeypatch):
    """An import whose process ended once its rows were stored, with a deadline that has passed."""
    Cycle.objects.update(deadline=timezone.now() - timedelta(days=1))
    raw = export_campaign(club.campaign)
    Cycle.objects.update(deadline=None)

    def end(_):
        raise SystemExit

    monkeypatch.setattr(restoring, "check_stored", end)
    with pytest.raises(SystemExit):
        restoring.import_campaign(UserFactory(), raw)
    return Campaign.objects.exclude(pk=club.campaign.pk).get()


def test_nobody_sees_or_acts_on_a_campaign_that_is_being_imported(cut_off, visit):
    tasks.sweep()

    assert cut_off.cycles.get().status == Cycle.Status.OPEN
    assert visit(cut_off.creator).get(cut_off.get_absolute_url()).status_code == 404


def test_an_import_that_was_cut_off_is_cleared_away_in_time(cut_off, club):
    Campaign.objects.filter(pk=cut_off.pk).update(
        importing_since=timezone.now() - timedelta(days=1)
    )

    tasks.sweep()

    assert [*Campaign.objects.all()] == [club.campaign]
    assert {entry.crew.campaign for entry in Entry.objects.all()} == {club.campaign}
