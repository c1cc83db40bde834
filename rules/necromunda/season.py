"""The season's phases, and which Territories may be staked in each."""

from collections.abc import Sequence
from random import Random

from rules.engine.crew import Crew
from rules.engine.dice import dice
from rules.engine.facts import Phase, StakeFacts
from rules.necromunda.book import Book
from rules.necromunda.terms import DOWNTIME, OCCUPATION, TAKEOVER


def phases(book: Book) -> list[Phase]:
    numbers = book.numbers
    return [
        *[Phase(OCCUPATION, "Occupation")] * numbers.occupation_cycles,
        *[Phase(DOWNTIME, "Downtime", battles=False)] * numbers.downtime_cycles,
        *[Phase(TAKEOVER, "Takeover")] * numbers.takeover_cycles,
    ]


def stretched(rounds: int) -> dict[str, object]:
    """House rules for a season with this many cycles of battles."""
    return {"numbers": {"occupation_cycles": (rounds + 1) // 2, "takeover_cycles": rounds // 2}}


def territory_kinds(book: Book) -> dict[str, str]:
    return {row.name: row.worth for row in book.territories.rows}


def territory_rule(name: str, book: Book) -> str:
    territory = book.territory(name)
    when_staked = f" When it is at stake: {territory.text}" * bool(territory.text)
    return f"Each cycle: {territory.worth}.{when_staked}"


def roll_pool(book: Book, chance: Random) -> list[str]:
    table = book.territories
    d66 = dice(table.dice)
    return [table.at(d66.score(d66.throw(chance))).name for _ in range(book.numbers.pool_per_gang)]


def stake_barred(stake: StakeFacts, phase: str, sides: Sequence[Crew], any_unclaimed: bool) -> str:
    if stake.holding.fixed:
        return f"A {stake.holding.name} is never staked"
    if phase == OCCUPATION and stake.holder and any_unclaimed:
        return "In Occupation, unclaimed Territories are staked first"
    all_can_defend = all(any(not held.fixed for held in gang.held) for gang in sides)
    if phase == TAKEOVER and not stake.holder and all_can_defend:
        return "In Takeover, the stake is one of the defender's Territories"
    return ""
