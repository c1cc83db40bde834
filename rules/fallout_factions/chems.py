"""Chems, which belong to the crew. Each dose is an item in its Stash."""

from rules.engine.changes import Add, Remove
from rules.engine.crew import Crew, Item
from rules.engine.fields import Option
from rules.engine.refusal import Refusal
from rules.fallout_factions.book import AnyPlay, Book
from rules.fallout_factions.sheet import has_nuka_world_perk
from rules.fallout_factions.terms import CAPS, COMMON_CHEM, RARE_CHEM


def doses(crew: Crew, category: str) -> list[Item]:
    return [item for item in crew.stash if item.category == category]


def is_full(crew: Crew, name: str, book: Book) -> str:
    """Why a crew can take no more of a Chem; empty if it can."""
    most = book.numbers.most_doses
    return f"{most} doses is the most" if sum(i.name == name for i in crew.stash) >= most else ""


def rare_options(play: AnyPlay) -> tuple[Option, ...]:
    return tuple(Option(name, name) for name, cost in play.book.chems.items() if not cost)


def add_dose(play: AnyPlay, dose_id: str, name: str, reason: str) -> None:
    """Add a dose, if there is room. A Chem that has no price in the rulebook is Rare."""
    if full := is_full(play.crew, name, play.book):
        play.note(f"{name} is left behind: {full}.")
        return
    cost = play.book.chems.get(name, 0)
    dose = Item(id=dose_id, name=name, category=COMMON_CHEM if cost else RARE_CHEM, value=cost)
    play.change(Add(dose, reason))


def clear_chems(play: AnyPlay) -> None:
    play.change(
        *(Remove(dose, "Common Chems do not keep") for dose in doses(play.crew, COMMON_CHEM))
    )
    rare = doses(play.crew, RARE_CHEM)
    if not rare:
        play.skip("There are no Rare Chems to keep or sell.")
        return
    price = play.book.numbers.rare_chem_price
    if has_nuka_world_perk(play.crew, "Cap Collector", play.book):
        price *= 2
    options = [Option(dose.id, dose.name, f"+{price} Caps") for dose in rare]
    for dose_id in play.choose_any("sell-chems", "Sell any Rare Chems?", options, "The rest keep."):
        dose = play.crew.item(dose_id)
        play.change(Remove(dose, "Sold"))
        play.adjust(CAPS, price, f"Sold {dose.name}")


def give_up(play: AnyPlay, item: Item) -> None:
    """Only Chems can be traded to another crew: a weapon is part of its model's set."""
    if item.holder:
        raise Refusal(f"{item.name} is part of a model’s weapon set, so cannot be traded.")
    play.change(Remove(item))
