"""Buying, selling and handing out equipment."""

from collections.abc import Sequence
from math import ceil

from rules.engine.adjusting import pick_fighter
from rules.engine.changes import Add, edit
from rules.engine.crew import Crew, FighterStatus, Item
from rules.engine.fields import Check, Count, Input, Option, Pick, Picks, Text, Values, options
from rules.engine.play import Deal
from rules.engine.refusal import Refusal
from rules.necromunda import downtime, gear, waivable
from rules.necromunda.book import AnyPlay, Book, Gear
from rules.necromunda.recruiting import enlist, pay
from rules.necromunda.terms import ALLOWANCE, CREDITS, TRADE_POINTS

STASH = "stash"
POST_CLOSED = "Nobody visited the Trading Post this cycle"
UNLISTED = "Exclusive, and on none of your models' Equipment Lists"


def list_deals(play: AnyPlay) -> list[Deal]:
    """Buying from the gang's own Equipment Lists, which is always open."""
    lists = gear.equipment_lists(play.crew, play.book)
    if not lists:
        return []

    def inputs() -> Sequence[Input]:
        choices = tuple(
            Option(
                f"{list_name}|{name}",
                name,
                f"{stock.cost} · {stock.only} only" if stock.only else str(stock.cost),
                stock.category if len(lists) == 1 else f"{list_name}: {stock.category}",
            )
            for list_name in lists
            for name, stock in play.book.equipment_lists[list_name].items()
        )
        return [_pick_holder(play.crew), Picks("item", "Equipment", choices)]

    def make(line_id: str, values: Values) -> str:
        list_name, name = values["item"].split("|")
        model = play.crew.fighters.get(values["holder"])
        if model and list_name not in gear.equipment_lists(play.crew, play.book, [model]):
            problem = f"{model.name} does not buy from the {list_name} list."
            play.forbid(waivable.OTHER_LIST, problem, model)
        at_post = play.book.trading_post.get(name)
        if (at_post is None or at_post.exclusive) and (reason := _unlisted(play, name)):
            raise Refusal(f"{name}: {reason}.", because=reason)
        stock = play.book.equipment_lists[list_name][name]
        return _buy(play, line_id, name, stock, values["holder"], at_post=False)

    return [Deal("buy", "Buy from your Equipment List", inputs, make, "Buy", each="item")]


def _unlisted(play: AnyPlay, name: str) -> str:
    return "" if _on_a_models_list(play, name) else play.bar(waivable.EXCLUSIVE, UNLISTED)


def post_deal(play: AnyPlay, closed: str) -> Deal:
    def on_sale(name: str) -> Gear:
        """What is on the gang's own list takes no Trade Points, wherever it is bought."""
        stock = play.book.trading_post[name]
        if stock.trade_points and _on_a_models_list(play, name):
            return stock.model_copy(update={"trade_points": 0})
        return stock

    def barred(name: str, stock: Gear) -> str:
        if stock.exclusive and (reason := _unlisted(play, name)):
            return reason
        if stock.trade_points > play.crew.count(TRADE_POINTS):
            return f"Needs {stock.trade_points} TP"
        return ""

    def option(name: str, stock: Gear) -> Option:
        price = f"{stock.cost} · TP {'E' if stock.exclusive else stock.trade_points}"
        return Option(name, name, price, stock.category, barred(name, stock))

    def inputs() -> Sequence[Input]:
        choices = tuple(option(name, on_sale(name)) for name in play.book.trading_post)
        return [_pick_holder(play.crew), Picks("item", "Equipment", choices)]

    def make(line_id: str, values: Values) -> str:
        name = values["item"]
        stock = on_sale(name)
        if reason := barred(name, stock):
            raise Refusal(f"{name}: {reason}.", because=reason)
        return _buy(play, line_id, name, stock, values["holder"], at_post=True)

    return Deal("trade", "Buy at the Trading Post", inputs, make, "Buy", barred=closed, each="item")


def typed_item_deal(play: AnyPlay, *, post_is_open: bool) -> Deal:
    def inputs() -> Sequence[Input]:
        at_post: list[Input] = [
            Check("at_post", "Bought at the Trading Post", hint="Not from your Equipment List."),
            Count("trade_points", "Trade Points", high=20),
        ]
        return [*item_inputs(play.crew), *(at_post if post_is_open else [])]

    def make(line_id: str, values: Values) -> str:
        points = values.get("trade_points", 0)
        stock = Gear(cost=values["cost"], category="", slots=values["slots"], trade_points=points)
        at_post = values.get("at_post", False) or points > 0
        if at_post and not post_is_open:
            raise Refusal(f"{POST_CLOSED}.")
        return _buy(play, line_id, values["name"], stock, values["holder"], at_post=at_post)

    text = "For equipment that the catalogue lacks. Copy it from your book."
    return Deal("custom_item", "Type in equipment", inputs, make, "Buy", text)


def item_inputs(gang: Crew) -> list[Input]:
    return [
        Text("name", "Name"),
        _pick_holder(gang),
        Count("cost", "Cost", high=9999),
        Count("slots", "Weapon slots", high=2, hint="1 for a weapon, 2 if starred, 0 for wargear."),
    ]


def sale_price(item: Item, book: Book) -> int:
    return max(book.numbers.least_sale_price, ceil(item.value / 2))


def selling_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        choices = tuple(
            Option(
                i.id, i.name, f"for {sale_price(i, play.book)}", barred=_unsellable(i, play.crew)
            )
            for i in play.crew.stash
        )
        return [Picks("item", "From the Stash", choices)]

    def make(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        if reason := _unsellable(item, play.crew):
            raise Refusal(f"{item.name}: {reason}.")
        price = sale_price(item, play.book)
        gear.discard(play, item, "Sold")
        play.adjust(CREDITS, price, f"Sold {item.name}")
        return f"Sell {item.name}: +{price} credits"

    return Deal("sell", "Sell from the Stash", inputs, make, "Sell", each="item")


def redistributing_deals(play: AnyPlay) -> list[Deal]:
    def move(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        if item.holder == (None if values["holder"] == STASH else values["holder"]):
            raise Refusal(f"{item.name} is already there.")
        if values["holder"] == STASH:
            gear.stash(play, item, "Discarded")
            return f"{item.name} to the Stash"
        model = play.crew.fighter(values["holder"])
        gear.equip(play, item, model, "Redistributed")
        return f"{item.name} to {model.name}"

    def moving() -> Sequence[Input]:
        return [Picks("item", "Move", item_options(play.crew)), _pick_holder(play.crew, "To")]

    return [Deal("move", "Move equipment", moving, move, "Move", each="item"), sets_deal(play)]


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
    return Deal("sets", "Arrange equipment sets", inputs, make, "Arrange", text)


def item_options(gang: Crew, *, with_stash: bool = True) -> tuple[Option, ...]:
    places = [("Stash", gang.stash)] if with_stash else []
    places += [(model.name, gang.gear(model.id)) for model in gang.roster]
    return tuple(
        Option(item.id, item.name, f"set {', '.join(item.sets)}" if item.sets else "", group=place)
        for place, items in places
        for item in items
    )


def acquire(play: AnyPlay, item: Item, holder: str, reason: str) -> str:
    """Bring an item into the gang, with its model if it is a Pet. Returns where it went."""
    play.change(Add(item, reason))
    profile = play.book.profiles.get(play.crew.faction, {}).get(item.name)
    if profile and item.category == gear.PETS:
        free = profile.model_copy(update={"cost": 0})
        pet = enlist(play, play.new_id("pet", item.id), item.name, item.name, free, item=item.id)
        play.change(edit(pet, "status", FighterStatus.STASHED))
    if holder == STASH:
        return "the Stash"
    model = play.crew.fighter(holder)
    gear.equip(play, item, model, reason)
    return model.name


def _buy(play: AnyPlay, line_id: str, name: str, stock: Gear, holder: str, *, at_post: bool) -> str:
    points = stock.trade_points if at_post else 0
    play.adjust(TRADE_POINTS, -points, f"Bought {name}")
    own_lists, item = (
        gear.equipment_lists(play.crew, play.book),
        gear.new_item(line_id, name, stock),
    )
    is_own = not at_post or gear.is_listed(name, own_lists, play.book)
    if is_own and stock.cost and play.crew.count(ALLOWANCE):
        item = downtime.subsidised(item, play.crew)
    pay(play, stock.cost, f"Bought {name}", allowance=is_own)
    place = acquire(play, item, holder, "Bought")
    bought = f"{name} for {place}: {stock.cost} credits"
    return f"{bought}, {points} TP" if points else bought


def _on_a_models_list(play: AnyPlay, name: str) -> bool:
    lists = gear.equipment_lists(play.crew, play.book, play.crew.roster)
    return gear.is_listed(name, lists, play.book)


def _unsellable(item: Item, gang: Crew) -> str:
    if item.holder:
        return "Only what is in the Stash can be sold"
    if downtime.must_be_kept(item, gang):
        return "Bought with Downtime credits, so not for sale until the gang has fought again"
    return "" if item.value else "It came free, so it cannot be sold"


def _pick_holder(gang: Crew, label: str = "For") -> Pick:
    """A model or the Stash. The newest model comes ready picked while it carries nothing."""
    models = gear.carriers(gang)
    default = models[-1].id if models and not gang.gear(models[-1].id) else None
    choices = (*pick_fighter(models).options, Option(STASH, "The Stash"))
    return Pick("holder", label, choices, default=default)
