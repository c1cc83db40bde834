"""The first release knew a feed's rows and its waivers by their words. Each now gets a key.

Opening one of its exports uses the same functions.
"""

import re
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import migrations

# Those that follow a fighter's name and a colon are for that fighter alone.
FOR_A_FIGHTER = {"upgrades": r"At the limit of \d+ Upgrades", "unfit": r".+"}
FOR_THE_CREW = {
    "import": r"This import needs",
    "post-closed": r"Nobody visited the Trading Post",
    "exclusive": r"Exclusive, and on none",
    "composition": r"Champions, Brutes and Hangers-on outnumber",
    "workers": r"At most \d+ Fighters may Work",
    "set-slots": r"Set .+ would need \d+ weapon slots",
    "other-list": r".+ does not buy from the ",
    "carrying": r".+ (is a Pet and|is Exclusive and|is for a .+ only|goes with a weapon that"
    r"|has no weapon free|has only \d+ weapon slots|can carry only)",
    "line-up": r"At least \d+ of your",
    "doses": r"\d+ doses is the most",
    "grunts": r"\d+ Grunts is too many",
    "cheap-grunts": r"At most half of the Grunts",
    "champions": r"At the limit of \d+ Champions",
    "same-set": r"At most \d+ with this Weapon Set",
    "loot": r"Only heroes carry Loot",
    "size": r"The warband is full|The import has more units",
    "hero-slots": r"All \d+ hero slots",
    "large": r"A new warband cannot have Large",
}


def waiver_codes(words: str, fighters: Mapping[str, str]) -> list[str]:
    """`fighters` are names by id. Words that were no rule's waived nothing, and still do not."""
    for code, pattern in FOR_THE_CREW.items():
        if re.match(pattern, words):
            return [code]
    for code, pattern in FOR_A_FIGHTER.items():
        named = [
            key for key, n in fighters.items() if re.match(f"{re.escape(n)}: {pattern}", words)
        ]
        if named:
            return [f"{code}:{key}" for key in named]
    return [""]


def coded(waivers: list[Any], fighters: Mapping[str, str]) -> list[Any]:
    return [w | {"code": code} for w in waivers for code in waiver_codes(w["title"], fighters)]


def headlines_in(transcript: list[Any]) -> list[str]:
    return [line["text"] for line in transcript if line["kind"] == "headline"]


def kind_of(text: str, *, is_headline: bool, is_about_a_battle_alone: bool) -> str:
    if is_headline:
        return "headline"
    if re.match(r"\S+ no longer plays ", text):
        return "handed back"
    is_correction = re.match(r"(\S+|A former member) (amended|voided) [a-z]+ \d+\b", text)
    return "result" if is_about_a_battle_alone and not is_correction else "news"


def give_keys(apps: Any, schema_editor: Any) -> None:
    users = dict(apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("username", "pk"))
    fighters = apps.get_model("rosters", "Fighter").objects
    told: dict[object, list[object]] = {}
    for each in apps.get_model("campaigns", "Sequence").objects.iterator(100):
        for text in headlines_in(each.transcript):
            told.setdefault((each.crew_id, each.battle_id, text), []).append(each.pk)
        if each.allowances or each.requests:
            names = {str(f.pk): f.name for f in fighters.filter(crew=each.crew_id)}
            each.allowances = coded(each.allowances, names)
            each.requests = [{"code": waiver_codes(r, names)[0], "text": r} for r in each.requests]
            each.save(update_fields=["allowances", "requests"])
    for item in apps.get_model("campaigns", "FeedItem").objects.order_by("pk"):
        sequences = told.get((item.crew_id, item.battle_id, item.text))
        item.sequence_id = sequences.pop(0) if sequences else None
        alone = bool(item.battle_id and not item.crew_id)
        item.kind = kind_of(
            item.text, is_headline=bool(item.sequence_id), is_about_a_battle_alone=alone
        )
        if item.kind in ("news", "handed back"):
            item.by_id = users.get(item.text.partition(" ")[0])
        item.save(update_fields=["sequence", "kind", "by"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_feed_items"), ("rosters", "0004_plain_groupings")]

    operations = [migrations.RunPython(give_keys, migrations.RunPython.noop)]
