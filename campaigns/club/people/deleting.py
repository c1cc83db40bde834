"""Deleting an account, or a campaign that has only its arbitrator left."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from campaigns.club.people import forgetting, services
from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.notices import inbox
from campaigns.core.rule_versions import delete_with_rules
from campaigns.models import Campaign, Member, Role
from rosters.models import Crew
from rules.engine.refusal import Conflict, Refusal
from scenarios.models import Table
from scenarios.services import disown
from web.names import Alphabetical, folded


@dataclass(frozen=True)
class Run:
    """The campaigns that a user arbitrates, by who else has a part in them."""

    with_members: list[Campaign]
    with_guests: list[Campaign]
    alone: list[Campaign]


def run_by(user: User) -> Run:
    """Sort the campaigns that a user arbitrates. A sample's guests are not real people."""
    run = Run([], [], [])
    others = Member.objects.filter(campaign=OuterRef("pk")).exclude(user=user)
    guests = Crew.objects.guests().filter(campaign=OuterRef("pk"), campaign__is_sample=False)
    theirs = Campaign.objects.filter(members__user=user, members__role=Role.ARBITRATOR)
    for each in theirs.annotate(others=Exists(others), guests=Exists(guests)).order_by(
        Alphabetical("name")
    ):
        (run.with_members if each.others else run.with_guests if each.guests else run.alone).append(
            each
        )
    return run


def check_can_delete(actor: Actor) -> None:
    if actor.campaign.members.exclude(user=actor.user).exists():
        raise Conflict(f"{actor.campaign} has other members. Hand it over, or remove them first.")


def delete_campaign(actor: Actor, name: str) -> None:
    """`name` is the campaign's, typed out to show that it is meant."""
    campaign = actor.campaign
    with locked(campaign):
        check_can_delete(actor)
        if folded(name) != folded(campaign.name):
            raise Refusal(f"To delete it, type its name: {campaign.name}", field="name")
        inbox.discard(campaign.notices.all())
        Table.objects.filter(hosting__campaign=campaign).delete()
        delete_with_rules(campaign)


@transaction.atomic
def delete_account(user: User) -> None:
    """What it did in other people's campaigns stays, as a former member's."""
    for campaign in forgetting.campaigns_that_know(user):
        with locked(campaign):
            member = campaign.members.filter(user=user).first()
            if member and member.role == Role.ARBITRATOR:
                if campaign not in run_by(user).alone:
                    raise Conflict(
                        f"First hand {campaign} over to another arbitrator, or delete it."
                    )
                delete_campaign(Actor(campaign, user, member.role), campaign.name)
                continue
            if member:
                services.leave(Actor(campaign, user, member.role))
            forgetting.forget_in(campaign, user)
    forgetting.disown_deeds(user)
    disown(user)
    user.delete()
