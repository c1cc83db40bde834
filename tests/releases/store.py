"""Stores a small site as a release wrote it. The files are never edited or replaced.

export AFTERMATH_DATA=$(mktemp -d)
./run migrate && ./run shell -c "from tests.releases.store import store; store()"
"""

import gzip
import json
from importlib.metadata import version
from pathlib import Path

from django.core.management import call_command

from campaigns.models import Campaign
from campaigns.play.standings.table import standings
from campaigns.transfer.exports.writing import export_campaign
from config.backups import back_up
from rules.games import all_companions, all_games
from scenarios import services as tables
from tests.busy_week import BusyWeek
from tests.club import Club

RELEASES = Path(__file__).parent
MID_BATTLE, BUSY_WEEK = "Mid-battle", "Busy week"


def figures(campaign):
    return {row.crew.name: dict(row.figures) for row in standings(campaign).rows}


def store():
    folder = RELEASES / version("aftermath")
    folder.mkdir()
    for game in all_games():
        call_command("simulate", game=game, crews=3 if game == "blightmeer" else 2, cycles=2)
    for kind in all_companions():
        tables.start(kind, None)
    _stop_after_an_injury()
    BusyWeek(name=BUSY_WEEK)

    back_up(folder / "site.zip")
    files = {MID_BATTLE: "open-sequence", BUSY_WEEK: "busy-week"}
    campaigns = {files.get(each.name, each.game_key): each for each in Campaign.objects.all()}
    for name, campaign in campaigns.items():
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(export_campaign(campaign)))
    expected = {campaign.name: figures(campaign) for campaign in campaigns.values()}
    (folder / "standings.json").write_text(json.dumps(expected, indent=1, sort_keys=True))


def _stop_after_an_injury():
    """The Vipers' Kid has rolled 51, an Eye Injury, and the reward is still to be rolled."""
    club = Club("Vipers", "Harpies", name=MID_BATTLE)
    vipers, harpies = club.gangs
    sequence = club.confirm(club.report(vipers, harpies, winner=vipers), vipers)
    injury = club.answer(
        sequence, "record", {club.model(vipers, "Kid").id: {"ended": "out"}}
    ).prompt
    club.answer(sequence, injury.key, {injury.due[0].key: [5, 1]})
