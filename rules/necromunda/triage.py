"""Whom a gang saves when it cannot save everyone, and who must work to pay for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from rules.engine.crew import CONDITION, Crew, Fighter
from rules.necromunda.access import is_senior
from rules.necromunda.book import Book
from rules.necromunda.conditions import has, unfit
from rules.necromunda.gear import members
from rules.necromunda.income import plain_income
from rules.necromunda.terms import (
    CHAMPION,
    CREDITS,
    CRITICAL_INJURY,
    DEBT,
    GANGER,
    HELD_FOR_RANSOM,
    LEADER,
    PROSPECT,
    SPYRER,
    VEHICLE,
    XP,
)
from rules.necromunda.totals import value


@dataclass(frozen=True)
class Bill:
    """What it takes to keep a model: any ransom, and the Doc's fee if it is a patient."""

    model: Fighter
    price: int
    is_patient: bool


@dataclass(frozen=True)
class Rescue:
    """`escorts` pairs each escort with a patient."""

    escorts: list[tuple[Fighter, Fighter]]
    workers: list[Fighter]


def can_act(model: Fighter, book: Book) -> bool:
    """Whether it has the usual Post-cycle Actions."""
    return not (model.is_a(SPYRER) or book.role(model).takes_no_actions)


def can_work(model: Fighter, book: Book) -> bool:
    has_rank = model.is_a(LEADER, CHAMPION, GANGER, PROSPECT)
    return has_rank and not model.is_a(VEHICLE) and can_act(model, book)


def most_workers(gang: Crew, book: Book) -> int:
    return book.numbers.most_workers + book.list_of(gang).more_workers


def bills(gang: Crew, book: Book) -> Iterator[Bill]:
    """The most valuable model's comes first. Between equals a ransom does, since it cannot fail."""
    for model in sorted(members(gang), key=lambda m: (-_worth(m, gang), has(m, CRITICAL_INJURY))):
        ransoms = [held.details["price"] for held in model.marked(CONDITION, HELD_FOR_RANSOM)]
        is_patient = has(model, CRITICAL_INJURY)
        if ransoms or is_patient:
            yield Bill(model, sum(ransoms) + is_patient * book.numbers.escort_fee, is_patient)


def plan_rescue(gang: Crew, book: Book) -> Rescue:
    """Meet every bill that can be met, with no more workers than that takes."""
    numbers, due = book.numbers, list(bills(gang, book))
    hands = [model for model in gang.roster if can_work(model, book) and not unfit(model)]
    seniors = [model for model in reversed(hands) if is_senior(model)]
    funds = gang.count(CREDITS) - gang.count(DEBT) + plain_income(gang, book)

    owed = 0
    patients: list[Fighter] = []
    for bill in due:
        escorts = len(patients) + bill.is_patient
        earned = numbers.work_income * min(most_workers(gang, book), len(hands) - escorts)
        if escorts <= len(seniors) and owed + bill.price <= max(0, funds + earned):
            owed += bill.price
            patients += [bill.model] * bill.is_patient

    short = max(0, owed + _worst_luck(book) - funds) if owed else 0
    needed = ceil(short / numbers.work_income) if numbers.work_income else 0
    free = [model for model in hands if model not in seniors[: len(patients)]]
    free.sort(key=lambda model: (is_senior(model), _trains_to_a_rank(model, book)))
    workers = free[: min(needed, most_workers(gang, book))]

    # Credits may yet come in, such as a rival's ransom, so a spare escort still goes.
    patients += [bill.model for bill in due if bill.is_patient and bill.model not in patients]
    escorting = [model for model in seniors if model not in workers]
    return Rescue(list(zip(escorting, patients, strict=False)), workers)


def _worth(model: Fighter, gang: Crew) -> int:
    as_wargear = gang.items.get(model.details.get("item", ""))
    return value(model, gang).value + (as_wargear.value if as_wargear else 0)


def _trains_to_a_rank(model: Fighter, book: Book) -> bool:
    xp = model.count(XP)
    return any(xp < start <= xp + book.numbers.xp_train for start in book.thresholds)


def _worst_luck(book: Book) -> int:
    """The most that the group's own tables could cost before the bills fall due."""
    return sum(
        max([0, *(-row.amount for row in extra.rows if row.counter == CREDITS)])
        for extra in book.extras
        if extra.sequence in ("actions", "income", "ranks")
        or (extra.sequence, extra.when) == ("update", "first")
    )
