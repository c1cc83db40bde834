"""Buying, carrying and selling gear."""

from collections.abc import Sequence
from dataclasses import replace

from rules.blightmeer import sheet, waivable
from rules.blightmeer.book import AnyPlay, Book
from rules.blightmeer.terms import GEAR, GOLD, HELD, HERO, MELEE, RANGED
from rules.engine.changes import Add, Remove, edit
from rules.engine.crew import Crew, Fighter, Item
from rules.engine.deals import Deal
from rules.engine.fields import Count, Input, Option, Pick, Picks, Text, Values, options
from rules.engine.refusal import Refusal

STASH = "stash"
WEAPONS = (MELEE, RANGED)


def new_item(item_id: str, name: str, category: str, value: int) -> Item:
    return Item(
        id=item_id, name=name, category=category, value=value, slots=int(category in WEAPONS)
    )


def is_loot(item: Item) -> bool:
    return "loot" in item.details


def sale_price(item: Item, book: Book) -> int:
    numbers = book.numbers
    if is_loot(item):
        return numbers.consumable_sale if item.details["consumable"] else numbers.loot_sale
    return item.value * numbers.sale_percent // 100


def overloaded(unit: Fighter, carried: Sequence[Item], book: Book) -> str:
    numbers, kinds = book.numbers, [item.category for item in carried]
    slots = numbers.hero_weapons if unit.is_a(HERO) else numbers.henchman_weapons
    if sum(item.slots for item in carried) > slots:
        return f"{unit.name} has only {slots} weapon slots"
    for kind, most in ((MELEE, numbers.most_melee), (RANGED, numbers.most_ranged)):
        if kinds.count(kind) > most:
            return f"{unit.name} can carry only {most} {kind.lower()}{'s' * (most > 1)}"
    return ""


def give(play: AnyPlay, item: Item, reason: str = "") -> None:
    _check_fit(play, item)
    play.change(Add(item, reason))


def buy(play: AnyPlay, item: Item) -> None:
    give(play, item)
    play.adjust(GOLD, -item.value, f"Bought {item.name}")


def _check_fit(play: AnyPlay, item: Item) -> None:
    if item.holder is None:
        return
    unit = play.crew.fighter(item.holder)
    if sheet.has(unit, HELD):
        raise Refusal(f"{unit.name} is held in the Pits.")
    if is_loot(item) and not unit.is_a(HERO):
        play.forbid(waivable.LOOT, "Only heroes carry Loot.", unit)
    if item.slots:
        play.forbid(
            waivable.CARRYING, overloaded(unit, [*play.crew.gear(unit.id), item], play.book), unit
        )


def _holders(crew: Crew) -> tuple[Option, ...]:
    units = (
        Option(unit.id, unit.name, barred=HELD if sheet.has(unit, HELD) else "")
        for unit in crew.roster
    )
    return (*units, Option(STASH, "The stash"))


def _holder(key: str) -> str | None:
    return None if key == STASH else key


def _place(crew: Crew, holder: str | None) -> str:
    return crew.fighters[holder].name if holder else "the stash"


def pick_item(play: AnyPlay, *, priced: bool = False) -> Pick:
    places = [(u.id, u.name, HELD if sheet.has(u, HELD) else "") for u in play.crew.roster]
    items = tuple(
        Option(i.id, i.name, f"{sale_price(i, play.book)}g" if priced else "", name, barred)
        for holder, name, barred in [(None, "The stash", ""), *places]
        for i in play.crew.gear(holder)
    )
    return Pick("item", "Gear", items)


def typed_gear_deal(play: AnyPlay, *, free: bool = False) -> Deal:
    def inputs() -> Sequence[Input]:
        return [
            Text("name", "Gear"),
            Count("cost", "Price of each", high=999),
            Pick("category", "Kind", options(GEAR), default=MELEE),
            Picks("holder", "One for each of", _holders(play.crew)),
        ]

    def make(line_id: str, values: Values) -> str:
        item = new_item(line_id, values["name"], values["category"], values["cost"])
        item = replace(item, holder=_holder(values["holder"]))
        (give if free else buy)(play, item)
        return f"{item.name} for {_place(play.crew, item.holder)}" + f", {item.value}g" * (not free)

    if free:
        return Deal("gear", "Add gear", inputs, make, each="holder")
    return Deal("gear", "Buy gear", inputs, make, "Buy", each="holder", is_copied=True)


def move_deal(play: AnyPlay) -> Deal:
    def make(_: str, values: Values) -> str:
        item, holder = play.crew.item(values["item"]), _holder(values["holder"])
        if item.holder == holder:
            raise Refusal(f"{item.name} is already there.")
        _check_fit(play, replace(item, holder=holder))
        play.change(edit(item, "holder", holder))
        return f"{item.name} goes to {_place(play.crew, holder)}"

    def inputs() -> Sequence[Input]:
        return [pick_item(play), Pick("holder", "To", _holders(play.crew))]

    return Deal("move", "Move gear", inputs, make, "Move")


def sell_deal(play: AnyPlay) -> Deal:
    def make(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        price = sale_price(item, play.book)
        play.change(Remove(item, "Sold"))
        play.adjust(GOLD, price, f"Sold {item.name}")
        play.repay(GOLD)
        return f"Sold {item.name} for {price}g"

    return Deal("sell", "Sell gear", lambda: [pick_item(play, priced=True)], make, "Sell")
