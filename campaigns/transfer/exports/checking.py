"""The checks of an imported campaign that need its rows stored. A fault discards them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from campaigns.core.pictures.services import MOST_MB_A_CAMPAIGN, room_in
from campaigns.models import Battle, Campaign, HostedTable
from campaigns.play.battles import meetings
from campaigns.play.live.audit import faults_in
from campaigns.play.live.selectors import rules_of
from campaigns.play.map import audit as maps
from rosters import audit, ledger
from rosters.models import Crew
from rosters.snapshots import blank
from rules.engine.changes import applied
from rules.engine.counters import shortfalls
from rules.engine.refusal import Refusal
from rules.site.tabletop import Scene


@contextmanager
def about(what: str) -> Iterator[None]:
    """Say what was being read when the block is refused."""
    try:
        yield
    except Refusal as refusal:
        cause = f"{refusal.field}: {refusal.message}" if refusal.field else refusal.message
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
    else:
        return
    raise Refusal(f"{what} cannot be imported. {cause[:300]}")


def check_stored(campaign: Campaign) -> None:
    for crew in campaign.crews.all():
        with about(f"The ledger of {crew.name}"):
            _ledger(crew)
    played = campaign.battles.filter(is_forfeit=False, is_result_only=False)
    for battle in played.exclude(status=Battle.Status.VOID):
        crews = [side.crew for side in battle.sides.select_related("crew")]
        with about(str(battle)):
            meetings.clean_details(campaign, crews, battle.details, played=not battle.is_scheduled)
    for live in campaign.live_battles.all():
        with about("A live battle"):
            rules_of(campaign)
            for fault in faults_in(live):
                raise Refusal(f"It does not add up: {fault}.")
    for fault in maps.faults_in(campaign.regions.all()):
        raise Refusal(f"The map cannot be imported. {fault}.")
    if room_in(campaign) < 0:
        raise Refusal(f"A campaign holds at most {MOST_MB_A_CAMPAIGN} MB of pictures.")
    for hosted in campaign.tables.select_related("table"):
        with about(f"The table of {hosted}"):
            _table(hosted)


def _ledger(crew: Crew) -> None:
    if differences := audit.differences(crew):
        raise Refusal(f"It does not add up: {differences[0]}.")
    then = blank(crew)
    for entry in crew.entries.iterator():
        before, then = then, applied(then, ledger.changes_of(entry))
        for shortfall in shortfalls(before, then, crew.campaign.game.counters):
            raise Refusal(f"It does not add up. {shortfall}")


def _table(hosted: HostedTable) -> None:
    """A companion's state is a model that validates itself."""
    table, crews = hosted.table, {str(crew.pk) for crew in hosted.crews.all()}
    earlier = table.steps.filter(before__isnull=False).values_list("before", flat=True)
    for stored in (table.state, *earlier):
        scene = Scene(table.game, table.companion, stored or {})
        if not scene.state.in_campaign or not {score.crew for score in scene.scores} <= crews:
            raise Refusal("Its players are not those that it was laid for.")
