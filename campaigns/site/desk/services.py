"""How a club runs its campaign: who approves reports, and what late joiners get."""

from dataclasses import asdict, dataclass

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.play.battles import approval


@dataclass(frozen=True)
class Policy:
    approval: str
    approval_hours: int
    catch_up: int = 0


def set_policy(actor: Actor, policy: Policy) -> None:
    campaign = actor.campaign
    with locked(campaign):
        was = Policy(campaign.approval, campaign.approval_hours, campaign.catch_up)
        for name, value in asdict(policy).items():
            setattr(campaign, name, value)
        campaign.save()
        if campaign.approval != was.approval:
            announce(
                campaign,
                f"{actor.name} changed approval: {campaign.get_approval_display()}.",
                by=actor.user,
            )
        if (hours := policy.approval_hours) != was.approval_hours:
            announce(
                campaign,
                f"{actor.name} changed the hours before approval to {hours}.",
                by=actor.user,
            )
        if policy.catch_up != was.catch_up:
            announce(
                campaign,
                f"{actor.name} changed the catch-up grant to {policy.catch_up}.",
                by=actor.user,
            )
        approval.approve_due(campaign)
