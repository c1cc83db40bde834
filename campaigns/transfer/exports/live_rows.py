"""The parts of the campaign file that hold live battles, and a scenario's dice."""

from typing import Annotated

from pydantic import AfterValidator, Field

from campaigns.transfer.exports.shapes import (
    MOST_DICE,
    MOST_FACES,
    Count,
    Id,
    Json,
    Number,
    Shape,
    Time,
)
from rules.site.live_events import EVENTS, FORCE


def _an_event(said: Json) -> Json:
    EVENTS.validate_python([{**said, "id": ""}])
    return said


def _a_force(force: Json) -> Json:
    FORCE.validate_python(force)
    return force


class ScenarioRoll(Shape):
    faces: list[Annotated[int, Field(ge=1, le=MOST_FACES)]] = Field(max_length=MOST_DICE)
    result: str
    by_app: bool


class LiveBattleRow(Shape):
    id: Id
    status: str
    challenge: Id | None
    battle: Id | None
    stake: Id | None
    details: dict[str, str]
    rolls: dict[str, ScenarioRoll]
    size_roll: Number
    started_at: Time


class LiveSideRow(Shape):
    id: Number
    live: Id
    crew: Id
    team: Count
    force: Annotated[Json, AfterValidator(_a_force)] | None


class LiveEventRow(Shape):
    id: Number
    live: Id
    key: Id
    said: Annotated[Json, AfterValidator(_an_event)]
    by: str | None
    at: Time
