"""Collect Income. It asks nothing, so a job can run it."""

from rules.engine.changes import Add, AddMark, DropMark
from rules.engine.crew import Crew, Holding, Mark
from rules.engine.script import Script
from rules.necromunda.book import Book, CyclePlay
from rules.necromunda.gear import new_item
from rules.necromunda.ground import held_by
from rules.necromunda.rows import Territory
from rules.necromunda.terms import (
    ALLOWANCE,
    BOON,
    CREDITS,
    DOWNTIME,
    OFFER,
    TRADE_POINTS,
)
from rules.necromunda.totals import reputation


def collect_income(play: CyclePlay) -> None:
    play.step("Collect Income")
    numbers, boons = play.book.numbers, {mark.id: mark for mark in play.crew.marked(BOON)}
    for held in play.crew.held:
        territory = held_by(play.crew, held.name, play.book)
        paid = territory.boon if held.id in boons else f"{territory.income} credits"
        with play.deed(f"{paid} from the {held.name}"):
            if held.id in boons:
                _take_boon(play, held, territory)
            else:
                play.adjust(CREDITS, territory.income, held.name)
            play.adjust(TRADE_POINTS, territory.trade_points, held.name)
    play.change(*(DropMark(play.crew.id, mark) for mark in boons.values()))

    points, each = reputation(play.crew, play.book).value, numbers.income_per_reputation
    with play.deed(f"{points * each} credits from Reputation"):
        play.adjust(CREDITS, points * each, f"Reputation {points} × {each}")
    if play.facts.phase == DOWNTIME:
        play.adjust(ALLOWANCE, numbers.downtime_allowance, "Downtime")
    play.repay(CREDITS)
    play.foretell(f"After income, the Stash holds {play.crew.count(CREDITS)} credits.")


def plain_income(gang: Crew, book: Book) -> int:
    """What a gang collects if it takes no Boon in place of credits."""
    from_ground = sum(held_by(gang, held.name, book).income for held in gang.held)
    return from_ground + reputation(gang, book).value * book.numbers.income_per_reputation


def _take_boon(play: CyclePlay, held: Holding, territory: Territory) -> None:
    if territory.recruit:
        details = territory.recruit.model_dump()
        mark = Mark(
            id=play.new_id(held.id), kind=OFFER, quiet=True, name=territory.boon, details=details
        )
        play.change(AddMark(play.crew.id, mark, held.name))
    if territory.gear:
        name = territory.gear.name
        for n in range(territory.gear.count):
            item = new_item(play.new_id(held.id, n), name, play.book.trading_post[name])
            play.change(Add(item, held.name))


INCOME = Script("Collect Income", ("Collect Income",), collect_income)
