"""Crews outside any campaign. Each has a hidden campaign of its own: its workshop.

The workshop holds the crew's rules and budget, and is public if the crew is shared.
"""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from campaigns.club.house_rules.services import change_house_rules
from campaigns.club.people.deleting import delete_campaign
from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import Campaign, HouseRules, Role, Sequence
from campaigns.play.crews import keepsakes
from campaigns.play.crews import services as crews
from campaigns.transfer.imports import services as imports
from rosters.files import previews
from rosters.files.layouts import Pointers
from rosters.files.opening import open_file
from rosters.models import Crew, CrewQuerySet
from rulebooks.models import store
from rules.engine.baskets import is_a_basket
from rules.engine.game import AnyGame
from rules.engine.refusal import Conflict, Refusal

MOST_CREWS, MOST_BUDGET = 100, 100_000
BUDGET = "budget"


@dataclass(frozen=True)
class Start:
    """With no `budget`, it is the game's usual one."""

    game: AnyGame
    name: str
    faction: str
    budget: int | None = None
    colour: int | None = None


def crews_of(user: User) -> QuerySet[Crew]:
    own: CrewQuerySet = Crew.objects.filter(owner=user, campaign__is_workshop=True)
    return own.select_related("campaign__house_rules", "owner").order_by("-created_at")


def budget_of(campaign: Campaign) -> int | None:
    return getattr(campaign.rulebook.numbers, BUDGET, None)


@transaction.atomic
def open_workshop(user: User, game: AnyGame, budget: int | None = None) -> Actor:
    """Any of the user's that was left empty goes."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    own = Campaign.objects.filter(is_workshop=True, members__user=user)
    for empty in own.filter(crews=None):
        delete(Actor(empty, user, Role.ARBITRATOR))
    if own.count() >= MOST_CREWS:
        raise Refusal(f"You can keep {MOST_CREWS} outside campaigns. Delete one first.")
    usual = getattr(game.rulebook().numbers, BUDGET, None)
    overlay = {} if None in (budget, usual) or budget == usual else {"numbers": {BUDGET: budget}}
    rules = HouseRules.objects.create(rulebook_id=store(game.key, game.version), overlay=overlay)
    campaign = Campaign.objects.create(
        name="My crews", game_key=game.key, creator=user, house_rules=rules, is_workshop=True
    )
    campaign.members.create(user=user, role=Role.ARBITRATOR)
    return Actor(campaign, user, Role.ARBITRATOR)


@transaction.atomic
def start(user: User, given: Start) -> Sequence:
    actor = open_workshop(user, given.game, given.budget)
    return crews.found(actor, crews.Founding(given.name, given.faction, user, colour=given.colour))


@transaction.atomic
def start_from_a_file(user: User, given: Start, raw: bytes) -> Sequence:
    actor, opened = open_workshop(user, given.game, given.budget), open_file(raw)
    layout = previews.layout_of(opened, given.game, Pointers())
    choices = previews.Choices(faction=given.faction)
    seen = previews.preview(opened, layout, given.game, actor.campaign.rulebook, choices)
    founding = crews.Founding(given.name, seen.faction, user, colour=given.colour)
    return imports.import_roster(actor, founding, seen, seen.digest)


def reopen(actor: Actor, crew: Crew, budget: int | None = None) -> Sequence:
    """Put a crew back in the builder, as its basket stood. It keeps its address.

    It has no history to keep, so it is founded again in the place of its old self.
    """
    campaign = actor.campaign
    with locked(campaign, crew):
        old = crew.sequences.get()
        if budget in (None, budget_of(campaign)) and old.takes_answers:
            return old
        if budget not in (None, budget_of(campaign)):
            change_house_rules(actor, campaign.house_rules.version, numbers={BUDGET: budget})
        kept = ("id", "name", "faction", "owner", "colour", "lineage", "created_at")
        values = {name: getattr(crew, name) for name in kept}
        with keepsakes.kept(crew):
            campaign.crews.filter(pk=crew.pk).delete()
            crew = campaign.crews.create(**values)
        answers = {k: v | {"done": False} if is_a_basket(v) else v for k, v in old.answers.items()}
        return campaign.sequences.create(
            id=old.pk,
            crew=crew,
            kind=old.kind,
            house_rules=campaign.house_rules,
            arrival=old.arrival,
            answers=answers,
            allowances=old.allowances,
            version=old.version + 1,
        )


def share(actor: Actor, is_shared: bool) -> None:
    with locked(actor.campaign):
        actor.campaign.is_public = is_shared
        actor.campaign.save(update_fields=["is_public"])


def delete(actor: Actor) -> None:
    """Copies that have entered campaigns stay."""
    if not actor.campaign.is_workshop:
        raise Conflict("It is in a campaign, so it stays on record. It can be withdrawn.")
    delete_campaign(actor, actor.campaign.name)
