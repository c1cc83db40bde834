"""Starting a campaign that is already under way. A preview is the real thing, rolled back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db import transaction

from accounts.models import User
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed
from campaigns.core.locking import locked
from campaigns.play.battles import results
from campaigns.play.battles.reporting import Outcome
from campaigns.play.crews import holdings
from campaigns.play.crews import services as crews
from campaigns.play.crews.sheets import Sheet, sheet_of
from campaigns.play.cycles import timetable
from campaigns.play.standings.table import Standings, standings
from campaigns.transfer.moving_in.arrivals import Incoming
from rosters import ledger
from rosters.files import result_lists
from rosters.files.previews import Choices
from rosters.files.roster_sheet import kits_in
from rosters.files.sheets import parted
from rosters.snapshots import blank
from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal, refused_at
from rules.site.one_off import warnings_in
from rules.site.openings import Balance, holdings_called, opening

UNCLAIMED = "Unclaimed"


@dataclass(frozen=True)
class Move:
    """`results` and `unclaimed` holdings are lists as people type them."""

    game: AnyGame
    settings: Settings
    first_cycle: int
    crews: Sequence[Incoming]
    results: str = ""
    unclaimed: str = ""


@dataclass(frozen=True)
class Moved:
    """`sheets` and `warnings` go by the key of each crew's roster."""

    actor: Actor
    table: Standings
    sheets: dict[str, Sheet]
    warnings: dict[str, list[str]]
    battles: int


@transaction.atomic
def move_in(user: User, move: Move, *, is_preview: bool = False) -> Moved:
    """Every crew is a guest's until its player says that it is theirs."""
    game, coming = move.game, [each for each in move.crews if not each.is_left_out]
    if not coming:
        raise Refusal(f"No {game.words.crew} was found in that.", field="files")
    actor = create_campaign(user, game, move.settings, first_cycle=move.first_cycle)
    campaign, sheets, warnings = actor.campaign, {}, {}
    for each in coming:
        with refused_at(each.name, field=f"crews.{each.roster.key}"):
            sheets[each.roster.key], warnings[each.roster.key] = _open(actor, each)
    with refused_at("", field="unclaimed"):
        names = holdings_called(parted(move.unclaimed), game, campaign.rulebook)
    holdings.pool(campaign, names)
    announce_deed(actor, f"moved the campaign in, with {len(coming)} {game.words.crews}.")
    battles = enter_results(actor, move.results, uuid4())
    moved = Moved(actor, standings(campaign), sheets, warnings, battles)
    transaction.set_rollback(is_preview)
    return moved


def enter_results(actor: Actor, text: str, request_id: UUID) -> int:
    """All of a list or none of it. Returns how many it holds."""
    campaign = actor.campaign
    with locked(campaign), refused_at("", field="results"):
        active = list(campaign.crews.active().select_related("owner"))
        players = Counter(crew.player.casefold() for crew in active)
        names = {
            c.player: c.name
            for c in active
            if players[c.player.casefold()] == 1 and not c.is_non_player
        }
        names |= {crew.name: crew.name for crew in active}
        lines = result_lists.read(text, names, campaign.game.words.crews)
        known = {crew.name: crew for crew in active}
        for side in (side for line in lines for side in line.sides if side.name not in known):
            known[side.name] = crews.name_opponent(actor, side.name)
        past = [
            results.Past(
                [known[side.name] for side in line.sides],
                Outcome([known[side.name] for side in line.winners]),
                line.cycle if campaign.game.season else None,
                {known[side.name]: side.score for side in line.sides if side.score is not None},
                line.place,
            )
            for line in lines
        ]
        results.record_many(actor, past, request_id)
        return len(past)


def _open(actor: Actor, incoming: Incoming) -> tuple[Sheet, list[str]]:
    """Make a crew, with the one entry that is its opening balance."""
    game, book, purse = actor.campaign.game, actor.campaign.rulebook, actor.campaign.game.purse
    seen = incoming.roster.read(Choices(faction=incoming.faction, funds=0))
    guest = incoming.player or UNCLAIMED
    crew = crews.register(actor, crews.Founding(incoming.name, seen.faction, None, guest))
    stash = list(kits_in(incoming.stash))
    balance = Balance(incoming.figures, parted(incoming.holdings), stash, incoming.answers)
    run = opening(blank(crew), seen.arrival.crew, balance, game, book, crew.pk)
    key = ledger.Key(crew.pk, crews.OPENING)
    ledger.post(
        crew, run.changes, key, by=actor.user, reason="Opening balance", groupings=run.groupings
    )
    timetable.chart_newcomer(crew)
    warnings = [*seen.warnings, *warnings_in(run)]
    if purse and purse.key not in incoming.figures:
        warnings.insert(0, f"No {purse.label} are given, so it has none.")
    return sheet_of(run.crew, game, book), warnings
