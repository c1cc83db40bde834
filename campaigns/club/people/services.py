"""Joining and leaving a campaign, roles, and guests who claim their crews."""

from collections.abc import Collection

from django.urls import reverse

from accounts.models import User
from campaigns.core.access import Actor
from campaigns.core.feed import announce, tell_officials
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.models import Campaign, FeedItem, Invite, Member, Role
from campaigns.play.crews.leaving import opponents_of
from campaigns.play.crews.services import check_has_no_crew
from rosters.models import Crew, new_code
from rules.engine.refusal import Conflict, Refusal
from web.limits import longest

INVITED_ROLES = (Role.PLAYER, Role.SPECTATOR)
ASSIGNED_ROLES = (Role.DEPUTY, *INVITED_ROLES)
LONGEST_GUEST_NAME = longest(Crew, "guest_name")


def open_invite(actor: Actor, role: str) -> Invite:
    if role not in INVITED_ROLES:
        raise Refusal("A link invites players or spectators.", field="role")
    with locked(actor.campaign):
        return actor.campaign.invites.get_or_create(role=role)[0]


def revoke_invite(actor: Actor, code: str) -> None:
    with locked(actor.campaign):
        actor.campaign.invites.filter(code=code).delete()


def join(user: User, invite: Invite, crew: Crew | None = None) -> None:
    """A player may say that one of the guests' crews is theirs."""
    campaign = invite.campaign
    if crew and invite.role != Role.PLAYER:
        raise Refusal("This link is for spectators.", field="crew")
    with locked(campaign, invite):
        was_watching = campaign.members.filter(user=user, role=Role.SPECTATOR).exists()
        _admit(user, campaign, invite.role)
        if was_watching and invite.role == Role.PLAYER:
            _tell_club(Actor(campaign, user, invite.role), f"{user.username} became a player.")
        if crew:
            claim(user, crew)


def first_stop(user: User, invite: Invite) -> str:
    """Where a newcomer goes: straight to founding a crew, if they play and have none."""
    campaign = invite.campaign
    has_one = campaign.crews.entered().filter(owner=user).exists()
    if invite.role != Role.PLAYER or has_one or campaign.finished_at:
        return campaign.get_absolute_url()
    return f"{reverse('found', args=[campaign.pk])}?new"


def claim(user: User, crew: Crew) -> None:
    """Take over a guest's crew. Its link works once."""
    campaign, code = crew.campaign, crew.claim_code
    with locked(campaign, crew):
        if crew.owner_id == user.pk:
            return
        if not crew.is_guests:
            raise Conflict(
                f"{crew.name} has already been claimed."
                if crew.owner_id
                else f"{crew.name} is a non-player."
            )
        if crew.claim_code != code:
            raise Conflict("That link has just been replaced. Ask your arbitrator for the new one.")
        check_has_no_crew(campaign, user)
        _admit(user, campaign, Role.PLAYER)
        crew.owner = user
        crew.save(update_fields=["owner"])
        news = f"{user.username} now plays {crew.name}."
        announce(campaign, news, crew=crew, by=user)
        tell_officials(Actor(campaign, user, Role.PLAYER), news, crew.get_absolute_url())


def hand_back(actor: Actor, crew: Crew) -> None:
    """Make a crew a guest's again, for one that was claimed by mistake."""
    with locked(actor.campaign, crew):
        if owner := crew.owner:
            crew.owner, crew.claim_code = None, new_code()
            crew.guest_name = crew.guest_name or owner.username[:LONGEST_GUEST_NAME]
            crew.save(update_fields=["owner", "guest_name", "claim_code"])
            news = f"{owner.username} no longer plays {crew.name}, which can be claimed again."
            announce(actor.campaign, news, crew=crew, by=owner, kind=FeedItem.Kind.HANDED_BACK)
            notify(actor.campaign, [owner.pk], news, reverse("found", args=[actor.campaign.pk]))


def set_role(actor: Actor, member: Member, role: str) -> None:
    campaign = actor.campaign
    with locked(campaign, member):
        _check_is_in_charge(actor)
        check_role(member, role)
        if role == member.role:
            return
        news = f"{actor.name} made {member.user.username} a {role}."
        _tell_club(actor, news, but=member)
        lost = ""
        if role == Role.SPECTATOR:
            lost = _hand_back_crews(actor, member)
            _replace_invites(campaign, [Role.PLAYER])
        _replace_known_claims(member)
        member.role = role
        member.save(update_fields=["role"])
        url = reverse("desk" if role == Role.DEPUTY else "people", args=[campaign.pk])
        notify(campaign, [member.user_id], f"{actor.name} made you a {role}.{lost}", url)


def hand_over(actor: Actor, member: Member) -> None:
    """Make another member the arbitrator. The old one stays on as a deputy."""
    with locked(actor.campaign, member):
        own = actor.campaign.members.filter(user=actor.user, role=Role.ARBITRATOR)
        if member.role == Role.ARBITRATOR or not own.update(role=Role.DEPUTY):
            raise Conflict("The campaign is no longer yours to hand over, or is theirs already.")
        member.role = Role.ARBITRATOR
        member.save(update_fields=["role"])
        campaign = actor.campaign
        news = f"{actor.name} handed the campaign over to {member.user.username}."
        announce(campaign, news, by=member.user, kind=FeedItem.Kind.HANDED_BACK)
        tell_officials(actor, news, reverse("desk", args=[campaign.pk]))
        others = campaign.members.filter(role__in=INVITED_ROLES).values_list("user", flat=True)
        notify(campaign, others, news, reverse("people", args=[campaign.pk]))


def remove(actor: Actor, member: Member) -> None:
    """No link that they have seen lets them back in, under this account or another."""
    campaign = actor.campaign
    with locked(campaign, member):
        _check_is_in_charge(actor)
        check_can_go(member)
        news = f"{actor.name} removed {member.user.username} from the campaign."
        _tell_club(actor, news, but=member)
        told = f"{actor.name} removed you from {campaign.name}.{_hand_back_crews(actor, member)}"
        notify(campaign, [member.user_id], told, reverse("home"))
        _replace_invites(campaign, INVITED_ROLES)
        _replace_known_claims(member)
        member.delete()


def leave(actor: Actor) -> None:
    with locked(actor.campaign):
        member = member_at(actor)
        check_can_go(member)
        _tell_club(actor, f"{actor.name} left the campaign.")
        _hand_back_crews(actor, member)
        _replace_known_claims(member)
        member.delete()


def member_at(actor: Actor) -> Member:
    member = actor.campaign.members.filter(user=actor.user).first()
    if member is None:
        raise Conflict(f"You are no longer in {actor.campaign}.")
    return member


def check_role(member: Member, role: str) -> None:
    if Role.ARBITRATOR in (member.role, role):
        raise Refusal("A campaign has exactly one arbitrator.", field="role")
    if role not in ASSIGNED_ROLES:
        raise Refusal("A member is a deputy, a player or a spectator.", field="role")


def check_can_go(member: Member) -> None:
    if member.role == Role.ARBITRATOR:
        raise Refusal("The arbitrator must first hand the campaign over.")


def _check_is_in_charge(actor: Actor) -> None:
    if member_at(actor).role != Role.ARBITRATOR:
        raise Conflict(
            "You have handed the campaign over, so its roles are no longer yours to set."
        )


def _admit(user: User, campaign: Campaign, role: str) -> None:
    """Add a member. A spectator may become a player this way; nobody is demoted."""
    member, _ = campaign.members.get_or_create(user=user, defaults={"role": role})
    if member.role == Role.SPECTATOR and role != member.role:
        member.role = role
        member.save(update_fields=["role"])


def _tell_club(actor: Actor, news: str, but: Member | None = None) -> None:
    """In the history, and to the other officials. `but` is told in words of their own."""
    campaign = actor.campaign
    announce(campaign, news, by=actor.user)
    officials = campaign.members.filter(role__in=[Role.ARBITRATOR, Role.DEPUTY])
    told = [each.user_id for each in officials.exclude(user=actor.user) if each != but]
    notify(campaign, told, news, reverse("people", args=[campaign.pk]))


def _hand_back_crews(actor: Actor, member: Member) -> str:
    """Their crews stay, as a guest's with a fresh link. Returns a sentence to tell them so."""
    campaign, name = actor.campaign, member.user.username
    crews = list(campaign.crews.filter(owner=member.user).order_by("created_at"))
    for crew in crews:
        crew.owner, crew.guest_name, crew.claim_code = None, name[:LONGEST_GUEST_NAME], new_code()
        crew.save(update_fields=["owner", "guest_name", "claim_code"])
        news = f"{name} no longer plays {crew.name}, which the arbitrator now runs as a guest’s."
        announce(campaign, news, crew=crew, by=member.user, kind=FeedItem.Kind.HANDED_BACK)
        if crew.is_in_play:
            opponents = [each.owner_id for each in opponents_of(crew) if not actor.owns(each)]
            notify(campaign, opponents, news, crew.get_absolute_url())
    names = " and ".join(crew.name for crew in crews)
    return f" You no longer play {names}, which the arbitrator now runs." if crews else ""


def _replace_invites(campaign: Campaign, roles: Collection[str]) -> None:
    """With new rows, so that someone who is joining by an old one at this moment is refused."""
    for invite in campaign.invites.filter(role__in=roles):
        invite.delete()
        campaign.invites.create(role=invite.role)


def _replace_known_claims(member: Member) -> None:
    """A deputy who steps down has seen every guest's link."""
    for crew in member.campaign.crews.guests() if member.role == Role.DEPUTY else ():
        crew.claim_code = new_code()
        crew.save(update_fields=["claim_code"])
