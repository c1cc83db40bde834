"""Turning a live battle into an ordinary report."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import Battle, LiveBattle
from campaigns.play.battles import reporting
from campaigns.play.battles import services as battles
from campaigns.play.live.recording import injury_of
from campaigns.play.live.selectors import log_of, rules_of
from campaigns.sequences import services as sequences
from campaigns.sequences.records import RollRecord
from rules.engine.facts import Result
from rules.engine.live import Force
from rules.engine.refusal import Conflict
from rules.site.live_events import EventKind
from rules.site.live_log import Log


def finish(actor: Actor, live: LiveBattle, outcome: reporting.Outcome) -> Battle:
    """File the report, with the tally in each side's sequence. Allies share a win."""
    campaign, rules = actor.campaign, rules_of(actor.campaign)
    with locked(campaign, live):
        sides = live.seats
        won = {side.team for side in sides if side.crew in outcome.winners}
        winners = {*outcome.winners, *(side.crew for side in sides if side.team in won)}
        if live.status == LiveBattle.Status.FINISHED and live.battle:
            reported = live.battle.sides.filter(result=Result.WON).values_list("crew", flat=True)
            if set(reported) != {crew.pk for crew in winners}:
                raise Conflict(f"{live.battle} already has another result. Edit or dispute that.")
            return live.battle
        if live.status != LiveBattle.Status.PLAYING:
            raise Conflict("Play has not begun." if live.is_open else "It was called off.")
        log, crews = log_of(live), [side.crew for side in sides]
        forces = dict(zip(crews, log.forces, strict=True))
        filings = {crew: rules.filing(forces[crew], log.state) for crew in crews if crew.has_roster}
        outcome = replace(
            outcome,
            winners=winners,
            details={**live.details, **outcome.details},
            sheets={crew: filing.sheet for crew, filing in filings.items()},
        )
        battle = reporting.report(actor, crews, outcome, is_under_way=True)
        for crew, filing in filings.items():
            if filing.answers and not crew.is_non_player:
                crew.campaign, rolls = campaign, list(_rolls(actor, live, log, forces[crew]))
                sequences.lay_ready(crew, battle, filing.answers, rolls)
        if doubted := [line.text for line in log.lines(rules) if line.is_doubted]:
            text = f"Finished with accounts that differ, of which one counts: {'; '.join(doubted)}."
            battles.log(actor, battle, text, unusual=True)
        live.status, live.battle, live.version = (
            LiveBattle.Status.FINISHED,
            battle,
            live.version + 1,
        )
        live.save()
        return battle


def _rolls(actor: Actor, live: LiveBattle, log: Log, force: Force) -> Iterator[RollRecord]:
    """One whose takedown was undone is kept too, in case they succumb."""
    for event in (said.event for said in log.standing if said.event.kind is EventKind.ROLL):
        is_theirs = log.state.force_of[event.target].id == force.id
        if is_theirs and (roll := injury_of(actor, log, event.target)):
            row = live.events.select_related("by").get(key=event.id)
            by = row.by.username if row.by else actor.name
            yield RollRecord(
                roll.key, roll.title, roll.dice, event.faces, event.result, event.by_app, by, row.at
            )
