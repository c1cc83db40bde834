"""What each release stored must open whole in this one."""

import gzip
import json
from functools import partial

import pytest
from django.urls import reverse

from campaigns.core.access import Need, actor_in
from campaigns.corrections.amending import amend
from campaigns.corrections.correcting import Ruling
from campaigns.models import Campaign, Role, Sequence
from campaigns.play.battles.reporting import Outcome
from campaigns.play.standings.counting import faults_in
from campaigns.site.simulation.league import League
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.upgrades import upgraded
from config.backups import needs_migrating, restore
from rosters import audit, ledger
from rosters.models import Crew, Entry
from rulebooks import first_release
from scenarios.models import Table
from tests import errata
from tests.factories import UserFactory
from tests.releases.store import BUSY_WEEK, MID_BATTLE, RELEASES, figures

STORED = sorted(path.parent for path in RELEASES.glob("*/site.zip"))


FIRST_RULEBOOKS = {
    "necromunda": "8db420d09c4964501fa85b70ae2985709c8d4166d67be84aa6254507faa9936e",
    "fallout-factions": "09b6538a2310577db5e3922e6a45f22b97324a2b9df3f1f97388a01ff6690c1d",
    "blightmeer": "5f8e811ecd15c27cfed653ff7422b787fde99dabc61ce7bd4fe0b7465a663297",
    "broken-contract": "106628914074939b2488ac7245cc50a90d5d9f2d7e52ee568bd364e80ba70134",
    "urban-manhunt": "913b90a2dc29d6824f5da3dc9ce7a52568973891f88e540ba8453fe32d543ee8",
}
# Figures that every battle of that game reads.
CHANGED = {
    "necromunda": ["reward_per_pip", "xp_took_part", "income_per_reputation"],
    "fallout-factions": ["xp_for_playing", "story_actions"],
    "blightmeer": ["base_income", "winner_treasures"],
    "broken-contract": ["escape_points", "casualty_penalty"],
    "urban-manhunt": ["style_points", "turns"],
}


@pytest.fixture
def _changed_since(ship):
    """The shipped figures are no longer those that any release was played by."""
    for game, keys in CHANGED.items():
        ship(game, partial(raise_by_one, keys))
    ship("necromunda", errata.eye_for_hand)


def raise_by_one(keys, data):
    for key in keys:
        data["numbers"][key] += 1


def check_amending_changes_nothing(actor):
    """Only the scenario's name is amended, in each battle in turn."""
    entries = Entry.objects.count()
    for battle in actor.campaign.battles.filter(status="approved"):
        winners = [side.crew for side in battle.sides.filter(result="won")]
        outcome = Outcome(winners, battle.stake, "Another name", battle.details)

        effects = amend(actor, battle, battle.revision, outcome, (), Ruling("A slip"))

        assert (effects.by_hand, effects.crews, Entry.objects.count()) == ([], [], entries)


def check_the_busy_week(campaign, client):
    """What `BusyWeek` makes."""
    (live,), pictures = campaign.live_battles.all(), campaign.pictures.all()
    counts = [each.count() for each in (campaign.nights, campaign.trades, campaign.bounties)]
    assert (counts, live.events.count(), len(pictures)) == ([3, 2, 2], 4, 2)
    assert campaign.regions.exists()
    for row in (live, *pictures, *campaign.nights.all()):
        assert client.get(row.get_absolute_url()).status_code == 200, row


def check_everything(release, visit):
    expected = json.loads((release / "standings.json").read_text())
    campaigns = {campaign.name: campaign for campaign in Campaign.objects.all()}
    assert campaigns.keys() == expected.keys()
    assert len({campaign.game_key for campaign in campaigns.values()}) >= 5

    for name, campaign in campaigns.items():
        now, user = figures(campaign), campaign.members.get(role=Role.ARBITRATOR).user
        for crew, then in expected[name].items():
            assert then.items() <= now[crew].items()
        if campaign.game_key in ("necromunda", "fallout-factions"):
            assert campaign.rulebook.armoury.weapons()
        results = campaign.feed.filter(kind="result").values("battle")
        assert not campaign.battles.filter(status="approved").exclude(pk__in=results)
        assert not campaign.feed.filter(kind="headline", sequence=None).exists()
        rows = [campaign, *campaign.crews.all(), *campaign.battles.all()]
        pages = [reverse(page, args=[campaign.pk]) for page in ("standings", "history", "rules")]
        client = visit(user)
        for url in [*pages, *(row.get_absolute_url() for row in rows)]:
            assert client.get(url).status_code == 200, url

        if name == BUSY_WEEK:
            check_the_busy_week(campaign, client)
        if name == MID_BATTLE:
            sequence = campaign.sequences.get(status=Sequence.Status.OPEN)
            assert "Eye Injury" in client.get(sequence.get_absolute_url()).text
            League(actor_in(user, campaign.pk, Need.OWN), 1).play(sequence)
            (kid,) = (m for m in ledger.current(sequence.crew).roster if m.name == "Kid")
            assert "Eye Injury" in {mark.name for mark in kid.marks}
        else:
            assert campaign.battles.filter(status="approved").exists()
            check_amending_changes_nothing(actor_in(user, campaign.pk, Need.OWN))

    assert [fault for crew in Crew.objects.all() for fault in audit.differences(crew)] == []
    assert [fault for crew in Crew.objects.all() for fault in faults_in(crew)] == []


def test_a_release_is_stored():
    assert STORED


def test_the_first_releases_rulebooks_never_change():
    assert {key: first_release.version_of(key).digest for key in FIRST_RULEBOOKS} == FIRST_RULEBOOKS


@pytest.mark.slow
@pytest.mark.usefixtures("_changed_since")
@pytest.mark.parametrize("release", STORED, ids=lambda path: path.name)
def test_its_database_migrates_opens_and_audits(transactional_db, visit, release):
    restore(release / "site.zip")

    assert not needs_migrating()
    check_everything(release, visit)
    scenes = [table.scene() for table in Table.objects.all()]
    assert len(scenes) >= 3


@pytest.mark.usefixtures("_changed_since")
@pytest.mark.parametrize("release", STORED, ids=lambda path: path.name)
def test_its_exports_import_open_and_audit(db, visit, release):
    user = UserFactory()

    for export in release.glob("*.json.gz"):
        import_campaign(user, gzip.decompress(export.read_bytes()))

    check_everything(release, visit)


def test_a_special_rounds_win_that_the_first_release_did_not_tally_is_counted():
    file = json.loads(gzip.decompress((RELEASES / "0.1.0/blightmeer.json.gz").read_bytes()))
    counted = [side["tallies"].pop("special_wins", 0) for side in file["sides"]]

    sides = upgraded(file)["sides"]

    assert [side["tallies"].get("special_wins", 0) for side in sides] == counted == [0, 0, 1, 0, 0]
