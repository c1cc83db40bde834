"""What each release stored must open whole in this one."""

import gzip
import json

import pytest
from django.urls import reverse

from campaigns.core.access import Need, actor_in
from campaigns.models import Campaign, Role, Sequence
from campaigns.site.simulation.league import League
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.upgrades import upgraded
from config.backups import needs_migrating, restore
from rosters import audit, ledger
from rosters.models import Crew
from scenarios.models import Table
from tests.factories import UserFactory
from tests.releases.store import MID_BATTLE, RELEASES, figures

STORED = sorted(path.parent for path in RELEASES.glob("*/site.zip"))


def check_everything(release, visit):
    expected = json.loads((release / "standings.json").read_text())
    campaigns = {campaign.name: campaign for campaign in Campaign.objects.all()}
    assert campaigns.keys() == expected.keys()
    assert len({campaign.game_key for campaign in campaigns.values()}) >= 5

    for name, campaign in campaigns.items():
        now, user = figures(campaign), campaign.members.get(role=Role.ARBITRATOR).user
        for crew, then in expected[name].items():
            assert then.items() <= now[crew].items()
        results = campaign.feed.filter(kind="result").values("battle")
        assert not campaign.battles.filter(status="approved").exclude(pk__in=results)
        assert not campaign.feed.filter(kind="headline", sequence=None).exists()
        rows = [campaign, *campaign.crews.all(), *campaign.battles.all()]
        pages = [reverse(page, args=[campaign.pk]) for page in ("standings", "history", "rules")]
        client = visit(user)
        for url in [*pages, *(row.get_absolute_url() for row in rows)]:
            assert client.get(url).status_code == 200, url

        if name == MID_BATTLE:
            sequence = campaign.sequences.get(status=Sequence.Status.OPEN)
            assert "Eye Injury" in client.get(sequence.get_absolute_url()).text
            League(actor_in(user, campaign.pk, Need.OWN), 1).play(sequence)
            (kid,) = (m for m in ledger.current(sequence.crew).roster if m.name == "Kid")
            assert "Eye Injury" in {mark.name for mark in kid.marks}

    assert [fault for crew in Crew.objects.all() for fault in audit.differences(crew)] == []


def test_a_release_is_stored():
    assert STORED


@pytest.mark.slow
@pytest.mark.parametrize("release", STORED, ids=lambda path: path.name)
def test_its_database_migrates_opens_and_audits(transactional_db, visit, release):
    restore(release / "site.zip")

    assert not needs_migrating()
    check_everything(release, visit)
    scenes = [table.scene() for table in Table.objects.all()]
    assert len(scenes) >= 3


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
