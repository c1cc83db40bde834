"""Tiny campaigns played by bots, and ways to compare a copy with its original."""

import base64
import gzip
import json
import os

from campaigns.club.posts import services as posts
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.undoing import undo, undoable
from campaigns.play.battles import reporting
from campaigns.play.battles import services as battles
from campaigns.play.standings.table import standings
from campaigns.play.tables import services as hosting
from campaigns.site.simulation.league import League
from campaigns.transfer.exports.format import CampaignFile
from campaigns.transfer.exports.writing import export_campaign
from rules.engine.crew import CrewStatus
from rules.engine.ids import ID
from rules.games import all_games
from tests.factories import UserFactory

# Raise AFTERMATH_SEEDS for a longer search.
SEEDS = range(1, 1 + int(os.environ.get("AFTERMATH_SEEDS", 1)))


def played(key, seed):
    """One approved round, then a report that one side has only begun to write up."""
    game = all_games()[key]
    league = League(create_campaign(UserFactory(), game, Settings("Café League")), seed)
    actor = league.arbitrator
    crews = [league.found(UserFactory()), league.found(None, "Zoë")]
    crews += [league.found(None, "Sam") for _ in range(2 if game.specials else 0)]
    league.open([1])
    league.approve(fought := league.play_round())
    league.end_cycle()
    posts.post_announcement(actor, "Week two", "Bring *dice*.")
    posts.tell_tale(actor, fought[0], fought[0].sides.first().crew, "It rained.")
    if game.companion:
        hosting.start(actor, crews)
    pair = list(league.campaign.crews.filter(status=CrewStatus.ACTIVE).order_by("name")[:2])
    battle = reporting.report(actor, pair, reporting.Outcome(pair[:1], details=league._agree(pair)))
    battles.confirm(actor, battle, pair[0])
    return league


def undo_latest(actor, crew):
    entry = next(entry for entry in crew.entries.reverse() if undoable(entry))
    undo(actor, entry, [undoable(entry)[-1].key], Ruling("A slip", choices={}))


def table_of(campaign):
    rows = standings(campaign).rows
    return [(r.place, r.crew.name, r.crew.player, dict(r.figures), r.form, r.pending) for r in rows]


def unpacked(raw):
    """The same file with every part as a list, unpacked as the docs say."""
    document = json.loads(raw)
    for name in (
        "rulebooks",
        "ledger",
        "frozen_crews",
        "sequences",
        "steps",
        "live_sides",
        "live_events",
        "pictures",
    ):
        lines = gzip.decompress(base64.b64decode(document[name])).splitlines()
        document[name] = [json.loads(line) for line in lines]
    return json.dumps(document).encode()


def essence(campaign):
    """All of a campaign's export but its name, who did what, and the shift of its ids."""
    file = CampaignFile.model_validate_json(unpacked(export_campaign(campaign)))
    file = file.model_dump(mode="json")
    del file["campaign"]["name"]
    for row in file["points"]:
        del row["by"]
    for row in (row for part in file.values() if isinstance(part, list) for row in part):
        if by := row.pop("by", row.pop("reported_by", None)):
            row |= {"reason": f"{row['reason']} (by {by})"} if "reason" in row else {}
    return json.loads(ID.sub(r"\1", json.dumps(file)))
