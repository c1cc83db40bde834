"""Each gang list as the reference shows it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.engine.cards import Card, Catalogue, Panel
from rules.engine.crew import Crew
from rules.engine.fields import Option
from rules.necromunda.access import own_lists
from rules.necromunda.book import PLAIN_ROLE, Book
from rules.necromunda.catalogue import Gear, Profile
from rules.necromunda.recruiting import card_of


def gang_lists(book: Book) -> list[Option]:
    return [
        Option(name, name, group="In the catalogue" if name in book.profiles else "Type your own")
        for name in book.gang_lists
    ]


def catalogues(book: Book) -> list[Catalogue]:
    post = Catalogue("Trading Post", (), list(_prices("", book.trading_post, at_post=True)))
    return [*(_catalogue(name, book) for name in book.gang_lists if name in book.profiles), post]


def _catalogue(name: str, book: Book) -> Catalogue:
    gang = Crew(id="", name="", faction=name)
    rules, profiles = book.list_of(gang), book.profiles[name]
    extra = [n for each in rules.affiliations.values() for n in (each.for_seniors, each.on_hiring)]
    lists = [*own_lists(gang, book), *(n for n in extra if n and n not in book.profiles)]
    panels = [Panel("Gang rules", tuple((rule, "") for rule in rules.rules))]
    for each in lists:
        panels += _prices("" if each == name else f"{each}: ", book.equipment_lists[each])
    cards = [_card(title, profile, gang, book) for title, profile in profiles.items()]
    return Catalogue(name, cards, [each for each in panels if each.entries], rules.by_hand)


def _card(name: str, profile: Profile, gang: Crew, book: Book) -> Card:
    card, role = card_of(name, profile, gang, book), book.roles.get(name, PLAIN_ROLE)
    options = () if role.follows_the_leader else role.upgrades
    more = (
        Panel("Primary", tuple((each, "") for each in (*profile.primary, role.powers) if each)),
        Panel("Secondary", tuple((each, "") for each in profile.secondary)),
        Panel("Options", tuple((each.name, str(each.cost or "")) for each in options)),
    )
    return replace(card, panels=(*card.panels, *(each for each in more if each.entries)))


def _prices(prefix: str, shelf: Mapping[str, Gear], *, at_post: bool = False) -> Iterator[Panel]:
    def remark(gear: Gear) -> str:
        points = f"TP {'E' if gear.exclusive else gear.trade_points}" if at_post else ""
        return " · ".join(filter(None, [str(gear.cost), points, gear.only and f"{gear.only} only"]))

    for category in dict.fromkeys(gear.category for gear in shelf.values()):
        listed = ((n, remark(gear)) for n, gear in shelf.items() if gear.category == category)
        yield Panel(f"{prefix}{category}", tuple(listed))
