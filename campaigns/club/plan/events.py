"""The arbitrator's events, each pinned to a cycle or standing until it is taken down."""

from dataclasses import asdict, dataclass
from uuid import UUID

from campaigns.club.plan.selectors import season_of
from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_everyone
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic
from campaigns.core.receipts import Once
from campaigns.models import Campaign, Cycle, CycleEvent
from campaigns.play.cycles import timetable
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Twist:
    title: str
    text: str = ""
    cycle_number: int | None = None
    is_battle: bool = False


def pin(actor: Actor, twist: Twist, event_id: UUID) -> CycleEvent:
    campaign = actor.campaign
    once = Once(campaign, event_id, "event", asdict(twist))
    with locked(campaign):
        if once.made_before():
            return once.row_among(campaign.events.all())
        once.check_unused(CycleEvent.objects.all())
        _check(campaign, twist)
        once.record(event_id)
        event = campaign.events.create(id=event_id, **asdict(twist))
        _tell(actor, event, "added")
        return event


def change(actor: Actor, event: CycleEvent, twist: Twist) -> None:
    with locked(actor.campaign, event):
        if all(getattr(event, name) == value for name, value in asdict(twist).items()):
            return
        _check(actor.campaign, twist)
        for name, value in asdict(twist).items():
            setattr(event, name, value)
        event.save()
        _tell(actor, event, "changed")


def take_down(actor: Actor, event: CycleEvent) -> None:
    with locked(actor.campaign, event):
        announce_deed(actor, f"took down an event: {event.title}.")
        event.delete()


def cycles_open_to_events(campaign: Campaign) -> dict[int, str]:
    to_come = (each for each in season_of(campaign) if each.status != Cycle.Status.CLOSED)
    return {each.number: f"Cycle {each.number}: {each.phase_name}" for each in to_come}


def _check(campaign: Campaign, twist: Twist) -> None:
    if twist.cycle_number is None and twist.is_battle:
        raise Refusal("A special battle is held in one cycle. Choose it.", field="cycle_number")
    if twist.cycle_number not in (None, *cycles_open_to_events(campaign)):
        message = f"Cycle {twist.cycle_number} is over, or is not in the season."
        raise Refusal(message, field="cycle_number")


def _tell(actor: Actor, event: CycleEvent, verb: str) -> None:
    """Everyone hears of one for a later cycle when that cycle begins."""
    campaign, cycle = actor.campaign, timetable.current_cycle(actor.campaign)
    if event.cycle_number in (None, cycle and cycle.number):
        news = f"{actor.name} {verb} an event: {event.title}. {event.text}".strip()
        url = campaign.get_absolute_url()
        tell_everyone(campaign, news, url, by=actor.user, topic=Topic.ANNOUNCEMENTS)
    else:
        announce_deed(actor, f"{verb} an event for cycle {event.cycle_number}: {event.title}.")
