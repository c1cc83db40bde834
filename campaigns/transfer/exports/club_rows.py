"""The parts of the campaign file that hold club nights and the arbitrator's own ideas."""

from typing import Annotated

from pydantic import AfterValidator, Field

from campaigns.transfer.exports.shapes import Id, Name, Number, Shape, Time
from rules.engine.ids import ID
from rules.site.trades import MOST_AMOUNT, MOST_GIVES, Give


def _sound(give: Give) -> Give:
    things = [each for each in (give.item, give.holding, give.captive) if each]
    if not all(map(ID.fullmatch, [give.giver, give.taker, *things])):
        raise ValueError("It names something by what is not an id")
    if (
        len(things) + bool(give.counter) != 1
        or not bool(give.counter) <= give.amount <= MOST_AMOUNT
    ):
        raise ValueError("It must give an amount, or one thing")
    return give


class TeamRow(Shape):
    id: Number
    name: Name


class NightRow(Shape):
    id: Id
    starts_at: Time
    place: str
    sitting: Number
    asked_at: Time | None


class AttendanceRow(Shape):
    id: Number
    night: Id
    crew: Id
    is_coming: bool


class SeatRow(Shape):
    """With no `table`, it is a bye."""

    id: Number
    night: Id
    sitting: Number
    table: Number | None
    crew: Id
    battle: Id | None


class EventRow(Shape):
    id: Id
    cycle_number: Number | None
    title: Name
    text: str
    is_battle: bool
    at: Time


class BountyRow(Shape):
    id: Id
    target: Id
    fighter: Id | None
    counter: str
    amount: Number
    terms: str
    battle: Id | None
    claimant: Id | None
    payment: Number | None
    at: Time


class PointsRow(Shape):
    id: Id
    crew: Id
    column: str
    amount: int
    reason: str
    by: str | None
    at: Time


class TradeRow(Shape):
    id: Id
    gives: list[Annotated[Give, AfterValidator(_sound)]] = Field(
        min_length=1, max_length=MOST_GIVES
    )
    note: str
    status: str
    by: str | None
    at: Time


class PartyRow(Shape):
    id: Number
    trade: Id
    crew: Id
    has_accepted: bool
