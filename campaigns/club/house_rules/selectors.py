"""Reading a campaign's rules, and how they came to be."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from django.http import Http404

from campaigns.models import Campaign, HouseRules
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Price, Row, Rulebook, Shelf, Source, Table
from rules.site.book_differences import book_differences
from rules.site.editing import shelf_called
from rules.site.rule_differences import RuleDifference, rule_differences

ADOPTED = RuleDifference("The rulebook", ("An updated version was adopted",))


@dataclass(frozen=True)
class Listing:
    """A table as a page lists it: each row with what it gives and its chance."""

    table: Table[Row]
    rows: list[tuple[Row, str, str]]


@dataclass(frozen=True)
class Version:
    version: int
    by: str | None
    at: datetime
    differences: list[RuleDifference]


class History(Sequence[Version]):
    """Newest first. Versions are a chain, so only as much of it is read as a slice needs."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def __len__(self) -> int:
        return self.campaign.house_rules.version

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return self[index : index + 1][0]
        versions = self.campaign.house_rules.and_earlier()
        return [self._told(rules) for rules in islice(versions, index.start, index.stop)]

    def _told(self, rules: HouseRules) -> Version:
        campaign, previous = self.campaign, rules.previous
        game, book = campaign.game_under(rules), campaign.rulebook_under(rules)
        before = campaign.rulebook_under(previous) if previous else game.rulebook()
        if previous and previous.rulebook_id != rules.rulebook_id:
            changed = [ADOPTED, *book_differences(game, before, book)]
        else:
            changed = rule_differences(game, before, book)
        return Version(rules.version, str(rules.by) if rules.by else None, rules.at, changed)


def differences(campaign: Campaign) -> list[RuleDifference]:
    return rule_differences(campaign.game, campaign.game.rulebook(), campaign.rulebook)


def listing(table: Table[Row], book: Rulebook) -> Listing:
    return Listing(table, [(r, book.worth(r), percent(table.chance(r))) for r in table.rows])


def percent(chance: float) -> str:
    return f"{chance:.1%}" if 0 < chance < 0.01 else f"{chance:.0%}"


def prices(campaign: Campaign) -> list[Price]:
    """The catalogue, in which whatever the group added is a house rule."""
    listed = {price.path for price in campaign.game.rulebook().prices()}
    return [
        price if price.path in listed else price.model_copy(update={"source": Source.HOUSE})
        for price in campaign.rulebook.prices()
    ]


def table_in(campaign: Campaign, key: str) -> Table[Row]:
    book: Rulebook = campaign.rulebook
    if key not in book.tables():
        raise Http404("This campaign has no such table.")
    return book.tables()[key]


def shelf_in(campaign: Campaign, key: str) -> Shelf:
    try:
        return shelf_called(campaign.game, key)
    except Refusal as refusal:
        raise Http404(refusal.message) from None
