"""What a model has on it: its built-in kit, and which add-on is fitted to which weapon."""

from collections.abc import Iterable, Sequence

from rules.engine.crew import Crew, Fighter, Item
from rules.engine.remembering import per_crew
from rules.necromunda.access import gang_lists, upgrades
from rules.necromunda.book import Book
from rules.necromunda.terms import ACCESSORIES, CLOSE_COMBAT, FITTED, RANGED, WEAPONS


def built_in(model: Fighter, gang: Crew, book: Book) -> list[str]:
    """It is part of the profile rather than an item, so it cannot be stashed or sold."""
    profile, taken = book.profile(model.profile, gang), upgrades(model)
    gone = {each.replaces for each in taken}
    kept = [name for name in (profile.built_in if profile else ()) if name not in gone]
    return [*kept, *(each.brings for each in taken if each.brings)]


def names_on(model: Fighter, gang: Crew, book: Book) -> list[str]:
    """All its kit, built-in or bought."""
    return [*built_in(model, gang, book), *(item.name for item in gang.gear(model.id))]


def sections(item: Item, gang: Crew, book: Book) -> set[str]:
    """As the gang's own lists file it, or else the Trading Post."""
    shelves = [*(book.equipment_lists[name] for name in gang_lists(gang, book)), book.trading_post]
    listed = next((shelf[item.name].sections for shelf in shelves if item.name in shelf), ())
    is_a_weapon = item.category in (RANGED, CLOSE_COMBAT) or item.slots > 0
    return {item.category, *listed, *([WEAPONS] if is_a_weapon and not is_add_on(item) else [])}


def is_add_on(item: Item) -> bool:
    return item.category == ACCESSORIES or "fits" in item.details


def suits(add_on: Item, host: Item, gang: Crew, book: Book) -> bool:
    if fits := add_on.details.get("fits"):
        return not is_add_on(host) and host.name.lower().startswith(tuple(map(str.lower, fits)))
    effect = book.effect_of(add_on.name)
    if effect.needs and effect.needs not in sections(host, gang, book):
        return False
    return host.slots > effect.lightens


def free_hosts(
    add_on: Item, gear: Sequence[Item], fitted: dict[str, str], gang: Crew, book: Book
) -> list[Item]:
    """A weapon takes one accessory, and one of each other add-on."""

    def is_rival(other: Item) -> bool:
        if add_on.category == ACCESSORIES:
            return other.category == ACCESSORIES
        return book.numbers.add_ons_attach and other.name == add_on.name

    taken = {fitted.get(other.id) for other in gear if other.id != add_on.id and is_rival(other)}
    return [host for host in gear if host.id not in taken and suits(add_on, host, gang, book)]


def hosts(holder: str | None, gang: Crew, book: Book) -> dict[str, str]:
    """Each add-on's host, by their ids. A carried one that names none has the first that suits."""
    return dict(_hosts(gang, book, holder))


@per_crew
def _hosts(gang: Crew, book: Book, holder: str | None) -> dict[str, str]:
    gear = gang.gear(holder)
    add_ons, here = [item for item in gear if is_add_on(item)], {item.id for item in gear}
    named = ((item.id, mark.details["host"]) for item in add_ons for mark in item.marked(FITTED))
    fitted = {key: host for key, host in named if host in here}
    for item in add_ons if holder else ():
        if item.id not in fitted and (free := free_hosts(item, gear, fitted, gang, book)):
            fitted[item.id] = free[0].id
    return fitted


def fitted_to(host: Item, gang: Crew, book: Book) -> list[Item]:
    fitted = hosts(host.holder, gang, book)
    gear = gang.gear(host.holder) if host.id in fitted.values() else ()
    return [item for item in gear if fitted.get(item.id) == host.id]


def slots_on_a_card(model: Fighter, gang: Crew, book: Book) -> int:
    extra = sum(book.effect_of(name).slots for name in names_on(model, gang, book))
    return book.numbers.weapon_slots + extra


def slots_of(items: Iterable[Item], gang: Crew, book: Book) -> int:
    def is_lightened(item: Item) -> bool:
        return any(book.effect_of(each.name).lightens for each in fitted_to(item, gang, book))

    return sum(1 if item.slots > 1 and is_lightened(item) else item.slots for item in items)
