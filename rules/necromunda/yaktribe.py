"""The gang JSON of YakTribe's Underhive Tools, which is for the older edition."""

from collections.abc import Mapping
from dataclasses import replace
from html import unescape
from typing import Any

from rules.engine.listings import Kit, Listed, Listing, copies, objects_at, text_at
from rules.engine.loose_text import number_in, tidy, whole_number
from rules.engine.refusal import Refusal
from rules.necromunda.terms import VEHICLE

STATS = ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int")


def read(data: Mapping[str, Any]) -> Listing | None:
    gang = data.get("gang", data)
    if not isinstance(gang, dict) or "gangers" not in gang:
        return None
    models = [_model(each, n) for n, each in enumerate(objects_at(gang, "gangers"), 1)]
    models += [_vehicle(each, n) for n, each in enumerate(objects_at(gang, "vehicles"), 1)]
    left = [*_names(gang, "campaign_rackets"), *["the gang’s notes"] * bool(gang.get("gang_notes"))]
    reputation = whole_number(_text(gang, "reputation"), "The gang’s Reputation")
    return Listing(
        name=_text(gang, "gang_name"),
        faction=_text(gang, "gang_type"),
        system="Necromunda",
        funds=whole_number(_text(gang, "credits"), "The gang’s credits"),
        models=tuple(models),
        stash=_kit(gang, "stash"),
        standing={"reputation": reputation} if reputation else {},
        holdings=_names(gang, "campaign_territories") or _names(gang, "territories"),
        warnings=(f"Left behind: {', '.join(left)}.",) if left else (),
    )


def _vehicle(vehicle: Mapping[str, Any], place: int) -> Listed:
    """Its stats are of another kind, but for its Movement."""
    model = _model(vehicle, place)
    return replace(model, role=VEHICLE, stats={k: n for k, n in model.stats.items() if k == "m"})


def _model(ganger: Mapping[str, Any], place: int) -> Listed:
    name, status = _text(ganger, "name") or _text(ganger, "type"), _text(ganger, "status")
    if not name:
        raise Refusal(f"Ganger {place} has neither a name nor a type.")
    stats = {key: number_in(_text(ganger, key)) for key in STATS}
    return Listed(
        name=name,
        type=_text(ganger, "type"),
        cost=whole_number(_text(ganger, "cost"), f"The cost of {name}"),
        xp=whole_number(_text(ganger, "xp"), f"The XP of {name}"),
        status=status,
        stats={key: value for key, value in stats.items() if value is not None},
        gear=_kit(ganger, "equipment"),
        skills=_names(ganger, "skills"),
        injuries=_names(ganger, "injuries"),
    )


def _kit(holder: Mapping[str, Any], key: str) -> tuple[Kit, ...]:
    held = []
    for item in objects_at(holder, key):
        if name := _text(item, "name"):
            count = whole_number(_text(item, "qty"), f"The quantity of {name}")
            price = whole_number(_text(item, "cost"), f"The cost of {name}")
            held += copies(Kit(name, price), 1 if count is None else count)
    return tuple(held)


def _names(node: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(filter(None, (_text(each, "name") for each in objects_at(node, key))))


def _text(node: Mapping[str, Any], key: str) -> str:
    return tidy(unescape(text_at(node, key)))
