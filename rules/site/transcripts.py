"""A transcript as it is stored: without empty values, or what the sequence's rolls already say."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.engine.transcript import TRANSCRIPT, Line

Json = dict[str, Any]


def shortened(lines: Iterable[Json], rolls: Iterable[Json]) -> list[Json]:
    """A roll's line that reads as its record does keeps only its step and its key."""
    known = _as_lines(rolls)

    def short(line: Json) -> Json:
        recorded = known.get(line.get("key", ""), {})
        repeated = recorded if recorded.items() <= line.items() else {}
        return {k: v for k, v in line.items() if k == "step" or (v and k not in repeated)}

    return [*map(short, lines)]


def in_full(stored: Iterable[Json], rolls: Iterable[Json]) -> list[Line]:
    known = _as_lines(rolls)
    return TRANSCRIPT.validate_python(
        {"text": "", **({} if "dice" in line else known.get(line.get("key", ""), {})), **line}
        for line in stored
    )


def headlines_in(stored: Iterable[Json]) -> list[str]:
    return [line.get("text", "") for line in stored if line["kind"] == "headline"]


def _as_lines(rolls: Iterable[Json]) -> Mapping[str, Json]:
    return {
        roll["key"]: {"text": roll["result"], **{k: roll[k] for k in ("label", "dice", "faces")}}
        for roll in rolls
        if not roll["replaced"]
    }
