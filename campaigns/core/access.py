"""Who may do what. Every route fetches its object through here, and so checks the user's role."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from operator import attrgetter
from random import Random, SystemRandom
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import (
    FilteredRelation,
    Model,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    prefetch_related_objects,
)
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
from web.prepared import prepared

Visitor = AbstractBaseUser | AnonymousUser
Key = UUID | int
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
    return [Actor(member.campaign, user, member.role) for member in _memberships(user)]


@prepared
def _memberships(user: User) -> QuerySet[Member]:
    members = Member.objects.filter(user=user, campaign__is_workshop=False)
    return members.select_related("campaign__house_rules").order_by("-campaign__created_at")


def signed_in(visitor: Visitor) -> User:
    if not isinstance(visitor, User):
        raise SignInNeeded
    return visitor


class _Finder(Generic[RowT]):
    """Loads a row, the campaign at the end of `path` and the user's role there, in one query."""

    def __init__(self, rows: QuerySet[RowT], path: str, by: tuple[str, ...] = ("pk",)) -> None:
        self.rows, self.path, self.by = rows, path, by
        self.found: Callable[..., list[Any]] = prepared(self._query)

    def _query(self, user: User, *keys: object) -> Any:
        campaign = OuterRef(self.path or "pk")
        membership = Member.objects.filter(campaign=campaign, user=user)
        own = Crew.objects.filter(campaign=campaign, owner=user).entered()
        rows = self.rows.filter(**dict(zip(self.by, keys, strict=True)))
        rows = rows.select_related(f"{self.path}__house_rules".lstrip("_"))
        return rows.order_by().annotate(
            visitor_role=Subquery(membership.values("role")),
            visitor_crew=Subquery(own.values("pk")[:1]),
        )

    def __call__(
        self, visitor: Visitor, need: Need, *keys: Key, in_workshop: bool = False
    ) -> tuple[Actor, RowT]:
        """A private campaign looks to an outsider like one that does not exist.

        So does a workshop to anyone, but for the routes that say that they work `in_workshop`.
        """
        user, actor = visitor if isinstance(visitor, User) else None, None
        for row in self.found(user, *keys):
            campaign = attrgetter(self.path.replace("__", "."))(row) if self.path else row
            if in_workshop or not campaign.is_workshop:
                actor = Actor(campaign, user, row.visitor_role, crew_id=row.visitor_crew)
            if actor and actor.may(need):
                return actor, row
        if user is None:
            raise SignInNeeded
        if actor is None or not actor.may(Need.VIEW):
            raise Http404
        raise PermissionDenied("Your role in this campaign does not allow that.")


_BANNER = FilteredRelation(
    "pictures", condition=Q(pictures__kind=Picture.Kind.BANNER, pictures__crew=None)
)
_NUMBERED = ("campaign", "number")
_campaign = _Finder(Campaign.objects.all(), "")
_with_banner: QuerySet[Any] = Campaign.objects.annotate(banner=_BANNER)
_front = _Finder(_with_banner.select_related("banner"), "")
_crew = _Finder(Crew.objects.select_related("owner"), "campaign")
_fighter = _Finder(Fighter.objects.filter(struck=False), "crew__campaign")
_entry = _Finder(Entry.objects.all(), "crew__campaign")
_member = _Finder(Member.objects.select_related("user"), "campaign")
_picture = _Finder(Picture.objects.all(), "campaign")
_battle = _Finder(Battle.objects.select_related("stake"), "campaign")
_challenge = _Finder(
    Challenge.objects.select_related("challenger", "challenged", "stake__holder"), "campaign"
)
_cycle = _Finder(Cycle.objects.all(), "campaign", _NUMBERED)
_round = _Finder(Round.objects.select_related("picker__owner"), "campaign", _NUMBERED)
_turn = _Finder(Turn.objects.select_related("crew"), "cycle__campaign")
_table = _Finder(HostedTable.objects.select_related("table", "battle"), "campaign")
_sequence_to_write = _Finder(Sequence.objects.select_related("crew"), "campaign")
_sequence = _Finder(
    Sequence.objects.select_related("crew", "house_rules", "battle__stake", "turn__cycle").defer(
        "turn__cycle__opening"
    ),
    "campaign",
)


@cache
def _plain(model: type[Model]) -> _Finder[Any]:
    return _Finder(model._default_manager.all(), "campaign")


def actor_in(
    visitor: Visitor, campaign_id: UUID, need: Need, *, in_workshop: bool = False
) -> Actor:
    return _campaign(visitor, need, campaign_id, in_workshop=in_workshop)[0]


def front_of(visitor: Visitor, campaign_id: UUID) -> tuple[Actor, Picture | None]:
    """For the campaign's own page: its banner comes in the same query."""
    actor, row = _front(visitor, Need.VIEW, campaign_id)
    return actor, getattr(row, "banner", None)


def crew_for(
    visitor: Visitor, crew_id: UUID, need: Need, *, in_workshop: bool = False
) -> tuple[Actor, Crew]:
    """With `Need.PLAY`, the crew must be the user's own unless they arbitrate."""
    actor, crew = _crew(visitor, need, crew_id, in_workshop=in_workshop or need is Need.VIEW)
    if need is Need.PLAY:
        actor.must_control(crew)
    return actor, crew


def battle_for(visitor: Visitor, battle_id: UUID, need: Need) -> tuple[Actor, Battle]:
    return _battle(visitor, need, battle_id)


def challenge_for(visitor: Visitor, challenge_id: UUID, need: Need) -> tuple[Actor, Challenge]:
    """With `Need.PLAY`, one of its crews must be the user's own unless they arbitrate."""
    actor, challenge = _challenge(visitor, need, challenge_id)
    if need is Need.PLAY and not any(map(actor.controls, challenge.crews)):
        raise PermissionDenied("Only its players or the arbitrator can do that.")
    return actor, challenge


def live_for(visitor: Visitor, live_id: UUID, need: Need) -> tuple[Actor, LiveBattle]:
    """With `Need.PLAY`, one of its crews must be the user's own unless they arbitrate."""
    actor, live = row_for(visitor, LiveBattle, live_id, need)
    is_theirs = actor.arbitrates or need is not Need.PLAY
    if not (is_theirs or live.sides.filter(crew__owner=actor.user).exists()):
        raise PermissionDenied("Only its players or the arbitrator can do that.")
    return actor, live


def fighter_for(visitor: Visitor, fighter_id: UUID, need: Need) -> tuple[Actor, Fighter]:
    """With `Need.PLAY`, their crew must be the user's own unless they arbitrate."""
    actor, fighter = _fighter(visitor, need, fighter_id, in_workshop=True)
    if need is Need.PLAY:
        actor.must_control(fighter.crew)
    return actor, fighter


def picture_for(visitor: Visitor, picture_id: UUID, need: Need) -> tuple[Actor, Picture]:
    return _picture(visitor, need, picture_id, in_workshop=True)


def row_for(visitor: Visitor, model: type[RowT], row_id: Key, need: Need) -> tuple[Actor, RowT]:
    """Any row that belongs straight to a campaign, and to no crew in particular."""
    return _plain(model)(visitor, need, row_id)


def entry_for(visitor: Visitor, entry_id: int, need: Need) -> tuple[Actor, Entry]:
    return _entry(visitor, need, entry_id)


def member_for(visitor: Visitor, member_id: int, need: Need) -> tuple[Actor, Member]:
    return _member(visitor, need, member_id)


def cycle_for(visitor: Visitor, campaign_id: UUID, number: int, need: Need) -> tuple[Actor, Cycle]:
    return _cycle(visitor, need, campaign_id, number)


def round_for(visitor: Visitor, campaign_id: UUID, number: int, need: Need) -> tuple[Actor, Round]:
    return _round(visitor, need, campaign_id, number)


def turn_for(visitor: Visitor, turn_id: int, need: Need) -> tuple[Actor, Turn]:
    actor, turn = _turn(visitor, need, turn_id)
    if need is Need.PLAY:
        actor.must_control(turn.crew)
    return actor, turn


def sequence_for(
    visitor: Visitor, sequence_id: UUID, need: Need, *, to_write: bool = False
) -> tuple[Actor, Sequence]:
    """A write reads the sequence afresh under the lock, so here it needs only the crew."""
    find = _sequence_to_write if to_write else _sequence
    actor, sequence = find(visitor, need, sequence_id, in_workshop=True)
    if need is Need.PLAY:
        actor.must_control(sequence.crew)
    return actor, sequence


def table_for(visitor: Visitor, table_id: UUID, need: Need) -> tuple[Actor, HostedTable]:
    """With `Need.PLAY`, one of its crews must be the user's own unless they arbitrate."""
    actor, hosted = _table(visitor, need, table_id)
    prefetch_related_objects([hosted], "crews")
    if need is Need.PLAY and not any(map(actor.controls, hosted.crews.all())):
        raise PermissionDenied("Only its players or the arbitrator can play at this table.")
    return actor, hosted
