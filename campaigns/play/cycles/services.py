"""What the arbitrator, or a deadline, does to a cycle."""

import logging
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.core.access import Actor, job_actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.models import Battle, Cycle, Turn
from campaigns.play.cycles import timetable, turns
from campaigns.play.cycles.job_queue import enqueue
from rules.engine.refusal import Conflict, Refusal

logger = logging.getLogger(__name__)


def end(actor: Actor, cycle: Cycle, at: datetime | None = None) -> None:
    """Stop the battles, and give every crew its turn."""
    campaign = actor.campaign
    with locked(campaign, cycle):
        timetable.check_running(campaign)
        if cycle.status != Cycle.Status.OPEN:
            raise Conflict(f"{cycle} has already ended.")
        crews = campaign.crews.competing().order_by("created_at")
        if not Turn.objects.bulk_create(Turn(cycle=cycle, crew=crew) for crew in crews):
            raise Refusal(f"There are no {campaign.game.words.crews} yet.")
        grace = campaign.grace_days
        cycle.status, cycle.ended_at = Cycle.Status.ENDING, at or timezone.now()
        cycle.deadline = timezone.now() + timedelta(days=grace) if grace else None
        cycle.save()
        announce(campaign, f"{cycle} ended.", by=actor.user)
        news, url = (
            f"{cycle} has ended. Choose your actions.",
            reverse("cycle", args=[campaign.pk, cycle.number]),
        )
        notify(campaign, [crew.owner_id for crew in crews if not actor.owns(crew)], news, url)


def carry(actor: Actor, battle: Battle) -> None:
    """Let the cycle finish without an unsettled report. It is due again at the next one's end."""
    with locked(actor.campaign, battle):
        if battle.is_settled:
            raise Conflict(f"{battle} is already {battle.status}.")
        cycles = actor.campaign.cycles.filter(number=battle.cycle_number or 0)
        if not cycles.filter(status=Cycle.Status.ENDING).exists():
            raise Conflict("A report is carried over once its cycle has ended.")
        battle.carried = True
        battle.save(update_fields=["carried"])


def apply_defaults(actor: Actor, cycle: Cycle) -> None:
    """Finish every unfinished turn in the background, with safe answers."""
    with locked(actor.campaign, cycle):
        if cycle.status != Cycle.Status.ENDING:
            raise Conflict(f"{cycle} is {cycle.status}, so no defaults are needed.")
        turns.outstanding_battles(cycle).update(carried=True)
        late = cycle.turns.filter(on_defaults=False).exclude(stage=Turn.Stage.DONE)
        names = []
        for turn in late.select_related("crew"):
            turn.on_defaults = True
            turn.save(update_fields=["on_defaults"])
            if turn.stage in turns.PLAYED_AT:
                enqueue(turn, turns.PLAYED_AT[turn.stage])
            names.append(turn.crew.name)
        cycle.deadline = None
        cycle.save(update_fields=["deadline"])
        if names:
            announce(
                actor.campaign,
                f"{cycle} was finished with defaults for {', '.join(names)}.",
                by=actor.user,
            )


def set_deadline(actor: Actor, cycle: Cycle, deadline: datetime | None) -> None:
    with locked(actor.campaign, cycle):
        if cycle.status == Cycle.Status.CLOSED:
            raise Conflict(f"{cycle} is over.")
        timetable.check_running(actor.campaign)
        if deadline and deadline <= timezone.now():
            raise Refusal("That time has already passed.", field="deadline")
        cycle.deadline = deadline
        cycle.save(update_fields=["deadline"])


def meet_deadlines() -> None:
    """A fault in one campaign is logged, and holds up no other."""
    due = Cycle.objects.filter(deadline__lte=timezone.now(), campaign__importing_since=None)
    for cycle in due.select_related("campaign"):
        try:
            _meet_deadline(job_actor(cycle.campaign), cycle)
        except Exception:
            logger.exception("The deadline of %s in %s was not met.", cycle, cycle.campaign)


def _meet_deadline(actor: Actor, cycle: Cycle) -> None:
    with locked(actor.campaign, cycle):
        if not cycle.deadline or cycle.deadline > timezone.now():
            return
        if cycle.status == Cycle.Status.ENDING:
            apply_defaults(actor, cycle)
        elif actor.campaign.crews.competing().exists():
            end(actor, cycle, at=cycle.deadline)
        else:
            set_deadline(actor, cycle, None)
