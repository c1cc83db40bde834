"""Pin what the first release stored to its rulebooks, and turn its copies of crews into places.

Opening one of its exports uses `Ledger` too.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.db import migrations
from pydantic import ValidationError

from rulebooks import first_release
from rules.engine.changes import CHANGES, applied
from rules.engine.crew import CREW, Crew
from rules.engine.difference import difference
from rules.engine.refusal import Refusal
from rules.site.transcripts import shortened

Json = dict[str, Any]


class Ledger:
    """One crew's entries, each with its `id`, `source`, `purpose` and `changes`."""

    def __init__(self, crew_id: str, entries: Iterable[Json]) -> None:
        entries = list(entries)
        self._firsts = {(entry["source"], entry["purpose"]): entry for entry in reversed(entries)}
        self._blank = crew = Crew(id=crew_id, name="", faction="")
        self._places: dict[bytes, int] = {}
        with suppress(Refusal, ValidationError):
            for count, entry in enumerate(entries, start=1):
                crew = applied(crew, CHANGES.validate_python(entry["changes"]))
                self._places.setdefault(_digest(crew), count)

    def place_of(self, copy: Json) -> Json:
        """A copy that the ledger never gives is kept whole, as changes to a blank crew."""
        named = CREW.validate_python(copy)
        crew = replace(named, id=self._blank.id, name="", faction="")
        entries = self._places.get(_digest(crew), 0)
        changes = CHANGES.dump_python([] if entries else difference(self._blank, crew), mode="json")
        return {
            "entries": entries,
            "name": named.name,
            "faction": named.faction,
            "changes": changes,
        }

    def outcome_of(self, source: object, kind: str, changes: list[Json]) -> tuple[Any, Any]:
        """The id of a sequence's first entry, and its changes if they are not that entry's."""
        first = self._firsts.get((source, kind), {"id": None, "changes": []})
        return first["id"], None if first["changes"] == changes else changes


def _digest(crew: Crew) -> bytes:
    return sha256(json.dumps(CREW.dump_python(crew), sort_keys=True).encode()).digest()


def pin(apps: Any, schema_editor: Any) -> None:
    house_rules = apps.get_model("campaigns", "HouseRules").objects
    stored = apps.get_model("rulebooks", "StoredRulebook").objects
    previous = dict(house_rules.values_list("pk", "previous"))
    campaigns = apps.get_model("campaigns", "Campaign").objects
    for game_key, latest in campaigns.values_list("game_key", "house_rules"):
        chain = [latest]
        while earlier := previous[chain[-1]]:
            chain.append(earlier)
        house_rules.filter(pk__in=chain).update(rulebook=first_release.store(stored, game_key))
    # The rest were left behind by deleted campaigns.
    unused = house_rules.filter(rulebook=None)
    unused.update(previous=None)
    unused.delete()


def shrink(apps: Any, schema_editor: Any) -> None:
    for crew in apps.get_model("rosters", "Crew").objects.only("pk"):
        _shrink(crew)


def _shrink(crew: Any) -> None:
    entries = crew.entries.order_by("pk").values("id", "source", "purpose", "changes")
    ledger, rows = Ledger(str(crew.pk), entries), {}

    def frozen(copy: Json | None) -> Any:
        if not copy:
            return None
        place = ledger.place_of(copy)
        if repr(place) not in rows:
            rows[repr(place)] = crew.frozen.create(**place)
        return rows[repr(place)]

    for pk in list(crew.sides.values_list("pk", flat=True)):
        side = crew.sides.filter(pk=pk)
        side.update(before=frozen(side.get().whole_before), whole_before={})
    for pk in list(crew.sequences.values_list("pk", flat=True)):
        each = crew.sequences.get(pk=pk)
        each.start, each.answered_for = frozen(each.whole_start), frozen(each.whole_answered_for)
        source = each.battle_id or each.pk
        each.entry_id, each.revised = ledger.outcome_of(source, each.kind, each.changes)
        each.transcript = shortened(each.transcript, each.rolls)
        each.whole_start, each.whole_answered_for, each.changes = None, None, []
        each.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_pins_and_places")]

    operations = [migrations.RunPython(pin), migrations.RunPython(shrink)]
