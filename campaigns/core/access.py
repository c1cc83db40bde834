"""Who may do what. Every route fetches its object through here, and so checks the user's role."""

from dataclasses import dataclass, field
from enum import IntEnum
from random import Random, SystemRandom
from typing import Any, TypeVar
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import FilteredRelation, Model, OuterRef, Q, QuerySet, Subquery
from django.http import Http404

from accounts.models import User
from campaigns.models import (
    Battle,
    Campaign,
    Challenge,
    Cycle,
    HostedTable,
    LiveBattle,
    Member,
    Picture,
    Role,
    Round,
    Sequence,
    Turn,
)
from rosters.models import Crew, Entry, Fighter

Visitor = AbstractBaseUser | AnonymousUser
RowT = TypeVar("RowT", bound=Model)


class SignInNeeded(Exception):
    pass


class Need(IntEnum):
    """What a route asks of its user. Each level includes those below it."""

    VIEW = 0  # any member; anyone at all if the campaign is public
    MEMBER = 1
    PLAY = 2
    ARBITRATE = 3  # the arbitrator or a deputy
    OWN = 4  # the arbitrator alone


CLEARANCE: dict[str, Need] = {
    Role.SPECTATOR: Need.MEMBER,
    Role.PLAYER: Need.PLAY,
    Role.DEPUTY: Need.ARBITRATE,
    Role.ARBITRATOR: Need.OWN,
}


@dataclass(frozen=True)
class Actor:
    """Somebody's place in a campaign. With no user, it is a visitor's or a job's.

    `chance` is what the app rolls with for them: the system's secure source, unless simulating.
    `crew_id` is the crew that they play, where a route has fetched it.
    """

    campaign: Campaign
    user: User | None
    role: str | None
    chance: Random = field(default_factory=SystemRandom, compare=False)
    crew_id: UUID | None = field(default=None, compare=False)

    def may(self, need: Need) -> bool:
        if self.role is None:
            return need is Need.VIEW and self.campaign.is_public
        return CLEARANCE[self.role] >= need

    @property
    def is_member(self) -> bool:
        return self.may(Need.MEMBER)

    @property
    def plays(self) -> bool:
        return self.may(Need.PLAY)

    @property
    def arbitrates(self) -> bool:
        return self.may(Need.ARBITRATE)

    @property
    def name(self) -> str:
        return self.user.username if self.user else "Aftermath"

    def owns(self, crew: Crew) -> bool:
        return self.plays and self.user is not None and crew.owner_id == self.user.pk

    def controls(self, crew: Crew) -> bool:
        return self.arbitrates or self.owns(crew)

    def must_control(self, crew: Crew) -> None:
        if not self.controls(crew):
            raise PermissionDenied(f"Only its player or the arbitrator can act for {crew.name}.")


def job_actor(campaign: Campaign) -> Actor:
    return Actor(campaign, None, Role.ARBITRATOR)


def actors_for(user: User) -> list[Actor]:
    members = user.memberships.filter(campaign__is_workshop=False)
    members = members.select_related("campaign__house_rules").order_by("-campaign__created_at")
    return [Actor(member.campaign, user, member.role) for member in members]


def signed_in(visitor: Visitor) -> User:
    if not isinstance(visitor, User):
        raise SignInNeeded
    return visitor


def actor_in(visitor: Visitor, campaign_id: Any, need: Need, *, in_workshop: bool = False) -> Actor:
    return _fetch(visitor, Campaign.objects.filter(pk=campaign_id), "", need, in_workshop)[0]


def front_of(visitor: Visitor, campaign_id: Any) -> tuple[Actor, Picture | None]:
    """For the campaign's own page: its banner comes in the same query."""
    own = Q(pictures__kind=Picture.Kind.BANNER, pictures__crew=None)
    rows: QuerySet[Any] = Campaign.objects.filter(pk=campaign_id)
    rows = rows.annotate(banner=FilteredRelation("pictures", condition=own))
    actor, row = _fetch(visitor, rows.select_related("banner"), "", Need.VIEW)
    return actor, getattr(row, "banner", None)


def crew_for(
    visitor: Visitor, crew_id: Any, need: Need, *, in_workshop: bool = False
) -> tuple[Actor, Crew]:
    """With `Need.PLAY`, the crew must be the user's own unless they arbitrate."""
    crews = Crew.objects.select_related("owner").filter(pk=crew_id)
    actor, crew = _fetch(visitor, crews, "campaign", need, in_workshop or need is Need.VIEW)
    if need is Need.PLAY:
        actor.must_control(crew)
    return actor, crew


def battle_for(visitor: Visitor, battle_id: Any, need: Need) -> tuple[Actor, Battle]:
    battles = Battle.objects.select_related("stake").filter(pk=battle_id)
    return _fetch(visitor, battles, "campaign", need)


def challenge_for(visitor: Visitor, challenge_id: Any, need: Need) -> tuple[Actor, Challenge]:
    """With `Need.PLAY`, one of its crews must be the user's own unless they arbitrate."""
    challenges = Challenge.objects.select_related("challenger", "challenged", "stake__holder")
    actor, challenge = _fetch(visitor, challenges.filter(pk=challenge_id), "campaign", need)
    if need is Need.PLAY and not any(map(actor.controls, challenge.crews)):
        raise PermissionDenied("Only its players or the arbitrator can do that.")
    return actor, challenge


def live_for(visitor: Visitor, live_id: Any, need: Need) -> tuple[Actor, LiveBattle]:
    """With `Need.PLAY`, one of its crews must be the user's own unless they arbitrate."""
    actor, live = row_for(visitor, LiveBattle, live_id, need)
    is_theirs = actor.arbitrates or need is not Need.PLAY
    if not (is_theirs or live.sides.filter(crew__owner=actor.user).exists()):
        raise PermissionDenied("Only its players or the arbitrator can do that.")
    return actor, live


def fighter_for(visitor: Visitor, fighter_id: Any, need: Need) -> tuple[Actor, Fighter]:
    """With `Need.PLAY`, their crew must be the user's own unless they arbitrate."""
    fighters = Fighter.objects.filter(pk=fighter_id, struck=False)
    actor, fighter = _fetch(visitor, fighters, "crew__campaign", need, in_workshop=True)
    if need is Need.PLAY:
        actor.must_control(fighter.crew)
    return actor, fighter


def picture_for(visitor: Visitor, picture_id: Any, need: Need) -> tuple[Actor, Picture]:
    return _fetch(visitor, Picture.objects.filter(pk=picture_id), "campaign", need, True)


def row_for(visitor: Visitor, model: type[RowT], row_id: Any, need: Need) -> tuple[Actor, RowT]:
    """Any row that belongs straight to a campaign, and to no crew in particular."""
    return _fetch(visitor, model._default_manager.filter(pk=row_id), "campaign", need)


def entry_for(visitor: Visitor, entry_id: int, need: Need) -> tuple[Actor, Entry]:
    return _fetch(visitor, Entry.objects.filter(pk=entry_id), "crew__campaign", need)


def member_for(visitor: Visitor, member_id: int, need: Need) -> tuple[Actor, Member]:
    members = Member.objects.select_related("user").filter(pk=member_id)
    return _fetch(visitor, members, "campaign", need)


def cycle_for(visitor: Visitor, campaign_id: Any, number: int, need: Need) -> tuple[Actor, Cycle]:
    cycles = Cycle.objects.filter(campaign=campaign_id, number=number)
    return _fetch(visitor, cycles, "campaign", need)


def round_for(visitor: Visitor, campaign_id: Any, number: int, need: Need) -> tuple[Actor, Round]:
    rounds = Round.objects.select_related("picker__owner")
    return _fetch(visitor, rounds.filter(campaign=campaign_id, number=number), "campaign", need)


def turn_for(visitor: Visitor, turn_id: int, need: Need) -> tuple[Actor, Turn]:
    turns = Turn.objects.select_related("crew").filter(pk=turn_id)
    actor, turn = _fetch(visitor, turns, "cycle__campaign", need)
    if need is Need.PLAY:
        actor.must_control(turn.crew)
    return actor, turn


def sequence_for(
    visitor: Visitor, sequence_id: Any, need: Need, *, to_write: bool = False
) -> tuple[Actor, Sequence]:
    """A write reads the sequence afresh under the lock, so here it needs only the crew."""
    related = ("crew",) if to_write else ("crew", "house_rules", "battle__stake", "turn__cycle")
    sequences = Sequence.objects.select_related(*related).filter(pk=sequence_id)
    actor, sequence = _fetch(visitor, sequences, "campaign", need, in_workshop=True)
    if need is Need.PLAY:
        actor.must_control(sequence.crew)
    return actor, sequence


def table_for(visitor: Visitor, table_id: Any, need: Need) -> tuple[Actor, HostedTable]:
    """With `Need.PLAY`, one of its crews must be the user's own unless they arbitrate."""
    tables = HostedTable.objects.select_related("table", "battle").prefetch_related("crews")
    actor, hosted = _fetch(visitor, tables.filter(pk=table_id), "campaign", need)
    if need is Need.PLAY and not any(map(actor.controls, hosted.crews.all())):
        raise PermissionDenied("Only its players or the arbitrator can play at this table.")
    return actor, hosted


def _fetch(
    visitor: Visitor, rows: QuerySet[RowT], path: str, need: Need, in_workshop: bool = False
) -> tuple[Actor, RowT]:
    """Load a row, the campaign at the end of `path` and the user's role there, in one query.

    A private campaign looks to an outsider like one that does not exist. So does a workshop to
    anyone, but for the routes that say that they work `in_workshop`.
    """
    user = visitor if isinstance(visitor, User) else None
    membership = Member.objects.filter(campaign=OuterRef(path or "pk"), user=user)
    own = Crew.objects.filter(campaign=OuterRef(path or "pk"), owner=user)
    rows = rows.select_related(f"{path}__house_rules" if path else "house_rules")
    row = rows.annotate(
        visitor_role=Subquery(membership.values("role")),
        visitor_crew=Subquery(own.entered().values("pk")[:1]),
    ).first()
    actor = None
    if row is not None:
        campaign: Any = row
        for hop in filter(None, path.split("__")):
            campaign = getattr(campaign, hop)
        if in_workshop or not campaign.is_workshop:
            actor = Actor(
                campaign, user, row.visitor_role, crew_id=row.visitor_crew if user else None
            )
        if actor and actor.may(need):
            return actor, row
    if user is None:
        raise SignInNeeded
    if actor is None or not actor.may(Need.VIEW):
        raise Http404
    raise PermissionDenied("Your role in this campaign does not allow that.")
