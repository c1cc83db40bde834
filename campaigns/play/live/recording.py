"""Taking what the phones say as a battle is played."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import LiveBattle
from campaigns.play.live.selectors import log_of, next_clock, rules_of
from rosters.models import Crew
from rosters.snapshots import snapshot
from rules.engine.dice import dice
from rules.engine.live import DOWN
from rules.engine.play import Roll
from rules.engine.refusal import Conflict, Refusal
from rules.site import live_events
from rules.site.live_events import EVENTS, MOST_EVENTS, SAID_BY, Event, EventKind
from rules.site.live_log import Log, cell

Sent = Mapping[str, Any]


def record(actor: Actor, live: LiveBattle, sent: Iterable[Sent]) -> tuple[Log, dict[str, Refusal]]:
    """Take each event that can be taken. Gives the log, and why not the rest, by their ids."""
    refused = {}
    with locked(actor.campaign, live, quietly=True):
        log = before = log_of(live)
        for each in sent:
            try:
                log = _take(actor, live, log, each)
            except Refusal as refusal:
                refused[each["id"]] = refusal
        if log is not before:
            live.version += 1
            live.save(update_fields=["version"])
    return log, refused


def _take(actor: Actor, live: LiveBattle, log: Log, sent: Sent) -> Log:
    if known := next((event for event in log.events if event.id == sent["id"]), None):
        if replace(known, **sent) != known:
            raise Conflict("A different event was sent with that id, so this was not taken.")
        return log
    _check_playing(live)
    if len(log.events) >= MOST_EVENTS:
        raise Refusal(f"A battle holds at most {MOST_EVENTS:,} events.")
    event = _completed(sent, log)
    live_events.check(event, log.forces)
    if event.kind is EventKind.ROLL:
        event = _rolled(actor, event, log)
    said = EVENTS.dump_python([event], mode="json", exclude_defaults=True)[0]
    live.events.create(key=said.pop("id"), said=said, by=actor.user)
    return Log(log.forces, [*log.events, event])


def _check_playing(live: LiveBattle) -> None:
    if live.status == LiveBattle.Status.PICKING:
        raise Conflict("Play has not begun: not every side is ready.")
    if live.status == LiveBattle.Status.FINISHED:
        raise Conflict(f"The battle has ended. Put it right in your report of {live.battle}.")
    if not live.is_open:
        raise Conflict("The battle was called off.")


def _completed(sent: Sent, log: Log) -> Event:
    """A phone says when it was, and which one. Left unsaid, it is now, and the next."""
    kind = EventKind(sent["kind"])
    for name in sent.keys() - {"id", "kind", "round", "clock", *SAID_BY[kind]}:
        raise Refusal(f"A {kind} event has no “{name}”.", field=name)
    if kind is EventKind.MARK and "value" not in sent:
        raise Refusal("Say what it is now.", field="value")
    known = {"round": log.state.round, "clock": next_clock(log)}
    if kind is EventKind.ROUND:
        known["value"] = log.state.round + 1
    elif kind in (EventKind.DEED, EventKind.DOWN):
        known["value"] = log.latest.get(cell(sent.get("target", ""), sent.get("key", DOWN)), 0) + 1
    return Event(**{**known, **sent, "kind": kind})


def injury_of(actor: Actor, log: Log, model_id: str) -> Roll | None:
    crew = snapshot(Crew.objects.get(pk=log.state.force_of[model_id].id))
    fighter = crew.fighters.get(model_id)
    return rules_of(actor.campaign).injury(fighter, actor.campaign.rulebook) if fighter else None


def _rolled(actor: Actor, event: Event, log: Log) -> Event:
    """With no faces, the app rolls. Both phones may give the same faces, but not others."""
    name, roll = log.name_of(event.target), injury_of(actor, log, event.target)
    if roll is None:
        raise Refusal(f"{name} has no roll to make at the table.", field="target")
    earlier = log.state.rolls.get(event.target)
    if earlier and event.faces != earlier:
        faces = ", ".join(map(str, earlier))
        raise Conflict(f"{name} has already rolled {faces}, and a die stays rolled.")
    thrown = dice(roll.dice)
    try:
        shown = thrown.clean([*event.faces]) if event.faces else thrown.throw(actor.chance)
    except Refusal as refusal:
        raise Refusal(refusal.message, field="faces") from None
    return replace(event, faces=(*shown,), result=roll.in_words(shown), by_app=not event.faces)
