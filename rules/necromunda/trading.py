"""Buying equipment: from a list, at the Trading Post, or typed in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.adjusting import pick_fighter
from rules.engine.changes import Add, edit
from rules.engine.crew import Crew, CrewStatus, Fighter, FighterStatus, Item
from rules.engine.deals import HOLDER, STASH, Deal, Tap
from rules.engine.fields import Check, Count, Input, Option, Pick, Picks, Text, Values
from rules.engine.refusal import Refusal
from rules.necromunda import access, downtime, gear, waivable
from rules.necromunda.book import AnyPlay
from rules.necromunda.carrying import cannot_carry
from rules.necromunda.catalogue import Gear
from rules.necromunda.recruiting import enlist, pay, too_dear
from rules.necromunda.terms import ALLOWANCE, PETS, TRADE_POINTS

POST_CLOSED = "Nobody visited the Trading Post this cycle"
UNLISTED = "Exclusive, and on none of your models' Equipment Lists"
NOT_THEIR_LIST = "Not from a list of theirs"


def list_deal(play: AnyPlay, before: Crew) -> Deal:
    """Buying from the gang's Equipment Lists, which is always open. `before` is before any hire."""

    def inputs() -> Sequence[Input]:
        lists = access.gang_lists(play.crew, play.book)
        choices = tuple(
            Option(
                f"{list_name}|{name}",
                name,
                f"{stock.cost} · {stock.only} only" if stock.only else str(stock.cost),
                stock.category if list_name == lists[0] else f"{list_name}: {stock.category}",
            )
            for list_name in lists
            for name, stock in play.book.equipment_lists[list_name].items()
        )
        return [pick_holder(play.crew), Picks("item", "Equipment", choices)]

    def is_open(model: Fighter | None, list_name: str) -> bool:
        gang, book = play.crew, play.book
        if model is None:
            return list_name in (*access.own_lists(gang, book), *access.models_lists(gang, book))
        is_new = model.id not in before.fighters
        return list_name in access.lists_for(model, gang, book, is_new=is_new)

    def is_exclusive(model: Fighter | None, list_name: str, name: str) -> bool:
        at_post = play.book.trading_post.get(name)
        is_theirs = model is not None and is_open(model, list_name)
        return (at_post is None or at_post.exclusive) and not (is_theirs or _is_own(play, name))

    def why_not(model: Fighter | None, key: str) -> str:
        list_name, name = key.split("|")
        stock = play.book.equipment_lists[list_name][name]
        return (
            (not is_open(model, list_name) and play.bar(waivable.OTHER_LIST, NOT_THEIR_LIST, model))
            or (is_exclusive(model, list_name, name) and play.bar(waivable.EXCLUSIVE, UNLISTED))
            or _not_bindable(stock, model, before)
            or _unfit_for(play, model, name, stock)
            or too_dear(play.crew, stock.cost)
        )

    def make(line_id: str, values: Values) -> str:
        list_name, name = values["item"].split("|")
        model, stock = _holder(play, values), play.book.equipment_lists[list_name][name]
        if not is_open(model, list_name):
            problem = f"{(model or play.crew).name} does not buy from the {list_name} list."
            play.forbid(waivable.OTHER_LIST, problem, model)
        if is_exclusive(model, list_name, name) and (why := play.bar(waivable.EXCLUSIVE, UNLISTED)):
            raise Refusal(f"{name}: {why}.", because=why)
        if reason := _not_bindable(stock, model, before):
            raise Refusal(f"{name}: {reason}.")
        return _buy(play, gear.new_item(line_id, name, stock), values[HOLDER], is_own=True)

    label = "Buy from your Equipment List"
    return Deal("buy", label, inputs, make, "Buy", each="item", stock=why_not, is_copied=True)


def hiring_points(play: AnyPlay, model: Fighter | None, before: Crew) -> int:
    """The Trade Points that a new model has left, on a list that gives them some."""
    if model is None or model.id in before.fighters:
        return 0
    points = play.book.role(model).hiring_points
    if points and before.status == CrewStatus.FOUNDING:
        points += access.affiliation(play.crew, play.book).trade_points
    spent = sum(item.details.get("hiring_points", 0) for item in play.crew.gear(model.id))
    return max(0, points - spent)


def post_deal(play: AnyPlay, before: Crew, closed: str) -> Deal:
    """A Trading Post that is `closed` still serves those who have Trade Points for being hired."""
    listed = play.book.profiles.get(play.crew.faction, {})
    on_hiring = any(play.book.roles[n].hiring_points for n in listed if n in play.book.roles)

    def points_for(name: str) -> int:
        """What is on the gang's own list takes no Trade Points, wherever it is bought."""
        points = play.book.trading_post[name].trade_points
        return 0 if points and _is_own(play, name) and not _is_augmetic(play, name) else points

    def barred(name: str, spare: int) -> str:
        is_foreign = play.book.trading_post[name].exclusive and not _is_own(play, name)
        if is_foreign and (reason := play.bar(waivable.EXCLUSIVE, UNLISTED)):
            return reason
        is_short = points_for(name) > play.crew.count(TRADE_POINTS) + spare
        return f"Needs {points_for(name)} TP" if is_short else ""

    def inputs() -> Sequence[Input]:
        spare = max((hiring_points(play, model, before) for model in play.crew.roster), default=0)
        choices = tuple(
            Option(
                name,
                name,
                f"{stock.cost} · TP {'E' if stock.exclusive else points_for(name)}",
                stock.category,
                barred(name, spare),
            )
            for name, stock in play.book.trading_post.items()
        )
        return [pick_holder(play.crew), Picks("item", "Equipment", choices)]

    def shut_to(model: Fighter | None) -> str:
        is_hire = model and model.id not in before.fighters and play.book.role(model).hiring_points
        return "" if is_hire else closed

    def why_not(model: Fighter | None, name: str) -> str:
        stock = play.book.trading_post[name]
        return (
            shut_to(model)
            or barred(name, hiring_points(play, model, before))
            or _unfit_for(play, model, name, stock)
            or too_dear(play.crew, stock.cost, allowance=_is_gangs(play, name))
        )

    def make(line_id: str, values: Values) -> str:
        name, model = values["item"], _holder(play, values)
        spare = hiring_points(play, model, before)
        if reason := shut_to(model) or barred(name, spare):
            raise Refusal(f"{name}: {reason}.", because=reason)
        item, points = gear.new_item(line_id, name, play.book.trading_post[name]), points_for(name)
        if own := min(points, spare):
            item = replace(item, details=item.details | {"hiring_points": own})
        play.adjust(TRADE_POINTS, own - points, f"Bought {name}")
        return _buy(play, item, values[HOLDER], is_own=_is_gangs(play, name), points=points)

    return Deal(
        *("trade", "Buy at the Trading Post", inputs, make, "Buy"),
        barred="" if on_hiring else closed,
        each="item",
        stock=why_not,
        is_copied=True,
    )


def typed_item_deal(play: AnyPlay, *, post_is_open: bool) -> Deal:
    def inputs() -> Sequence[Input]:
        at_post: list[Input] = [
            Check("at_post", "Bought at the Trading Post", hint="Not from your Equipment List."),
            Count("trade_points", "Trade Points", high=20),
        ]
        return [*item_inputs(play.crew), *(at_post if post_is_open else [])]

    def taps(model: Fighter | None) -> Iterator[Tap]:
        if model is None or "item" in model.details:
            return
        typed = {item.name: item for item in play.crew.items.values() if not item.category}
        for name, item in sorted(typed.items()):
            values = {"name": name, HOLDER: model.id, "cost": item.value, "slots": item.slots}
            barred = too_dear(play.crew, item.value)
            yield Tap(name, values, f"{item.value} credits", "Typed in before", barred)

    def make(line_id: str, values: Values) -> str:
        name, points = values["name"], values.get("trade_points", 0)
        at_post = values.get("at_post", False) or points > 0
        if at_post and not post_is_open:
            raise Refusal(f"{POST_CLOSED}.")
        play.adjust(TRADE_POINTS, -points, f"Bought {name}")
        item = Item(id=line_id, name=name, value=values["cost"], slots=values["slots"])
        is_own = not at_post or _is_gangs(play, name)
        return _buy(play, item, values[HOLDER], is_own=is_own, points=points)

    text = "For equipment that the catalogue lacks. Copy it from your book."
    return Deal(
        *("custom_item", "Type in equipment", inputs, make, "Buy", text),
        taps=taps,
        is_typed=True,
        is_copied=True,
    )


def item_inputs(gang: Crew) -> list[Input]:
    return [
        Text("name", "Name"),
        pick_holder(gang),
        Count("cost", "Cost", high=9999),
        Count("slots", "Weapon slots", high=2, hint="1 for a weapon, 2 if starred, 0 for wargear."),
    ]


def acquire(play: AnyPlay, item: Item, holder: str, reason: str) -> str:
    """Bring an item into the gang, with its model if it is a Pet. Returns where it went."""
    play.change(Add(item, reason))
    profile = play.book.profile(item.name, play.crew)
    if profile and item.category == PETS:
        free = profile.model_copy(update={"cost": 0})
        pet = enlist(play, play.new_id("pet", item.id), item.name, item.name, free, item=item.id)
        play.change(edit(pet, "status", FighterStatus.STASHED))
    if holder == STASH:
        return "the Stash"
    model = play.crew.fighter(holder)
    gear.equip(play, item, model, reason)
    return model.name


def pick_holder(gang: Crew, label: str = "For") -> Pick:
    """A model or the Stash. The newest model comes ready picked while it carries nothing."""
    models = gear.carriers(gang)
    default = models[-1].id if models and not gang.gear(models[-1].id) else None
    choices = (*pick_fighter(models).options, Option(STASH, "The Stash"))
    return Pick(HOLDER, label, choices, default=default)


def _buy(play: AnyPlay, item: Item, holder: str, *, is_own: bool, points: int = 0) -> str:
    if is_own and item.value and play.crew.count(ALLOWANCE):
        item = downtime.subsidised(item, play.crew)
    pay(play, item.value, f"Bought {item.name}", allowance=is_own)
    bought = f"{item.name} for {acquire(play, item, holder, 'Bought')}: {item.value} credits"
    return f"{bought}, {points} TP" if points else bought


def _holder(play: AnyPlay, values: Values) -> Fighter | None:
    return None if values[HOLDER] == STASH else play.crew.fighter(values[HOLDER])


def _is_augmetic(play: AnyPlay, name: str) -> bool:
    """Its namesake at the Trading Post comes off, and so is another thing."""
    own = play.book.equipment_lists.get(play.crew.faction, {}).get(name)
    return bool(own and own.bound)


def _is_own(play: AnyPlay, name: str) -> bool:
    return access.is_listed(name, access.models_lists(play.crew, play.book), play.book)


def _is_gangs(play: AnyPlay, name: str) -> bool:
    return access.is_listed(name, access.own_lists(play.crew, play.book), play.book)


def _not_bindable(stock: Gear, model: Fighter | None, before: Crew) -> str:
    is_late = model is None or model.id in before.fighters
    return "It is fitted only as a model is hired" if stock.bound and is_late else ""


def _unfit_for(play: AnyPlay, model: Fighter | None, name: str, stock: Gear) -> str:
    item = gear.new_item("", name, stock)
    problem = cannot_carry(model, item, play.crew, play.book) if model else ""
    return play.bar(waivable.CARRYING, problem.removesuffix("."), model)
