"""Ending a campaign, reopening it, and starting its next season."""

from dataclasses import fields, replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.access import Actor
from campaigns.core.feed import announce, season_ended, tell_everyone
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.models import Cycle, Member, Role
from campaigns.models.ending import Ending
from campaigns.play.cycles import timetable
from campaigns.play.rounds.fixtures import follow_finale
from rules.engine.refusal import Conflict

CARRIED_OVER = ("approval", "approval_hours", "catch_up", "columns", "ranking", "own_columns")


def end(actor: Actor) -> None:
    """Stop new battles, crews and deadlines. What is under way can still be finished."""
    campaign = actor.campaign
    with locked(campaign):
        timetable.check_running(campaign)
        cycle = timetable.current_cycle(campaign)
        Ending.objects.create(campaign=campaign, deadline=cycle.deadline if cycle else None)
        campaign.cycles.update(deadline=None)
        campaign.finished_at = timezone.now()
        campaign.save(update_fields=["finished_at"])
        season_ended(campaign, f"{actor.name} ended the campaign.", by=actor.user)


def reopen(actor: Actor) -> None:
    """Carry on from where play stopped, if anything is left to play."""
    campaign = actor.campaign
    with locked(campaign):
        if not campaign.finished_at:
            raise Conflict("This campaign has not ended.")
        ending = Ending.objects.filter(campaign=campaign).first()
        if ending:
            ending.delete()
        campaign.finished_at = None
        campaign.save(update_fields=["finished_at"])
        follow_finale(campaign)
        if campaign.finished_at:
            raise Conflict("The finale has been played. Void one of its reports to play it again.")
        news = f"{actor.name} reopened the campaign."
        tell_everyone(campaign, news, campaign.get_absolute_url(), by=actor.user)
        if cycle := campaign.cycles.last():
            _resume(cycle, ending.deadline if ending else None)


@transaction.atomic
def start_next_season(actor: Actor, name: str, *, with_members: bool) -> Actor:
    """A new campaign with this one's settings and rules. Every crew is founded afresh."""
    old = actor.campaign
    assert actor.user is not None
    settings = Settings(**{field.name: getattr(old, field.name) for field in fields(Settings)})
    new = create_campaign(
        actor.user, old.game, replace(settings, name=name), house_rules=old.house_rules.overlay
    )
    campaign = new.campaign
    for setting in CARRIED_OVER:
        setattr(campaign, setting, getattr(old, setting))
    campaign.previous_season = old
    campaign.save()
    announce(
        campaign, f"{actor.name} started this season, which follows {old.name}.", by=actor.user
    )
    if with_members:
        members = Member.objects.bulk_create(
            Member(campaign=campaign, user_id=member.user_id, role=member.role)
            for member in old.members.exclude(role=Role.ARBITRATOR).order_by("pk")
        )
        news = f"{actor.name} started {name}, the season after {old.name}, and you are in it."
        notify(campaign, [member.user_id for member in members], news, campaign.get_absolute_url())
    return new


def _resume(cycle: Cycle, stopped: datetime | None) -> None:
    """A deadline that passed meanwhile is set afresh, so that reopening ends nobody's turn."""
    campaign, now = cycle.campaign, timezone.now()
    if cycle.status == Cycle.Status.CLOSED:
        if not timetable.phase_after(cycle):
            raise Conflict("Every cycle has been played. First add one on the Season page.")
        timetable.open_cycle(campaign, cycle)
    elif stopped:
        days = campaign.cycle_days if cycle.status == Cycle.Status.OPEN else campaign.grace_days
        afresh = now + timedelta(days=days) if days else None
        cycle.deadline = stopped if stopped > now else afresh
        cycle.save(update_fields=["deadline"])
