"""Giving each holding a name of its own."""

from typing import Any

from rosters.models import Holding


def name_holdings(campaign: Any) -> None:
    """Those that have none. The caller holds the campaign's lock."""
    holdings = list(Holding.objects.filter(campaign=campaign).order_by("name", "pk"))
    names = campaign.game.mood.place_names(campaign.name, [each.title for each in holdings])
    nameless = [each for each in holdings if not each.title]
    for holding in nameless:
        holding.title = next(names)
    Holding.objects.bulk_update(nameless, ["title"])
