"""Bringing a file from an earlier release up to today's format.

To change the format, raise `VERSION`, and add a step here under the version that it reads. A step
takes plain JSON that has not been validated yet, and returns the next version's.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib import import_module

from pydantic import ValidationError

from campaigns.transfer.exports.format import FORMAT, VERSION
from campaigns.transfer.exports.shapes import Json
from rulebooks import first_release
from rules.engine.facts import Result, RoundKind
from rules.engine.refusal import Refusal
from rules.games import all_games
from rules.site.transcripts import shortened

KEYS = import_module("campaigns.migrations.0010_keys_for_words")
PLACES = import_module("campaigns.migrations.0012_pin_and_shrink")


def _from_version_1(document: Json) -> Json:
    """Version 1 tallies no Special round's forfeit, lacks what a replay reads, and knows its
    waivers and its feed by their words.
    """
    game = all_games().get(document["campaign"]["game"])
    tally = game.specials.wins if game and game.specials else ""
    rounds = {row["id"] for row in document["rounds"] if row["kind"] != RoundKind.ORDINARY}
    special = {row["battle"] for row in document["fixtures"] if row["round"] in rounds}

    def side(row: Json) -> Json:
        is_counted = tally and row["battle"] in special and row["result"] == Result.WON
        return row | {"tallies": row["tallies"] | {tally: 1}} if is_counted else row

    def groupings(entry: Json) -> list[Json]:
        kept = ("label", "places", "is_aside")
        return [{key: each[key] for key in kept} for each in entry["groupings"]]

    told = defaultdict(list)

    def sequence(row: Json) -> Json:
        for text in KEYS.headlines_in(row["transcript"]):
            told[row["crew"], row["battle"], text].append(row["id"])
        theirs = (each for each in document["fighters"] if each["crew"] == row["crew"])
        names = {each["id"]: each["name"] for each in theirs} if row["allowances"] else {}
        new = {"on_conflict": "", "finished_at": None, "answered_for": None}
        return row | new | {"allowances": KEYS.coded(row["allowances"], names)}

    def feed_item(row: Json) -> Json:
        sequences = told[row["crew"], row["battle"], row["text"]]
        alone = bool(row["battle"] and not row["crew"])
        kind = KEYS.kind_of(row["text"], is_headline=bool(sequences), is_about_a_battle_alone=alone)
        return row | {"kind": kind, "by": None, "sequence": sequences.pop(0) if sequences else None}

    document = document | {
        "battles": [row | {"stake_winner": None} for row in document["battles"]],
        "sides": [*map(side, document["sides"])],
        "ledger": [row | {"struck": [], "groupings": groupings(row)} for row in document["ledger"]],
        "sequences": [*map(sequence, document["sequences"])],
        "stories": [*map(feed_item, document["stories"])],
    }
    return document | _pinned(document) | _shrunk(document)


def _pinned(document: Json) -> Json:
    """Version 1 was played by the first release's rulebook, and does not carry it."""
    version = first_release.version_of(document["campaign"]["game"])
    return {
        "rulebooks": [{"id": 1, "digest": version.digest, "data": json.loads(version.read())}],
        **{k: [row | {"rulebook": 1} for row in document[k]] for k in ("house_rules", "tables")},
    }


def _shrunk(document: Json) -> Json:
    """Version 1 copies a whole crew into each side and sequence, and an entry's changes too."""
    entries = defaultdict(list)
    for entry in document["ledger"]:
        entries[entry["crew"]].append(entry)
    ledger = cache(lambda crew: PLACES.Ledger(crew, entries[crew]))
    frozen: dict[str, Json] = {}

    def number(crew: str, copy: Json | None) -> object:
        if copy is None:
            return None
        place = {"crew": crew} | ledger(crew).place_of(copy)
        return frozen.setdefault(repr(place), place | {"id": len(frozen) + 1})["id"]

    def sequence(row: Json) -> Json:
        row, source = dict(row), row["battle"] or row["id"]
        entry, revised = ledger(row["crew"]).outcome_of(source, row["kind"], row.pop("changes"))
        return row | {
            "start": number(row["crew"], row["start"]),
            "entry": entry,
            "revised": revised,
            "is_kept": False,
            "transcript": shortened(row["transcript"], row["rolls"]),
        }

    sides = [row | {"before": number(row["crew"], row["before"])} for row in document["sides"]]
    sequences = [*map(sequence, document["sequences"])]
    return {"sides": sides, "sequences": sequences, "frozen_crews": [*frozen.values()]}


STEPS: dict[int, Callable[[Json], Json]] = {1: _from_version_1}


def upgraded(document: object) -> Json:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal("This is not a campaign that Aftermath exported.")
    version = document.get("version")
    if type(version) is not int or version < min(STEPS, default=VERSION):
        raise Refusal("The file does not say which version of the format it is in.")
    if version > VERSION:
        raise Refusal(
            f"The file is in version {version} of the format, and this site reads up to version "
            f"{VERSION}. Ask whoever runs it to upgrade Aftermath."
        )
    for old in range(version, VERSION):
        try:
            document = STEPS[old](document) | {"version": old + 1}
        except (LookupError, TypeError, AttributeError, ValidationError):
            raise Refusal(f"The file is not laid out as version {old} was.") from None
    return document
