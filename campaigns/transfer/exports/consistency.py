"""Whether the rows of a file go together, as the services would have left them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.models import Battle, Cycle, Sequence
from campaigns.transfer.exports import game_values
from campaigns.transfer.exports.format import CampaignFile
from campaigns.transfer.exports.parts import CAMPAIGN, DEED, PARTS, RULEBOOKS, Part
from campaigns.transfer.exports.rows import rows_in
from campaigns.transfer.exports.shapes import Shape
from rules.engine.crew import CrewStatus
from rules.engine.facts import Result, RoundKind
from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal
from rules.games import all_games

Faults = Iterator[str]


def check(file: CampaignFile) -> None:
    """Refuse at the first fault. Each check may rely on those before it."""
    game = all_games().get(file.campaign.game)
    if game is None:
        raise Refusal(f"This site has no game called “{file.campaign.game[:40]}”.")
    checks = (_rows, _settings, _ledger, _battles, _cycles, _sequences, _rounds)
    for each in (*checks, _tables, _club, _keepsakes, game_values.faults):
        for fault in each(file, game):
            raise Refusal(fault)


def _rows(file: CampaignFile, game: AnyGame) -> Faults:
    """Each row fits its columns, and names only rows that the file has."""
    yield from _unfit(CAMPAIGN, "In campaign", file.campaign)
    ids: dict[str, set[object]] = {part.name: set() for part in PARTS}
    named: dict[tuple[str, object], str] = {}
    for part in PARTS:
        own = ids[part.name]
        for where, row in rows_in(file, part.name):
            yield from _unfit(part, where, row) if part is not RULEBOOKS else ()
            if row.id in own:
                yield f"Two of the file’s {part.name} have the same id."
            own.add(row.id)
            if part.is_numbered and row.id != len(own):
                yield f"The ids in {part.name} must count up from 1: a row is missing or misplaced."
            for key, name, wanted in _named_by(part, row):
                if wanted is not None and wanted not in ids[name]:
                    named.setdefault((name, wanted), f"{where}, {key}")
    for (name, wanted), where in named.items():
        if wanted not in ids[name]:
            yield f"{where}: {wanted} is not among the file’s {name}."


def _unfit(part: Part, where: str, row: Shape) -> Faults:
    for key, column in part.columns.items():
        value = getattr(row, key)
        if column.choices and value not in dict(column.flatchoices):
            yield f"{where}, {key}: “{value!s:.40}” is not one of the choices."
        try:
            column.run_validators(value)
        except ValidationError as error:
            yield f"{where}, {key}: {error.messages[0]}"


def _named_by(part: Part, row: Any) -> Iterator[tuple[str, str, object]]:
    """Each reference in a row: its key, the part that it points into, and the id."""
    yield from ((key, name, getattr(row, key)) for key, name in part.references.items())
    match part.name:
        case "sequences":
            yield from (("sent", "crews", crew) for crew in row.sent)
            yield from (("tallies", "crews", tally.crew) for tally in row.tallies)
        case "plans":
            yield from (("picks", "proposals", pick) for pick in row.picks.values())
        case "rounds":
            yield from (("order", "crews", crew) for crew in row.order)
        case "trades":
            yield from (
                ("gives", "crews", c) for give in row.gives for c in (give.giver, give.taker)
            )
        case "tables":
            yield from (("crews", "crews", crew) for crew in row.crews)
            yield "battle", "battles", row.battle


def _settings(file: CampaignFile, game: AnyGame) -> Faults:
    if file.endings and not file.campaign.finished_at:
        yield "The campaign has an ending, but has not finished."
    kinds = {kind.key for kind in game.specials.kinds} if game.specials else set()
    for where, proposal in rows_in(file, "proposals"):
        if proposal.kind not in kinds:
            yield f"{where}: {game.name} has no such kind of match."
    for where, fixture in rows_in(file, "fixtures"):
        is_drafted = file.rounds[fixture.round - 1].kind != RoundKind.ORDINARY
        if fixture.kind not in (kinds if is_drafted else {"", *kinds}):
            yield f"{where}: {game.name} has no such kind of match."


def _ledger(file: CampaignFile, game: AnyGame) -> Faults:
    crews: list[str] = []
    for where, entry in rows_in(file, "ledger"):
        crews.append(entry.crew)
        for deed in filter(None, map(DEED.match, [entry.purpose, *entry.undoes])):
            if not 0 < int(deed[2]) < entry.id or crews[int(deed[2]) - 1] != entry.crew:
                yield f"{where}: it undoes something that is not earlier in its own ledger."
        places = range(len(entry.changes))
        if not all(g.places and all(p in places for p in g.places) for g in entry.groupings):
            yield f"{where}, groupings: they name a change that the entry does not have."
        if entry.totals_before.keys() != entry.totals_after.keys():
            yield f"{where}: its totals before and after are not of the same things."
    crew_of = {fighter.id: fighter.crew for fighter in file.fighters if not fighter.struck}
    for where, item in rows_in(file, "items"):
        if item.holder and not item.struck and crew_of.get(item.holder) != item.crew:
            yield f"{where}: its holder is not in its {game.words.crew}."
    founded = {crew.id: crew.created_at for crew in file.crews}
    for where, crew in rows_in(file, "crews"):
        if crew.predecessor and founded[crew.predecessor] >= crew.created_at:
            yield f"{where}: it is no younger than its predecessor."


def _crews_of(file: CampaignFile, name: str) -> dict[int, str]:
    return {row.id: row.crew for _, row in rows_in(file, name)}


def _battles(file: CampaignFile, game: AnyGame) -> Faults:
    founded = {crew.id for crew in file.crews if crew.status != CrewStatus.FOUNDING}
    sides, frozen = defaultdict(list), _crews_of(file, "frozen_crews")
    for where, side in rows_in(file, "sides"):
        sides[side.battle].append(side)
        if side.crew not in founded or frozen[side.before] != side.crew:
            yield f"{where}: it is not of a {game.words.crew} that has been founded."
    for where, battle in rows_in(file, "battles"):
        own = sides[battle.id]
        if not 2 <= len(own) <= game.most_sides:
            yield f"{where}: {game.words.a_battle} has from 2 to {game.most_sides} sides."
        is_scheduled = battle.status == Battle.Status.SCHEDULED
        fits = all((side.result == Result.UNDECIDED) == is_scheduled for side in own)
        if (not fits and battle.status != Battle.Status.VOID) or (
            is_scheduled and not game.meeting
        ):
            yield f"{where}: its status does not go with its sides’ results."
        if battle.status == Battle.Status.SUBMITTED and not battle.submitted_at:
            yield f"{where}: it does not say when it was submitted."
    for where, challenge in rows_in(file, "challenges"):
        if len({challenge.challenger, challenge.challenged} & founded) < 2:
            yield f"{where}: it is not between two {game.words.crews}."


def _cycles(file: CampaignFile, game: AnyGame) -> Faults:
    if bool(file.cycles) != bool(game.season):
        yield f"{game.name} is played {'in' if game.season else 'without'} cycles."
    for where, cycle in rows_in(file, "cycles"):
        is_closed = cycle.status == Cycle.Status.CLOSED
        if cycle.number != cycle.id or not (is_closed or cycle.id == len(file.cycles)):
            yield f"{where}: cycles count up from 1, and only the last can be unfinished."
        if is_closed != bool(cycle.closed_at):
            yield f"{where}: its status does not go with when it closed."
    for name in ("battles", "challenges"):
        for where, row in rows_in(file, name):
            if (row.cycle_number or 0) > len(file.cycles):
                yield f"{where}, cycle_number: the file has no cycle {row.cycle_number}."


def _sequences(file: CampaignFile, game: AnyGame) -> Faults:
    sides = {(side.battle, side.crew) for side in file.sides}
    frozen, entries = _crews_of(file, "frozen_crews"), _crews_of(file, "ledger")
    for where, each in rows_in(file, "sequences"):
        if each.kind == Sequence.Kind.FOUNDING:
            fits = not each.battle and not each.turn
        elif each.kind == Sequence.Kind.SPENDING:
            fits = not each.battle and not each.turn and bool(game.season and game.season.allowance)
        elif each.kind == Sequence.Kind.SHOPPING:
            fits = not each.battle and not each.turn and bool(game.season and game.season.shop)
        elif each.kind in (Sequence.Kind.BATTLE, Sequence.Kind.PREPARING):
            is_played = each.kind == Sequence.Kind.BATTLE or game.meeting is not None
            fits = is_played and not each.turn and (each.battle, each.crew) in sides
        else:
            fits = not each.battle and each.turn and file.turns[each.turn - 1].crew == each.crew
        if not fits:
            yield f"{where}: its kind does not go with its {game.words.crew}, battle and turn."
        has_posted = each.status in (Sequence.Status.FINISHED, Sequence.Status.REOPENED)
        starts = {frozen[number] for number in (each.start, each.answered_for) if number}
        if starts - {each.crew} or (has_posted and not each.start):
            yield f"{where}, start: this must be its {game.words.crew} as it began."
        if each.entry and entries[each.entry] != each.crew:
            yield f"{where}, entry: this is in another {game.words.crew}’s ledger."


def _rounds(file: CampaignFile, game: AnyGame) -> Faults:
    for where, round_ in rows_in(file, "rounds"):
        if round_.kind != RoundKind.ORDINARY and not game.specials:
            yield f"{where}: {game.name} has only ordinary rounds."
        if round_.picker and round_.picker not in round_.order:
            yield f"{where}, picker: it is not in the draft’s order."
    for where, pairing in rows_in(file, "pairings"):
        if file.fixtures[pairing.fixture - 1].round != pairing.round:
            yield f"{where}: its fixture is in another round."


def _tables(file: CampaignFile, game: AnyGame) -> Faults:
    for where, table in rows_in(file, "tables"):
        if not game.companion or table.kind != game.companion.key:
            yield f"{where}: {game.name} has no such companion."
        if table.rulebook not in {rules.rulebook for rules in file.house_rules}:
            yield f"{where}: its rulebook is not one that the campaign has played by."
        if len(set(table.crews)) < 2:
            yield f"{where}: a table needs two {game.words.crews}."


def _club(file: CampaignFile, game: AnyGame) -> Faults:
    founded = {crew.id for crew in file.crews if crew.status != CrewStatus.FOUNDING}
    for where, points in rows_in(file, "points"):
        if points.column not in file.campaign.own_columns or points.crew not in founded:
            yield f"{where}: its column or its {game.words.crew} is not in the standings."
    for where, bounty in rows_in(file, "bounties"):
        if bounty.counter not in (counter.key for counter in game.crew_counters):
            yield f"{where}: {game.name} does not pay in that."
        if bool(bounty.battle) != bool(bounty.claimant) or (bounty.payment and not bounty.battle):
            yield f"{where}: its battle, claimant and payment do not go together."
    parties = {(party.trade, party.crew) for party in file.parties}
    for where, trade in rows_in(file, "trades"):
        named = {(trade.id, crew) for give in trade.gives for crew in (give.giver, give.taker)}
        if not named <= parties:
            yield f"{where}: not all its {game.words.crews} are among its parties."


def _keepsakes(file: CampaignFile, game: AnyGame) -> Faults:
    crews: dict[object, str] = {fighter.id: fighter.crew for fighter in file.fighters}
    crews.update((side.id, side.crew) for side in file.sides)
    for where, lore in rows_in(file, "lore"):
        if lore.fighter and crews[lore.fighter] != lore.crew:
            yield f"{where}: its {game.words.fighter} is not of its {game.words.crew}."
    for where, picture in rows_in(file, "pictures"):
        subject = {"photo": picture.fighter, "story": picture.side}.get(picture.kind)
        named = [each for each in (picture.fighter, picture.side) if each]
        is_whole = named == [subject] and crews[subject] == picture.crew
        if not (is_whole if picture.kind in ("photo", "story") else not named):
            yield f"{where}: its kind and what it is of do not go together."
