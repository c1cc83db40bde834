"""Which Equipment Lists a model buys from, and what it chose on being hired."""

from collections.abc import Iterable

from rules.engine.crew import Crew, Fighter
from rules.engine.remembering import per_crew
from rules.necromunda.book import Book
from rules.necromunda.catalogue import Affiliation, Upgrade
from rules.necromunda.terms import AFFILIATION, CHAMPION, FIGHTER, LEADER, UPGRADE

UNAFFILIATED = Affiliation()


def is_senior(model: Fighter) -> bool:
    return model.is_a(FIGHTER) and model.is_a(LEADER, CHAMPION)


def upgrades(model: Fighter) -> list[Upgrade]:
    return [Upgrade(**mark.details) for mark in model.marked(UPGRADE)]


def affiliation(gang: Crew, book: Book) -> Affiliation:
    name = next((mark.name for mark in gang.marked(AFFILIATION)), "")
    return book.list_of(gang).affiliations.get(name, UNAFFILIATED)


@per_crew
def own_lists(gang: Crew, book: Book) -> list[str]:
    """Those of the gang list's own profiles."""
    named = ["", *(p.equipment_list for p in book.profiles.get(gang.faction, {}).values())]
    return _known((name or gang.faction for name in named), book)


def lists_for(model: Fighter, gang: Crew, book: Book, *, is_new: bool = False) -> list[str]:
    ties = affiliation(gang, book)
    names = [model.details.get("equipment_list") or gang.faction]
    names += [ties.for_seniors] if is_senior(model) else []
    names += [ties.on_hiring, *(each.equipment_list for each in upgrades(model))] if is_new else []
    return _known(names, book)


def gang_lists(gang: Crew, book: Book) -> list[str]:
    """Its own, and any that its Affiliation or its models' Legacies open."""
    ties = affiliation(gang, book)
    legacies = (each.equipment_list for model in gang.roster for each in upgrades(model))
    return _known([*own_lists(gang, book), ties.for_seniors, ties.on_hiring, *legacies], book)


@per_crew
def models_lists(gang: Crew, book: Book) -> list[str]:
    """Those from which somebody on the roster can still buy."""
    return _known((name for model in gang.roster for name in lists_for(model, gang, book)), book)


def is_listed(name: str, lists: Iterable[str], book: Book) -> bool:
    return any(name in book.equipment_lists[list_name] for list_name in lists)


def _known(names: Iterable[str], book: Book) -> list[str]:
    return [name for name in dict.fromkeys(names) if name in book.equipment_lists]
