"""Challenges: whose turn it is, what declining costs, the underdog, and the scenario's rolls."""

from collections.abc import Mapping, Sequence

from rules.engine.changes import Adjust, Change
from rules.engine.crew import Crew
from rules.engine.features import Challenges, ScenarioRoll
from rules.necromunda.book import Book
from rules.necromunda.terms import REPUTATION
from rules.necromunda.totals import totals

CHALLENGER, CHALLENGED = 0, 1
LEAST_REPUTATION = 1
CREW_ROLL = "crew"


def turn_order(cycle: int, figures: Mapping[str, int]) -> int:
    """The first cycle is left to the draw. After it, the lowest Rating goes first."""
    return figures["rating"] if cycle > 1 else 0


def declining(book: Book, has_challenged: bool, received: int) -> str:
    if has_challenged:
        return "they have made a challenge of their own this cycle"
    is_pressed = received >= book.numbers.free_to_decline_at
    return f"they have been challenged {received} times this cycle" if is_pressed else ""


def penalty(gang: Crew, phase: str, book: Book) -> list[Change]:
    spare = gang.count(REPUTATION) - LEAST_REPUTATION
    loss = min(book.phases[phase].reputation_for_lost_territory, spare)
    return [Adjust(gang.id, REPUTATION, -loss, "Territory lost")] if loss else []


def terms(gangs: Sequence[Crew], book: Book) -> list[str]:
    return [f"{gangs[CHALLENGER].name} attack.", *(tactics_in_words(g, gangs, book) for g in gangs)]


def tactics_due(gang: Crew, gangs: Sequence[Crew], book: Book) -> tuple[int, int]:
    """How many Gang Tactics it brings, and how far its Rating is behind the highest."""
    gap = max(_rating(each, book) for each in gangs) - _rating(gang, book)
    return book.numbers.battle_tactics + gap // book.numbers.underdog_gap, gap


def tactics_in_words(gang: Crew, gangs: Sequence[Crew], book: Book) -> str:
    count, gap = tactics_due(gang, gangs, book)
    extra = count - book.numbers.battle_tactics
    why = f", {extra} of them as the underdog by {gap}" if extra else ""
    brought = f"{count} Gang Tactic{'s' * (count != 1)}{why}"
    return f"{gang.name} (Rating {_rating(gang, book)}) bring {brought}."


def _rating(gang: Crew, book: Book) -> int:
    return totals(gang, book)["rating"].value


def scenario(book: Book) -> list[ScenarioRoll]:
    return [
        ScenarioRoll("objective", book.objective, CHALLENGER),
        ScenarioRoll("deployment", book.deployment, CHALLENGER),
        ScenarioRoll(CREW_ROLL, book.crew_selection, CHALLENGED),
        ScenarioRoll("attacker_job", book.side_job, CHALLENGER),
        ScenarioRoll("defender_job", book.side_job, CHALLENGED),
    ]


CHALLENGES: Challenges[Book] = Challenges(turn_order, declining, penalty, terms, scenario)
