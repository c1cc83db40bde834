"""Who may carry what, equipment sets, and moving gear about.

A Pet is an item and a model at once: the item holds the value, and the model goes where it goes.
"""

from collections.abc import Iterable
from string import ascii_uppercase

from rules.engine.changes import Remove, edit
from rules.engine.crew import Crew, Fighter, FighterStatus, Item
from rules.engine.refusal import Refusal
from rules.necromunda import waivable
from rules.necromunda.book import AnyPlay, Book, Gear
from rules.necromunda.terms import SPECIALISATION

ACCESSORIES = "Weapon accessories"
PETS = "Pets"
SET_NAMES = ascii_uppercase[:8]


def new_item(item_id: str, name: str, gear: Gear) -> Item:
    details = {"exclusive": gear.exclusive, "only": gear.only, "fits": list(gear.fits)}
    return Item(
        id=item_id,
        name=name,
        category=gear.category,
        value=gear.cost,
        slots=gear.slots,
        details={key: detail for key, detail in details.items() if detail},
    )


def equipment_lists(gang: Crew, book: Book, models: Iterable[Fighter] | None = None) -> list[str]:
    """The Equipment Lists of a whole gang list, or of just these models."""
    if models is None:
        named = ["", *(p.equipment_list for p in book.profiles.get(gang.faction, {}).values())]
    else:
        named = [model.details.get("equipment_list", "") for model in models]
    names = dict.fromkeys(name or gang.faction for name in named)
    return [name for name in names if name in book.equipment_lists]


def is_listed(name: str, lists: Iterable[str], book: Book) -> bool:
    return any(name in book.equipment_lists[list_name] for list_name in lists)


def carriers(gang: Crew) -> list[Fighter]:
    return [model for model in gang.roster if "item" not in model.details]


def members(gang: Crew) -> list[Fighter]:
    """The roster, and Pets in the Stash, whose wounds and ransoms still fall due."""
    staying = (FighterStatus.ACTIVE, FighterStatus.STASHED)
    return [model for model in gang.everyone if model.status in staying]


def pet_of(item: Item, gang: Crew) -> Fighter | None:
    return next((f for f in gang.fighters.values() if f.details.get("item") == item.id), None)


def cannot_carry(model: Fighter, item: Item, gang: Crew, book: Book) -> str:
    carried = [other for other in gang.gear(model.id) if other.id != item.id]
    only, fits = item.details.get("only"), item.details.get("fits")
    if "item" in model.details:
        return f"{model.name} is a Pet and carries nothing."
    if item.details.get("exclusive") and not is_listed(
        item.name, equipment_lists(gang, book), book
    ):
        return f"{item.name} is Exclusive and not on this gang's Equipment List."
    if only and only not in model.profile and not model.marked(SPECIALISATION, only):
        return f"{item.name} is for a {only} only."
    if fits and not any(
        other.name.lower().startswith(weapon.lower()) and "fits" not in other.details
        for other in carried
        for weapon in fits
    ):
        return f"{item.name} goes with a weapon that {model.name} lacks: {' or '.join(fits)}."
    accessories = sum(other.category == ACCESSORIES for other in carried)
    if item.category == ACCESSORIES and accessories >= sum(other.slots > 0 for other in carried):
        return f"{model.name} has no weapon free for {item.name}: each takes one accessory."
    return ""


def equipment_sets(model: Fighter, gang: Crew) -> dict[str, list[Item]]:
    """What each of a model's cards shows. One that needs only one card has no sets."""
    gear = gang.gear(model.id)
    names = sorted({name for item in gear for name in item.sets})
    return {name: [item for item in gear if not item.sets or name in item.sets] for name in names}


def equip(play: AnyPlay, item: Item, model: Fighter, reason: str = "") -> None:
    """Give an item to a model, starting another Model Card if no card has the slots for it."""
    play.forbid(waivable.CARRYING, cannot_carry(model, item, play.crew, play.book), model)
    if item.holder:
        stash(play, item, reason)
    gear, sets = play.crew.gear(model.id), equipment_sets(model, play.crew)
    room = play.book.numbers.weapon_slots - item.slots
    play.change(edit(play.crew.item(item.id), "holder", model.id, reason))
    _pet_follows(play, item, FighterStatus.ACTIVE, reason)
    if not item.slots or (not sets and _slots(gear) <= room):
        return
    if not sets:
        sets = {SET_NAMES[0]: gear}
    with_room = [name for name, card in sets.items() if _slots(card) <= room]
    unused = [name for name in SET_NAMES if name not in sets]
    if not with_room and not unused:
        raise Refusal(f"{model.name} has {len(SET_NAMES)} equipment sets, all full.")
    if not with_room:
        for weapon in gear:
            if weapon.slots and not weapon.sets:
                play.change(edit(weapon, "sets", tuple(sets)))
    play.change(edit(play.crew.item(item.id), "sets", ((with_room or unused)[0],)))


def put_in_sets(play: AnyPlay, item: Item, names: Iterable[str]) -> None:
    """Say which of its carrier's cards show an item. No names means all of them."""
    model, most = play.crew.fighter(item.holder or ""), play.book.numbers.weapon_slots
    play.change(edit(item, "sets", tuple(sorted(names))))
    cards = equipment_sets(model, play.crew) or {SET_NAMES[0]: play.crew.gear(model.id)}
    for name, card in cards.items():
        if _slots(card) > most:
            problem = f"Set {name} would need {_slots(card)} weapon slots; a card has {most}."
            play.forbid(waivable.SET_SLOTS, problem, model)


def stash(play: AnyPlay, item: Item, reason: str = "") -> None:
    if item.sets:
        play.change(edit(item, "sets", ()))
    play.change(edit(item, "holder", None, reason))
    _pet_follows(play, item, FighterStatus.STASHED, reason)
    _merge_cards(play, item.holder)


def discard(play: AnyPlay, item: Item, reason: str) -> None:
    """Take an item out of the gang altogether."""
    play.change(Remove(play.crew.item(item.id), reason))
    _pet_follows(play, item, FighterStatus.LOST, reason)
    if item.holder:
        _merge_cards(play, item.holder)


def _merge_cards(play: AnyPlay, holder: str | None) -> None:
    """Go back to one card once everything a model carries fits on it."""
    left = play.crew.gear(holder)
    if _slots(left) <= play.book.numbers.weapon_slots:
        play.change(*(edit(item, "sets", ()) for item in left if item.sets))


def _slots(gear: Iterable[Item]) -> int:
    return sum(item.slots for item in gear)


def _pet_follows(play: AnyPlay, item: Item, status: FighterStatus, reason: str) -> None:
    pet = pet_of(item, play.crew)
    if pet and pet.status in {FighterStatus.ACTIVE, FighterStatus.STASHED} - {status}:
        play.change(edit(pet, "status", status, reason))
