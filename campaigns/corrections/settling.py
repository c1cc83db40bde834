"""Bringing each roster to where a retelling leaves it, and asking about what that leaves over."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from campaigns.corrections.retelling import Retelling
from rosters import ledger
from rosters.deeds import moves_a_holding
from rosters.models import Crew as CrewRow
from rules.engine.changes import Adjust, Change, applied, edit
from rules.engine.counters import shortfalls
from rules.engine.crew import IN_PLAY, Crew
from rules.engine.deeds import Grouping
from rules.engine.difference import difference, explained
from rules.engine.refusal import Conflict
from rules.site.consequences import Way
from rules.site.lenience import applied_leniently


@dataclass(frozen=True)
class Share:
    """One crew's part of a correction, but for its holdings."""

    changes: list[Change]
    groupings: list[Grouping]


def share_of(row: CrewRow, retelling: Retelling) -> Share:
    key, counters = str(row.pk), retelling.game.counters
    was, twin, now = retelling.was.crews[key], retelling.twin.crews[key], ledger.current(row)
    target = twin if now == was else applied_leniently(now, difference(was, twin), counters)
    target = replace(target, holdings=now.holdings)
    net = [change for change in difference(now, target) if not moves_a_holding(change)]
    changes = explained(net, retelling.was.done[key], retelling.twin.done[key])

    settled = applied_leniently(target, retelling.leftovers[key].values(), counters)
    asides = [replace(c, reason="Ended since") for c in difference(target, settled)]
    for settle in (_stay_retired, _gather_gear, _make_up):
        more = list(settle(row, now, settled, retelling))
        settled, asides = applied(settled, more), asides + more
    _mention_oddities(now, settled, retelling)
    places = tuple(range(len(changes), len(changes) + len(asides)))
    return Share(changes + asides, [Grouping("", places, is_aside=True)] if asides else [])


def _stay_retired(row: CrewRow, now: Crew, after: Crew, retelling: Retelling) -> Iterator[Change]:
    """A player has one crew at a time, so an old one cannot come back beside its successor."""
    if now.status in IN_PLAY or after.status not in IN_PLAY:
        return
    for other in retelling.past.crews.values():
        follows = other.predecessor_id == row.pk or (
            row.owner_id and other.owner_id == row.owner_id
        )
        if follows and other.is_in_play:
            text = (
                f"{row.name} would not have {now.status}, but {other.name} now play in their place."
            )
            if retelling.consequences.usual is Way.UNDO:
                raise Conflict(f"{text} Withdraw {other.name} first, or keep what came after.")
            ways = {Way.KEEP: f"{row.name} stay {now.status}"}
            retelling.consequences.ask(f"retired:{row.pk}", row.name, text, ways)
            yield edit(after, "status", now.status, f"Followed by {other.name}")
            return


def _gather_gear(row: CrewRow, now: Crew, after: Crew, retelling: Retelling) -> Iterator[Change]:
    """What has since been given to a fighter who is now gone goes to the stash."""
    for fighter in (each for each in after.everyone if not each.active):
        had = {item.id for item in now.gear(fighter.id)} if fighter.id in now.fighters else set()
        was_gone = fighter.id in now.fighters and not now.fighters[fighter.id].active
        for item in (i for i in after.gear(fighter.id) if not (was_gone and i.id in had)):
            text = f"{fighter.name} has since been given {item.name}."
            retelling.consequences.ask(item.id, row.name, text, {Way.KEEP: "It goes to the stash"})
            yield edit(item, "holder", None, f"Left by {fighter.name}")


def _make_up(row: CrewRow, now: Crew, after: Crew, retelling: Retelling) -> Iterator[Change]:
    for short in shortfalls(now, after, retelling.game.counters):
        subject, counter = short.subject, short.counter
        ways = {Way.DEBT: "Carry it as a debt"} if counter.debt else {}
        text = f"{subject.name} would be {short.amount} {counter.label} short."
        key = f"{counter.key}:{subject.id}"
        way = retelling.consequences.ask(key, row.name, text, ways | {Way.KEEP: "Write it off"})
        yield Adjust(subject.id, counter.key, short.amount, "Shortfall made up")
        if way is Way.DEBT:
            yield Adjust(subject.id, counter.debt, short.amount, "Carried as a debt")


def _mention_oddities(now: Crew, after: Crew, retelling: Retelling) -> None:
    game, book = retelling.game, retelling.past.campaign.rulebook
    known = set(game.oddities(now, book))
    for n, oddity in enumerate(each for each in game.oddities(after, book) if each not in known):
        retelling.consequences.ask(f"odd:{now.id}:{n}", now.name, oddity, {Way.KEEP: "It stays so"})
