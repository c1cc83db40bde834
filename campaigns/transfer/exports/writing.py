"""A campaign into its file."""

import json
from collections.abc import Generator
from contextlib import closing
from typing import Any

from django.db.models import QuerySet
from rest_framework.renderers import JSONRenderer

from campaigns.models import Campaign, HouseRules
from campaigns.transfer.exports import limits
from campaigns.transfer.exports.format import FORMAT, VERSION
from campaigns.transfer.exports.packing import packed
from campaigns.transfer.exports.parts import (
    CAMPAIGN,
    HOUSE_RULES,
    PARTS,
    RULEBOOKS,
    Part,
    renumbered,
)
from campaigns.transfer.exports.shapes import Json
from campaigns.transfer.exports.story_rows import with_files
from rulebooks.models import StoredRulebook
from rules.engine.refusal import Conflict, Refusal
from web.instants import one_instant
from web.rates import Rate

EXPORTS = Rate("exported campaigns", 60, "hour")
LONGEST_PLAYER = 60
ROWS_AT_ONCE = 200


def export_campaign(campaign: Campaign) -> bytes:
    """The whole campaign as JSON. The same campaign always gives the same file."""
    try:
        with one_instant():
            document = _Writer(Campaign.objects.get(pk=campaign.pk)).document()
        limits.check_rows(document)
        limits.check_text(raw := _json(document))
    except Conflict:
        raise
    except Refusal as refusal:
        advice = "This campaign is past that. A backup of the whole site will hold it."
        raise Refusal(f"{refusal.message} {advice}") from None
    return raw


class _Writer:
    """`numbers` gives the number in the file of each row that has no UUID."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.packed_rows = campaign, limits.PackedRows()
        self.house_rules = list(campaign.house_rules.and_earlier())
        self.players = {crew.pk: crew.player for crew in campaign.crews.select_related("owner")}
        self.hostings = {each.pk: each for each in campaign.tables.prefetch_related("crews")}
        self.numbers = {
            part.name: {
                pk: number
                for number, pk in enumerate(self._stored(part).values_list("pk", flat=True), 1)
            }
            for part in PARTS
            if part.is_numbered
        }

    def document(self) -> Json:
        document = {"format": FORMAT, "version": VERSION, "campaign": next(self._read(CAMPAIGN))}
        for part in PARTS:
            # A cursor left open by a refusal would fail whichever transaction collected it.
            with closing(self._read(part)) as stored:
                rows = (self._written(part, row) for row in stored)
                written = packed(map(self._line, rows)) if part.is_packed else list(rows)
            document[part.name] = written
        return document

    def _line(self, row: Json) -> bytes:
        self.packed_rows.count(line := _json(row) + b"\n")
        return line

    def _written(self, part: Part, row: Json) -> Json:
        match part.name:
            case "rulebooks":
                row |= {"data": json.loads(row["data"])}
            case "crews":
                row |= {"player": self.players[row["id"]][:LONGEST_PLAYER]}
            case "pictures":
                row = with_files(row)
            case "tables":
                hosted = self.hostings[row["id"]]
                crews = sorted(crew.pk for crew in hosted.crews.all())
                row |= {"crews": crews, "battle": hosted.battle_id}
        if part.is_numbered:
            row["id"] = self.numbers[part.name][row["id"]]
        return renumbered(part, row, lambda name, pk: self.numbers[name].get(pk))

    def _read(self, part: Part) -> Generator[Json, None, None]:
        lookups = [
            f"{column.name}__username" if key in part.people else column.name
            for key, column in part.columns.items()
        ]
        for row in self._stored(part).values_list(*lookups).iterator(ROWS_AT_ONCE):
            yield dict(zip(part.columns, row, strict=True))

    def _stored(self, part: Part) -> QuerySet[Any]:
        rows: QuerySet[Any]
        if part is RULEBOOKS:
            rows = StoredRulebook.objects.filter(pk__in={r.rulebook_id for r in self.house_rules})
        elif part is HOUSE_RULES:
            rows = HouseRules.objects.filter(pk__in=[each.pk for each in self.house_rules])
        else:
            rows = part.stored_for(self.campaign)
        return rows.order_by("pk")


def _json(value: Json) -> bytes:
    return bytes(JSONRenderer().render(value))
