"""Dice for a replay: those already thrown, and then the app's."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import Sequence
from campaigns.sequences.records import ROLLS, RollRecord
from rules.engine.ids import ID
from rules.engine.prompts import WantedRoll
from rules.engine.script import Run

SALT = "campaigns.corrections.amending"  # Changing it would throw other dice than were previewed.


def throw(sequence: Sequence, roll: WantedRoll) -> list[int]:
    """A roll whose number of dice has changed keeps its faces.

    Fresh ones are fixed by the site's secret, so that previewing again does not roll again.
    """
    chance = Random(salted_hmac(SALT, f"{sequence.pk} {roll.key}").hexdigest())
    wanted = _but_for_count(roll.key, roll.dice.name)
    alike = (
        each["faces"]
        for each in sequence.rolls
        if not each["replaced"] and _but_for_count(each["key"], each["dice"]) == wanted
    )
    kept: list[int] = next(alike, [])[: roll.dice.count]
    return [*kept, *roll.dice.throw(chance)[len(kept) :]]


def lent(others: Iterator[Sequence]) -> Mapping[str, Any]:
    """Other turns' answers and rolls about particular fighters, for a replay to reuse."""
    answers: dict[str, Any] = {}
    for each in others:
        answers |= each.answers | {r["key"]: r["faces"] for r in each.rolls if not r["replaced"]}
    return {key: answer for key, answer in answers.items() if ID.search(key)}


def put_on_record(sequence: Sequence, run: Run) -> list[RollRecord]:
    """Add the rolls that a replay made and the sequence lacks. Returns them."""
    known = {each["key"] for each in sequence.rolls if not each["replaced"]}
    new = [
        RollRecord(r.key, r.label, r.dice, r.faces, r.text, True, "Aftermath", timezone.now())
        for r in run.transcript
        if r.kind == "roll" and r.key not in known
    ]
    sequence.rolls += ROLLS.dump_python(new, mode="json")
    return new


def _but_for_count(key: str, dice: str) -> str:
    return key.replace(f":{dice}:", f":{dice.lstrip('0123456789')}:")
