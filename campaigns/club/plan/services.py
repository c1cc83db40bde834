"""Editing the cycles that have not begun. Those that have are rows, which this never touches."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from django.utils import dateformat, timezone

from campaigns.club.plan import selectors
from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed
from campaigns.core.locking import locked
from campaigns.models import Battle, Campaign, CycleEvent
from campaigns.play.cycles import timetable
from rules.engine.refusal import Conflict, Refusal
from rules.site.phases import MOST_SKIPPED, PLANNED, WEEK, Planned

MOST_CYCLES = 200


class Action(StrEnum):
    INSERT = "insert"
    REMOVE = "remove"
    SKIP = "skip"
    UNSKIP = "unskip"
    EARLIER = "earlier"
    LATER = "later"
    DATE = "date"


@dataclass(frozen=True)
class Edit:
    """`phase` is for one that is inserted as cycle `number`, and `ends_at` for a new date."""

    action: Action
    number: int
    phase: str = ""
    ends_at: datetime | None = None
    version: int | None = None


@dataclass
class _Slot:
    """A planned cycle with its events, which go wherever it does."""

    planned: Planned
    events: list[CycleEvent]


def edit(actor: Actor, change: Edit) -> None:
    campaign = actor.campaign
    if not campaign.game.season:
        raise Refusal(f"{campaign.game.name} is not played in cycles.")
    with locked(campaign):
        if change.version not in (None, selectors.version_of(campaign)):
            raise Conflict("The season has changed since you opened it. Please look again.")
        first = campaign.cycles.count() + 1
        slots = [
            _Slot(planned, list(campaign.events.filter(cycle_number=number)))
            for number, planned in enumerate(timetable.cycles_ahead(campaign), start=first)
        ]
        place, next_phase = change.number - first, [slot.planned.phase for slot in slots[:1]]
        if place < (change.action is Action.EARLIER):
            raise Refusal("Only a cycle that has not begun can be changed.", field="number")
        if place >= len(slots) + (change.action is Action.INSERT) - (change.action is Action.LATER):
            raise Refusal(f"The season ends with cycle {first + len(slots) - 1}.", field="number")
        announce_deed(actor, _apply(campaign, slots, place, change))
        fought = campaign.battles.filter(cycle_number=first).exclude(status=Battle.Status.VOID)
        if next_phase != [slot.planned.phase for slot in slots[:1]] and fought.exists():
            raise Conflict(f"Cycle {first} already has a {campaign.game.words.battle} in it.")
        campaign.cycles_ahead = PLANNED.dump_python([slot.planned for slot in slots], mode="json")
        campaign.save(update_fields=["cycles_ahead"])
        for number, slot in enumerate(slots, start=first):
            campaign.events.filter(pk__in=[e.pk for e in slot.events]).update(cycle_number=number)


def _apply(campaign: Campaign, slots: list[_Slot], place: int, change: Edit) -> str:
    """Returns what was done, in words."""
    cycle = f"cycle {change.number}"
    match change.action:
        case Action.INSERT:
            phases = {phase.key: phase for phase in timetable.kinds_of_cycle(campaign)}
            if change.phase not in phases:
                raise Refusal(f"Choose a phase: {', '.join(phases)}.", field="phase")
            if len(slots) >= MOST_CYCLES:
                raise Refusal(f"At most {MOST_CYCLES} cycles can be planned.")
            slots.insert(place, _Slot(Planned(phases[change.phase]), []))
            return f"added a cycle of {phases[change.phase].name}, as {cycle}."
        case Action.REMOVE:
            if events := slots[place].events:
                raise Conflict(
                    f"“{events[0]}” is pinned to {cycle}. Move it or take it down first."
                )
            return f"removed {cycle}, which was to be {slots.pop(place).planned.phase.name}."
        case Action.EARLIER | Action.LATER:
            other = place + (1 if change.action is Action.LATER else -1)
            _swap(slots[place], slots[other])
            return f"moved {cycle} ({slots[other].planned.phase.name}) one {change.action}."
        case Action.SKIP | Action.UNSKIP:
            weeks = 1 if change.action is Action.SKIP else -1
            slots[place].planned = _put_back(campaign, slots[place].planned, weeks)
            return (
                f"skipped a week before {cycle}." if weeks > 0 else f"put back a week of {cycle}."
            )
        case Action.DATE:
            slots[place].planned = replace(slots[place].planned, ends_at=change.ends_at, skipped=0)
            return _dated(campaign, change)


def _swap(one: _Slot, other: _Slot) -> None:
    """The dates stay where they are."""
    one.events, other.events = other.events, one.events
    phases = one.planned.phase, other.planned.phase
    one.planned = replace(one.planned, phase=phases[1])
    other.planned = replace(other.planned, phase=phases[0])


def _put_back(campaign: Campaign, planned: Planned, weeks: int) -> Planned:
    if not 0 <= planned.skipped + weeks <= MOST_SKIPPED:
        raise Refusal(f"From 0 to {MOST_SKIPPED} weeks can be skipped before a cycle.")
    ends_at = planned.ends_at and campaign.local(planned.ends_at) + WEEK * weeks
    return replace(planned, skipped=planned.skipped + weeks, ends_at=ends_at)


def _dated(campaign: Campaign, change: Edit) -> str:
    if change.ends_at is None:
        return f"took the fixed date off cycle {change.number}."
    starts_at = selectors.season_of(campaign)[change.number - 1].starts_at
    if starts_at and change.ends_at <= max(starts_at, timezone.now()):
        when = dateformat.format(starts_at, "j F")
        raise Refusal(f"It must end after it begins, which is due on {when}.", field="ends_at")
    when = dateformat.format(campaign.local(change.ends_at), "l j F, H:i")
    return f"moved the end of cycle {change.number} to {when}."
