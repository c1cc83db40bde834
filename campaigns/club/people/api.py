"""Members, invites, and guests who claim their crews."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.people import consequences, deleting, services
from campaigns.club.setup.serializers import CampaignSerializer
from campaigns.core.access import Need, actor_in, crew_for, member_for, row_for, signed_in
from campaigns.core.api.inputs import Body, InCampaign, body, query, text_of
from campaigns.core.api.outputs import CrewNameSerializer, Shape, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.models import Campaign, Invite, Role
from campaigns.play.crews import leaving
from campaigns.play.crews.serializers import CrewSerializer
from rosters.models import Crew

REMOVAL = "removal"


class MemberSerializer(Shape):
    id = serializers.IntegerField()
    username = serializers.CharField(source="user.username")
    role = serializers.ChoiceField(Role.choices)


class RoleBody(Body):
    role = serializers.ChoiceField(services.ASSIGNED_ROLES)


class ChangeQuery(Shape):
    change = serializers.ChoiceField(
        [*Role.values, REMOVAL],
        default=REMOVAL,
        help_text="A new role, where `arbitrator` is a hand-over.",
    )


class ConsequencesSerializer(Shape):
    consequences = serializers.ListField(child=serializers.CharField())


class DeletionBody(Body):
    name = text_of(Campaign, "name", help_text="The campaign's name, to show that it is meant.")


class InviteBody(Body):
    role = serializers.ChoiceField(services.INVITED_ROLES)


class JoiningBody(Body):
    crew = InCampaign("crews", required=False, help_text="The guest's crew that is yours.")


class InviteSerializer(Shape):
    code = serializers.CharField()
    role = serializers.ChoiceField(services.INVITED_ROLES)
    url = page_url()


@lists(MemberSerializer)
def list_members(request: Request, campaign_id: UUID) -> Response:
    """A campaign's members, in the order they joined."""
    members = actor_in(request.user, campaign_id, Need.MEMBER).campaign.members
    return page(request, members.select_related("user").order_by("pk"), MemberSerializer)


@extend_schema(parameters=[ChangeQuery], responses=ConsequencesSerializer)
def preview_change(request: Request, member_id: int) -> Response:
    """What a new role, a hand-over or a removal would do."""
    _, member = member_for(request.user, member_id, Need.OWN)
    change = query(ChangeQuery, request)["change"]
    if change == REMOVAL:
        return _foreseen(consequences.of_removal(member))
    if change == Role.ARBITRATOR:
        return _foreseen(consequences.of_handing_over(member))
    return _foreseen(consequences.of_role(member, change))


@extend_schema(request=RoleBody, responses=MemberSerializer)
def set_role(request: Request, member_id: int) -> Response:
    """Change a member's role. A new spectator's crew becomes a guest's."""
    actor, member = member_for(request.user, member_id, Need.OWN)
    services.set_role(actor, member, body(RoleBody, request)["role"])
    return Response(MemberSerializer(member).data)


@extend_schema(responses={204: None})
def remove_member(request: Request, member_id: int) -> Response:
    """Remove a member. Their crew stays, as a guest's, and the invites get new codes."""
    services.remove(*member_for(request.user, member_id, Need.OWN))
    return Response(status=204)


@extend_schema(request=None, responses={204: None})
def hand_over(request: Request, member_id: int) -> Response:
    """Make a member the arbitrator, and yourself a deputy."""
    services.hand_over(*member_for(request.user, member_id, Need.OWN))
    return Response(status=204)


@extend_schema(responses=ConsequencesSerializer)
def preview_leaving(request: Request, campaign_id: UUID) -> Response:
    """What leaving the campaign would do."""
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    return _foreseen(consequences.of_leaving(services.member_at(actor)))


@extend_schema(request=None, responses={204: None})
def leave_campaign(request: Request, campaign_id: UUID) -> Response:
    """Leave a campaign that you do not arbitrate. Your crew stays, as a guest's."""
    services.leave(actor_in(request.user, campaign_id, Need.MEMBER))
    return Response(status=204)


@extend_schema(responses=ConsequencesSerializer)
def preview_withdrawal(request: Request, crew_id: UUID) -> Response:
    """What withdrawing a crew would do."""
    return _foreseen(leaving.consequences(crew_for(request.user, crew_id, Need.PLAY)[1]))


@extend_schema(request=DeletionBody, responses={204: None})
def delete_campaign(request: Request, campaign_id: UUID) -> Response:
    """Erase a campaign that has no other member, with its guests' crews. Export it first."""
    actor = actor_in(request.user, campaign_id, Need.OWN)
    deleting.delete_campaign(actor, **body(DeletionBody, request))
    return Response(status=204)


@lists(InviteSerializer)
def list_invites(request: Request, campaign_id: UUID) -> Response:
    """A campaign's open invites."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    return page(request, actor.campaign.invites.order_by("role"), InviteSerializer)


@extend_schema(request=InviteBody, responses={201: InviteSerializer})
def open_invite(request: Request, campaign_id: UUID) -> Response:
    """Open the invite for a role, or get the one already open."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    invite = services.open_invite(actor, body(InviteBody, request)["role"])
    return Response(InviteSerializer(invite).data, status=201)


@extend_schema(responses={204: None})
def revoke_invite(request: Request, campaign_id: UUID, code: str) -> Response:
    """Stop an invite from working."""
    services.revoke_invite(actor_in(request.user, campaign_id, Need.ARBITRATE), code)
    return Response(status=204)


@extend_schema(request=JoiningBody, responses=CampaignSerializer)
def accept_invite(request: Request, code: str) -> Response:
    """Join a campaign with an invite's code."""
    user = signed_in(request.user)
    invite = get_object_or_404(Invite, code=code)
    services.join(user, invite, **body(JoiningBody, request, invite.campaign))
    return Response(CampaignSerializer(actor_in(user, invite.campaign_id, Need.MEMBER)).data)


@extend_schema(request=None, responses=CrewSerializer)
def claim_crew(request: Request, code: str) -> Response:
    """Take over a guest's crew with its claim code, and so join its campaign."""
    user = signed_in(request.user)
    crew = get_object_or_404(Crew, claim_code=code)
    services.claim(user, crew)
    actor = actor_in(user, crew.campaign_id, Need.MEMBER)
    return Response(CrewSerializer(crew, context={"actor": actor}).data)


@lists(CrewNameSerializer)
def list_unclaimed(request: Request, code: str) -> Response:
    """The crews that someone who joins with a player's invite can say is theirs."""
    invite = get_object_or_404(Invite, code=code, role=Role.PLAYER)
    return page(request, invite.campaign.crews.unclaimed(), CrewNameSerializer)


@extend_schema(request=None, responses=CrewSerializer)
def say_mine(request: Request, crew_id: UUID) -> Response:
    """Take over a guest's crew in a campaign where you play and have none."""
    actor, crew = row_for(request.user, Crew, crew_id, Need.PLAY)
    services.claim(signed_in(request.user), crew)
    return Response(CrewSerializer(crew, context={"actor": actor}).data)


@extend_schema(responses={204: None})
def hand_back(request: Request, crew_id: UUID) -> Response:
    """Make a crew a guest's again, and leave its player in the campaign."""
    services.hand_back(*crew_for(request.user, crew_id, Need.ARBITRATE))
    return Response(status=204)


def _foreseen(lines: list[str]) -> Response:
    return Response(ConsequencesSerializer({"consequences": lines}).data)
