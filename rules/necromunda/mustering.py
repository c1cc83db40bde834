"""Before a battle: what it is for, and picking the crew."""

from collections.abc import Iterator
from math import ceil

from rules.engine.crew import Crew, Fighter
from rules.engine.facts import BattleFacts
from rules.engine.live import ATTACKER, SIZE_ROLL, Candidate, Muster
from rules.necromunda.book import Book
from rules.necromunda.challenges import CREW_ROLL, tactics_due, tactics_in_words
from rules.necromunda.conditions import unfit
from rules.necromunda.ground import held_by
from rules.necromunda.terms import HANGER_ON, LEADER, PIOUS, PROSPECT, SPYRER, SUPPORT, TACTIC


def briefing(facts: BattleFacts, book: Book) -> Iterator[str]:
    gang = facts.own.crew
    yield "They attack." if facts.details[ATTACKER] == gang.id else "They defend."
    if gang.fighters:
        yield tactics_in_words(gang, _gangs(facts), book)
    if facts.stake and gang.fighters:
        name = facts.stake.holding.name
        if (staked := book.territory(name)).text and facts.details[ATTACKER] == gang.id:
            yield f"{name}: {staked.text}"
        yield f"To them the {name} is worth {held_by(gang, name, book).worth}."


def muster(facts: BattleFacts, book: Book) -> Muster:
    gang = facts.own.crew
    candidates = [_candidate(model, gang) for model in gang.roster]
    known = [mark.name for mark in gang.marked(TACTIC)]
    most = tactics_due(gang, _gangs(facts), book)[0]
    name = facts.details.get(CREW_ROLL, "")
    if not (method := book.crew_methods.get(name)):
        return Muster(
            candidates, "Pick whoever your scenario allows.", tactics=known, most_tactics=most
        )
    if method.defender and facts.details[ATTACKER] != gang.id:
        method = method.defender
    sizes = {key: getattr(method, key) for key in ("chosen", "drawn", "reserve")}
    if method.die:
        sizes[method.die] += int(facts.details[SIZE_ROLL])
    is_halved = _is_led_by(gang, SPYRER)
    chosen, drawn, reserve = (ceil(n / 2) if is_halved else n for n in sizes.values())
    parts = [
        f"{name}: pick {chosen}",
        f", and {drawn} more are drawn" * bool(drawn),
        f", with {reserve} drawn as Reinforcements (D3 arrive each round)" * bool(reserve),
        f". The D3 for its size came up {facts.details[SIZE_ROLL]}" * bool(method.die),
        ". Spyrers field half" * is_halved,
        ". The Pious may pick one Prospect more" * _is_led_by(gang, PIOUS),
        ".",
    ]
    return Muster(candidates, "".join(parts), chosen, drawn, reserve, False, known, most)


def _gangs(facts: BattleFacts) -> list[Crew]:
    return [side.crew for side in (facts.own, *facts.enemies)]


def _is_led_by(gang: Crew, subtype: str) -> bool:
    """With no Leader, by whoever is first on the roster."""
    seniors = sorted(gang.roster, key=lambda model: not model.is_a(LEADER))
    return any(model.is_a(subtype) for model in seniors[:1])


def _candidate(model: Fighter, gang: Crew) -> Candidate:
    as_wargear = gang.items.get(model.details.get("item", ""))
    return Candidate(
        model.id,
        barred=unfit(model),
        is_free=model.is_a(SUPPORT),
        is_extra=model.is_a(PROSPECT) and _is_led_by(gang, PIOUS),
        may_be_spared=model.is_a(HANGER_ON),
        follows=(as_wargear.holder or "") if as_wargear else "",
        only_with=tuple(f"Set {name}" for name in as_wargear.sets) if as_wargear else (),
    )
