"""What a change to a member would do, in words for whoever must confirm it."""

from collections.abc import Iterator

from campaigns.club.people import services
from campaigns.models import Member, Role
from campaigns.play.crews.leaving import opponents_of
from rules.engine.refusal import Conflict


def of_role(member: Member, role: str) -> list[str]:
    services.check_role(member, role)
    name, words = member.user.username, member.campaign.game.words
    if role == member.role:
        return [f"{name} is a {role} already, so nothing changes."]
    powers: dict[str, str] = {
        Role.DEPUTY: f"can act for any {words.crew}, settle reports, invite people, and change "
        "the settings and house rules. Only you can change roles",
        Role.PLAYER: f"can run one {words.crew} of their own, and no other",
        Role.SPECTATOR: "can see everything, and change nothing",
    }
    lines = [f"{name} {powers[role]}."]
    if role == Role.SPECTATOR:
        lines += _crews_left(member, f"{name} loses")
        if member.campaign.invites.filter(role=Role.PLAYER).exists():
            lines.append("The players’ invite link is replaced, since it would undo this.")
    return [*lines, *_claims(member), f"{name} gets a notice, and it goes in the history."]


def of_removal(member: Member) -> list[str]:
    services.check_can_go(member)
    name = member.user.username
    lines = [f"{name} {_loses_sight(member)}", *_crews_left(member, f"{name} loses")]
    if member.campaign.invites.exists():
        lines.append(
            "The invite links are replaced, so that the old ones let nobody in. "
            "Share the new ones with anyone who has yet to join."
        )
    return [*lines, *_claims(member), f"{name} gets a notice, and it goes in the history."]


def of_leaving(member: Member) -> list[str]:
    services.check_can_go(member)
    return [
        "You get no more notices from it, and need an invite to come back.",
        *_crews_left(member, "You lose"),
        *_claims(member),
        "The arbitrator gets a notice, and it goes in the history.",
    ]


def of_handing_over(member: Member) -> list[str]:
    if member.role == Role.ARBITRATOR:
        raise Conflict("You are the arbitrator already.")
    return [
        f"{member.user.username} becomes the arbitrator, and you a deputy.",
        "Only they can then change roles, remove members, or hand the campaign back.",
        "Every member gets a notice, and it goes in the history.",
    ]


def _loses_sight(member: Member) -> str:
    if member.campaign.is_public:
        return "can then see only what the public sees."
    return "can no longer see the campaign."


def _crews_left(member: Member, who_loses: str) -> Iterator[str]:
    for crew in member.campaign.crews.filter(owner=member.user).order_by("created_at"):
        yield (
            f"{who_loses} {crew.name}. It keeps its roster and results as a guest’s, which the "
            "arbitrator runs, and can give back with its claim link."
        )
        waiting = [each.name for each in opponents_of(crew) if each.owner_id]
        if crew.is_in_play and waiting:
            yield f"Those with something to play or settle with it are told: {', '.join(waiting)}."


def _claims(member: Member) -> Iterator[str]:
    if member.role == Role.DEPUTY and member.campaign.crews.guests().exists():
        yield "The guests’ claim links are replaced, since a deputy sees them."
