"""Equipment sets, and moving gear about.

A Pet is an item and a model at once: the item holds the value, and the model goes where it goes.
"""

from collections.abc import Iterable
from string import ascii_uppercase

from rules.engine.changes import AddMark, DropMark, Remove, edit
from rules.engine.crew import Crew, Fighter, FighterStatus, Item, Mark
from rules.engine.refusal import Refusal
from rules.necromunda import kit, waivable
from rules.necromunda.book import AnyPlay
from rules.necromunda.carrying import cannot_carry
from rules.necromunda.catalogue import Gear
from rules.necromunda.terms import FITTED, TIER

SET_NAMES = ascii_uppercase[:8]


def new_item(item_id: str, name: str, gear: Gear) -> Item:
    details = {"exclusive": gear.exclusive, "only": gear.only, "fits": list(gear.fits)}
    return Item(
        id=item_id,
        name=name,
        category=gear.category,
        value=gear.cost,
        slots=gear.slots,
        details={key: detail for key, detail in {**details, "bound": gear.bound}.items() if detail},
    )


def is_bound(item: Item) -> bool:
    return bool(item.holder and item.details.get("bound"))


def carriers(gang: Crew) -> list[Fighter]:
    return [model for model in gang.roster if "item" not in model.details]


def members(gang: Crew) -> list[Fighter]:
    """The roster, and Pets in the Stash, whose wounds and ransoms still fall due."""
    staying = (FighterStatus.ACTIVE, FighterStatus.STASHED)
    return [model for model in gang.everyone if model.status in staying]


def pet_of(item: Item, gang: Crew) -> Fighter | None:
    return next((f for f in gang.fighters.values() if f.details.get("item") == item.id), None)


def equipment_sets(model: Fighter, gang: Crew) -> dict[str, list[Item]]:
    """What each of a model's cards shows. One that needs only one card has no sets."""
    gear = gang.gear(model.id)
    names = sorted({name for item in gear for name in item.sets})
    return {name: [item for item in gear if not item.sets or name in item.sets] for name in names}


def going_with(play: AnyPlay, item: Item) -> list[Item]:
    """The add-ons that move and sell with an item."""
    if not play.book.numbers.add_ons_attach:
        return []
    return kit.fitted_to(play.crew.item(item.id), play.crew, play.book)


def equip(play: AnyPlay, item: Item, model: Fighter, reason: str = "") -> None:
    """Give an item to a model, starting another Model Card if no card has the slots for it."""
    play.forbid(waivable.CARRYING, cannot_carry(model, item, play.crew, play.book), model)
    if item.holder:
        stash(play, item, reason)
    gear, sets = play.crew.gear(model.id), equipment_sets(model, play.crew)
    for each in (item, *going_with(play, item)):
        play.change(edit(play.crew.item(each.id), "holder", model.id, reason))
    _pet_follows(play, item, FighterStatus.ACTIVE, reason)
    if kit.is_add_on(item) and play.book.numbers.add_ons_attach:
        fit(play, item, kit.hosts(model.id, play.crew, play.book).get(item.id))
        merge_cards(play, model.id)
    elif item.slots:
        _find_a_card(play, play.crew.item(item.id), gear, sets)
    elif play.book.effect_of(item.name).slots:
        merge_cards(play, model.id)


def _find_a_card(play: AnyPlay, item: Item, gear: list[Item], sets: dict[str, list[Item]]) -> None:
    """`gear` and `sets` are its carrier's, from before it came."""
    model, gang, book = play.crew.fighter(item.holder or ""), play.crew, play.book
    room = kit.slots_on_a_card(model, gang, book) - kit.slots_of([item], gang, book)
    if not sets and kit.slots_of(gear, gang, book) <= room:
        return
    sets, fixed = sets or {SET_NAMES[0]: gear}, list(filter(is_bound, gear))
    if is_bound(item) or kit.slots_of(fixed, gang, book) > room:
        raise Refusal(f"{model.name} has no slot for {item.name} beside what never comes off.")
    with_room = [name for name, card in sets.items() if kit.slots_of(card, gang, book) <= room]
    unused = [name for name in SET_NAMES if name not in sets]
    if not with_room and not unused:
        raise Refusal(f"{model.name} has {len(SET_NAMES)} equipment sets, all full.")
    if not with_room:
        for weapon in gear:
            if weapon.slots and not weapon.sets and not is_bound(weapon):
                play.change(edit(weapon, "sets", tuple(sets)))
    play.change(edit(item, "sets", ((with_room or unused)[0],)))


def fit(play: AnyPlay, add_on: Item, host_id: str | None) -> None:
    """Write down which weapon an add-on is on, or with None that it is on none."""
    marks = play.crew.item(add_on.id).marked(FITTED)
    if [mark.details["host"] for mark in marks] == [host_id]:
        return
    play.change(*(DropMark(add_on.id, mark) for mark in marks))
    if host_id:
        name, details = f"On the {play.crew.item(host_id).name}", {"host": host_id}
        mark_id = play.new_id(FITTED, add_on.id)
        mark = Mark(id=mark_id, kind=FITTED, name=name, quiet=True, details=details)
        play.change(AddMark(add_on.id, mark))


def put_in_sets(play: AnyPlay, item: Item, names: Iterable[str]) -> None:
    """Say which of its carrier's cards show an item. No names means all of them."""
    model = play.crew.fighter(item.holder or "")
    if is_bound(item):
        raise Refusal(f"{item.name} never comes off, so it is on every card.")
    play.change(edit(item, "sets", tuple(sorted(names))))
    check_cards(play, model)


def check_cards(play: AnyPlay, model: Fighter) -> None:
    most = kit.slots_on_a_card(model, play.crew, play.book)
    cards = equipment_sets(model, play.crew) or {SET_NAMES[0]: play.crew.gear(model.id)}
    for name, card in cards.items():
        if (needed := kit.slots_of(card, play.crew, play.book)) > most:
            problem = f"Set {name} would need {needed} weapon slots; a card has {most}."
            play.forbid(waivable.SET_SLOTS, problem, model)


def stash(play: AnyPlay, item: Item, reason: str = "") -> None:
    add_ons = going_with(play, item)
    fit(play, item, None)
    for each in add_ons:
        fit(play, each, item.id)
    for each in (item, *add_ons):
        if each.sets:
            play.change(edit(each, "sets", ()))
        play.change(edit(each, "holder", None, reason))
    _pet_follows(play, item, FighterStatus.STASHED, reason)
    _after_losing(play, item)


def stash_what_promotion_bars(play: AnyPlay, model: Fighter) -> None:
    barred = play.book.role(model).barred_once_promoted
    while found := [item for item in play.crew.gear(model.id) if item.category in barred]:
        stash(play, found[0], "Promoted")


def discard(play: AnyPlay, item: Item, reason: str) -> None:
    """Take an item out of the gang altogether, with whatever is fitted to it."""
    for each in (*going_with(play, item), item):
        play.change(Remove(play.crew.item(each.id), reason))
    _pet_follows(play, item, FighterStatus.LOST, reason)
    _after_losing(play, item)


def _after_losing(play: AnyPlay, item: Item) -> None:
    """A Spyrer's weapon loses its tiers when it leaves them."""
    if item.holder:
        names = play.book.bundles.get(item.name, (item.name,))
        tiers = play.crew.fighters[item.holder].marked(TIER)
        lost = (mark for mark in tiers if mark.details["kit"] in names)
        play.change(*(DropMark(item.holder, mark, f"{item.name} came off") for mark in lost))
        merge_cards(play, item.holder)


def merge_cards(play: AnyPlay, holder: str) -> None:
    """Go back to one card once everything a model carries fits on it."""
    gang, left = play.crew, play.crew.gear(holder)
    if kit.slots_of(left, gang, play.book) <= kit.slots_on_a_card(
        gang.fighters[holder], gang, play.book
    ):
        play.change(*(edit(item, "sets", ()) for item in left if item.sets))


def _pet_follows(play: AnyPlay, item: Item, status: FighterStatus, reason: str) -> None:
    pet = pet_of(item, play.crew)
    if pet and pet.status in {FighterStatus.ACTIVE, FighterStatus.STASHED} - {status}:
        play.change(edit(pet, "status", status, reason))
