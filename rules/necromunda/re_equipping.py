"""Selling equipment, and handing it out."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.engine.crew import Crew, Fighter, Item
from rules.engine.deals import HOLDER, STASH, Deal, Tap
from rules.engine.fields import Input, Option, Pick, Picks, Values, options
from rules.engine.refusal import Refusal
from rules.necromunda import downtime, gear, kit, waivable
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.carrying import cannot_carry
from rules.necromunda.terms import ACCESSORIES, CREDITS
from rules.necromunda.trading import pick_holder


def sale_price(item: Item, book: Book) -> int:
    return max(book.numbers.least_sale_price, ceil(item.value / 2))


def selling_deal(play: AnyPlay) -> Deal:
    def lot(item: Item) -> list[Item]:
        return [item, *gear.going_with(play, item)]

    def price(item: Item) -> int:
        return sum(sale_price(each, play.book) for each in lot(item) if each.value)

    def barred(item: Item) -> str:
        if item.holder:
            return "Only what is in the Stash can be sold"
        if any(downtime.must_be_kept(each, play.crew) for each in lot(item)):
            return "Bought with Downtime credits, so not for sale until the gang has fought again"
        return stays_put(play, item) or ("" if item.value else "It came free, so it cannot be sold")

    def on_offer() -> list[Option]:
        return [
            Option(item.id, _with_add_ons(play, item), f"for {price(item)}", barred=barred(item))
            for item in play.crew.stash
        ]

    def taps(model: Fighter | None) -> Iterator[Tap]:
        offers = () if model else on_offer()
        alike = {(each.label, each.detail, each.barred): each for each in offers}
        for each in alike.values():
            yield Tap(each.label, {"item": [each.key]}, each.detail, "Sell", each.barred)

    def make(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        if reason := barred(item):
            raise Refusal(f"{item.name}: {reason}.")
        name, credits = _with_add_ons(play, item), price(item)
        gear.discard(play, item, "Sold")
        play.adjust(CREDITS, credits, f"Sold {item.name}")
        return f"Sell {name}: +{credits} credits"

    def inputs() -> Sequence[Input]:
        return [Picks("item", "From the Stash", tuple(on_offer()))]

    return Deal("sell", "Sell from the Stash", inputs, make, "Sell", each="item", taps=taps)


def stays_put(play: AnyPlay, item: Item) -> str:
    """Why an item cannot go anywhere by itself."""
    if gear.is_bound(item):
        return "It never comes off"
    if item.category == ACCESSORIES or not play.book.numbers.add_ons_attach:
        return ""
    host = kit.hosts(item.holder, play.crew, play.book).get(item.id)
    return f"It stays with its {play.crew.item(host).name}" if host else ""


def moving_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        return [Picks("item", "Move", item_options(play.crew)), pick_holder(play.crew, "To")]

    def taps(model: Fighter | None) -> Iterator[Tap]:
        if model is None:
            return
        for item in (each for each in play.crew.gear(model.id) if not stays_put(play, each)):
            values = {"item": [item.id], HOLDER: STASH}
            yield Tap(_with_add_ons(play, item), values, group="Put in the Stash")
        loose = {_with_add_ons(play, i): i for i in play.crew.stash if not stays_put(play, i)}
        for name, item in loose.items():
            problem = cannot_carry(model, item, play.crew, play.book).removesuffix(".")
            barred = play.bar(waivable.CARRYING, problem, model)
            yield Tap(
                name, {"item": [item.id], HOLDER: model.id}, "", "Take from the Stash", barred
            )

    def make(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        if item.holder == (None if values[HOLDER] == STASH else values[HOLDER]):
            raise Refusal(f"{item.name} is already there.")
        if reason := stays_put(play, item):
            raise Refusal(f"{item.name}: {reason}.")
        model = None if values[HOLDER] == STASH else play.crew.fighter(values[HOLDER])
        if model:
            gear.equip(play, item, model, "Redistributed")
        else:
            gear.stash(play, item, "Discarded")
        if item.holder and play.book.effect_of(item.name).lightens:
            gear.check_cards(play, play.crew.fighter(item.holder))
        return f"{item.name} to {model.name if model else 'the Stash'}"

    return Deal("move", "Move equipment", inputs, make, "Move", each="item", taps=taps)


def fitting_deal(play: AnyPlay) -> Deal:
    """Moving an accessory between one model's weapons."""

    def elsewhere(holder: str) -> Iterator[tuple[Item, Item]]:
        carried, fitted = play.crew.gear(holder), kit.hosts(holder, play.crew, play.book)
        for item in (each for each in carried if each.category == ACCESSORIES):
            free = kit.free_hosts(item, carried, fitted, play.crew, play.book)
            yield from ((item, host) for host in free if host.id != fitted.get(item.id))

    def inputs() -> Sequence[Input]:
        pairs = [(m.name, *pair) for m in play.crew.roster for pair in elsewhere(m.id)]
        items = {item.id: Option(item.id, item.name, group=who) for who, item, _ in pairs}
        hosts = {host.id: Option(host.id, host.name, group=who) for who, _, host in pairs}
        return [Pick("item", "Accessory", (*items.values(),)), Pick("to", "On", (*hosts.values(),))]

    def taps(model: Fighter | None) -> Iterator[Tap]:
        for item, host in elsewhere(model.id) if model else ():
            yield Tap(f"{item.name} on {host.name}", {"item": item.id, "to": host.id}, "", "Refit")

    def make(_: str, values: Values) -> str:
        item, host = play.crew.item(values["item"]), play.crew.item(values["to"])
        if not item.holder or (item, host) not in elsewhere(item.holder):
            raise Refusal(f"{item.name} cannot go on that {host.name}.")
        gear.fit(play, item, host.id)
        if play.book.effect_of(item.name).lightens:
            gear.check_cards(play, play.crew.fighter(item.holder))
        return f"{item.name} on the {host.name}"

    return Deal("fit", "Refit an accessory", inputs, make, "Refit", taps=taps, is_copied=True)


def sets_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        hint = "Tick none to show it on every card."
        return [
            Pick("item", "Item", item_options(play.crew, with_stash=False)),
            Picks("sets", "Equipment sets", options(gear.SET_NAMES), hint=hint),
        ]

    def make(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        gear.put_in_sets(play, item, values["sets"])
        names = ", ".join(values["sets"])
        return f"{item.name} on set {names}" if names else f"{item.name} on every card"

    text = "A model with more weapons than one card has slots gets another card by itself."
    return Deal("sets", "Arrange equipment sets", inputs, make, "Arrange", text, is_copied=True)


def item_options(gang: Crew, *, with_stash: bool = True) -> tuple[Option, ...]:
    places = [("Stash", gang.stash)] if with_stash else []
    places += [(model.name, gang.gear(model.id)) for model in gang.roster]
    return tuple(
        Option(item.id, item.name, f"set {', '.join(item.sets)}" if item.sets else "", group=place)
        for place, items in places
        for item in items
    )


def _with_add_ons(play: AnyPlay, item: Item) -> str:
    return " + ".join(each.name for each in (item, *gear.going_with(play, item)))
