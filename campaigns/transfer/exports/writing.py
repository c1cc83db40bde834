"""A campaign into its file."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.renderers import JSONRenderer

from campaigns.core.locking import locked
from campaigns.models import Campaign, HouseRules
from campaigns.transfer.exports.format import FORMAT, VERSION, Json
from campaigns.transfer.exports.parts import CAMPAIGN, HOUSE_RULES, PARTS, Part, renumbered
from web.rates import Rate

EXPORTS = Rate("exported campaigns", 60, "hour")
LONGEST_PLAYER = 60


def export_campaign(campaign: Campaign) -> bytes:
    """The whole campaign as JSON. The same campaign always gives the same file."""
    return bytes(JSONRenderer().render(document_of(campaign)))


def document_of(campaign: Campaign) -> Json:
    # The lock keeps a write from landing between one part and the next.
    with locked(campaign, quietly=True):
        settings = _read(CAMPAIGN, campaign)[0]
        parts = {part.name: _read(part, campaign) for part in PARTS}
        players = {crew.pk: crew.player for crew in campaign.crews.select_related("owner")}
        hostings = {each.pk: each for each in campaign.tables.prefetch_related("crews")}
    for crew in parts["crews"]:
        crew["player"] = players[crew["id"]][:LONGEST_PLAYER]
    for table in parts["tables"]:
        hosted = hostings[table["id"]]
        table |= {"crews": sorted(c.pk for c in hosted.crews.all()), "battle": hosted.battle_id}

    numbers = {
        part.name: {row["id"]: number for number, row in enumerate(parts[part.name], start=1)}
        for part in PARTS
        if part.is_numbered
    }
    document: Json = {"format": FORMAT, "version": VERSION, "campaign": settings}
    for part in PARTS:
        document[part.name] = [
            renumbered(part, row, lambda name, pk: numbers[name].get(pk))
            | ({"id": number} if part.is_numbered else {})
            for number, row in enumerate(parts[part.name], start=1)
        ]
    return document


def _read(part: Part, campaign: Campaign) -> list[Json]:
    lookups = [
        f"{column.name}__username" if key in part.people else column.name
        for key, column in part.columns.items()
    ]
    rows = _rows(part, campaign).order_by("pk").values_list(*lookups)
    return [dict(zip(part.columns, row, strict=True)) for row in rows]


def _rows(part: Part, campaign: Campaign) -> QuerySet[Any]:
    if part is not HOUSE_RULES:
        return part.model._default_manager.filter(**{part.within: campaign.pk})
    versions = [campaign.house_rules]
    while previous := versions[-1].previous:
        versions.append(previous)
    return HouseRules.objects.filter(pk__in=[each.pk for each in versions])
