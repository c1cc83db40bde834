"""Founding a crew, and adjusting one by hand."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from campaigns.core.access import Actor
from campaigns.core.feed import announce, announce_deed, announce_headlines, tell_owners
from campaigns.core.locking import locked
from campaigns.models import Battle, Campaign, FeedItem, Role, Sequence, Side
from campaigns.play.battles.arrangements import leave_tables
from campaigns.play.crews import holdings, keepsakes
from campaigns.play.cycles import timetable
from campaigns.sequences import services as sequences
from rosters import ledger
from rosters.models import COLOURS, Crew
from rosters.snapshots import snapshot
from rules.engine.adjusting import ADJUSTMENT
from rules.engine.changes import Adjust, Edit
from rules.engine.crew import IN_PLAY, CrewStatus
from rules.engine.ids import derived
from rules.engine.prompts import Shop
from rules.engine.refusal import Conflict, Refusal
from rules.engine.script import Playthrough
from web.names import is_among

MOST_OPPONENTS = 100
OPENING = "opening balance"


@dataclass(frozen=True)
class Founding:
    """A crew is for its `owner`, or with none for the guest called `guest_name`, or nobody."""

    name: str
    faction: str
    owner: User | None
    guest_name: str = ""
    colour: int | None = None
    predecessor: Crew | None = None
    is_non_player: bool = False


def found(actor: Actor, founding: Founding) -> Sequence:
    if founding.owner != actor.user and not actor.arbitrates:
        raise PermissionDenied("Only the arbitrator can found for somebody else.")
    with locked(actor.campaign):
        crew = register(actor, founding)
        news = f"{actor.name} started {crew.name} for you."
        tell_owners(actor, [crew], news, crew.get_absolute_url())
        if not (founding.predecessor or founding.is_non_player):
            _help_to_catch_up(actor, crew)
        return sequences.begin(crew, Sequence.Kind.FOUNDING)


def register(actor: Actor, founding: Founding) -> Crew:
    """A crew's row, with nothing on its roster. The caller holds the lock."""
    campaign, owner, words = actor.campaign, founding.owner, actor.campaign.game.words
    timetable.check_running(campaign)
    factions = {option.key for option in campaign.game.factions(campaign.rulebook)}
    if founding.faction not in factions and (founding.faction or not founding.is_non_player):
        raise Refusal(f"{founding.faction} is not a known {words.faction}.", field="faction")
    _check_name_is_free(campaign.crews.all(), founding.name, words.crew)
    if founding.predecessor:
        _check_can_follow(campaign, founding, founding.predecessor)
    if not (owner or founding.guest_name or founding.is_non_player):
        raise Refusal("Give the guest's name.", field="guest_name")
    if owner:
        if not campaign.members.filter(user=owner).exclude(role=Role.SPECTATOR).exists():
            raise Refusal("That person is not a player in this campaign.", field="player")
        check_has_no_crew(campaign, owner)
    return campaign.crews.create(
        name=founding.name,
        faction=founding.faction,
        owner=owner,
        predecessor=founding.predecessor,
        is_non_player=founding.is_non_player,
        guest_name="" if owner or founding.is_non_player else founding.guest_name,
        colour=next_colour(campaign) if founding.colour is None else founding.colour,
    )


def name_opponent(actor: Actor, name: str) -> Crew:
    """The non-player of that name. A new one has no roster."""
    campaign = actor.campaign
    with locked(campaign):
        known = campaign.crews.active().filter(is_non_player=True)
        if crew := next((each for each in known if is_among(name, [each.name])), None):
            return crew
        if len(known) >= MOST_OPPONENTS:
            raise Refusal(f"A campaign has at most {MOST_OPPONENTS} non-players.", field="name")
        crew = register(actor, Founding(name, "", None, is_non_player=True))
        entering = [Edit(str(crew.pk), "status", crew.status, CrewStatus.ACTIVE)]
        key = ledger.Key(crew.pk, OPENING)
        ledger.post(crew, entering, key, by=actor.user, reason="Named as an opponent")
        announce_deed(actor, f"added {name} as a non-player opponent.", crew)
        return crew


def _help_to_catch_up(actor: Actor, crew: Crew) -> None:
    """A late joiner's grant comes before founding, so that it can be spent on recruits."""
    campaign, purse = actor.campaign, actor.campaign.game.purse
    if not (purse and campaign.catch_up):
        return
    rivals = campaign.crews.competing()
    fought = Side.objects.filter(crew__in=rivals, battle__status=Battle.Status.APPROVED).count()
    if missed := fought // max(1, rivals.count()):
        why = f"{missed} × {campaign.catch_up}, for each {campaign.game.words.battle} missed"
        grant = Adjust(str(crew.pk), purse.key, missed * campaign.catch_up, why)
        ledger.post(crew, [grant], ledger.Key(crew.pk, "grant"), by=None, reason="Catch-up grant")


def restyle(actor: Actor, crew: Crew, name: str, colour: int) -> None:
    """A name and a colour are no part of the rules, so they change outside the ledger."""
    campaign = actor.campaign
    with locked(campaign, crew):
        _check_name_is_free(campaign.crews.exclude(pk=crew.pk), name, campaign.game.words.crew)
        if name != crew.name and crew.status != CrewStatus.FOUNDING:
            announce(campaign, f"{crew.name} is now called {name}.", crew=crew, by=actor.user)
        if name != crew.name:
            news = f"{actor.name} renamed {crew.name} to {name}."
            tell_owners(actor, [crew], news, crew.get_absolute_url())
        crew.name, crew.colour = name, colour
        crew.save(update_fields=["name", "colour"])


def _check_name_is_free(others: QuerySet[Crew], name: str, word: str) -> None:
    if is_among(name, others.values_list("name", flat=True)):
        raise Refusal(f"There is already a {word} called {name}.", field="name")


def _check_can_follow(campaign: Campaign, founding: Founding, old: Crew) -> None:
    successor = campaign.game.successor
    retired = campaign.crews.filter(status=CrewStatus.RETIRED, owner=founding.owner)
    if not successor or not retired.filter(pk=old.pk).exists():
        raise Refusal("Only a player's own retired crew can be followed.", field="predecessor")
    if founding.faction != old.faction:
        raise Refusal(f"A {successor} stays with {old.faction}.", field="faction")
    if campaign.crews.filter(predecessor=old).exists():
        raise Conflict(f"{old.name} already has a {successor}.")
    if old.sides.exclude(battle__status__in=Battle.SETTLED).exists():
        raise Conflict(f"The arbitrator must first approve the last report of {old.name}.")


def next_colour(campaign: Campaign) -> int:
    taken = list(campaign.crews.values_list("colour", flat=True))
    return min(range(len(COLOURS)), key=taken.count)


def check_has_no_crew(campaign: Campaign, user: User) -> None:
    if crew := campaign.crews.filter(owner=user, status__in=IN_PLAY).first():
        raise Refusal(f"{user.username} already plays {crew.name} in this campaign.")


def founded(actor: Actor, sequence: Sequence) -> None:
    timetable.check_running(actor.campaign)
    announce_headlines(actor.campaign, [sequence])
    if sequence.crew.lineage and not actor.campaign.is_workshop:
        keepsakes.inherit(sequence.crew)
    if not (sequence.crew.is_non_player or actor.campaign.is_workshop):
        holdings.stock_pool(actor.campaign, actor.chance)
        timetable.chart_newcomer(sequence.crew)


def abandon(actor: Actor, crew: Crew) -> None:
    """Drop a crew that was never finished. Once dice are rolled, only the arbitrator may."""
    with locked(actor.campaign, crew):
        if crew.status != CrewStatus.FOUNDING:
            raise Conflict(f"{crew.name} has been founded, so it stays on record.")
        if not actor.arbitrates and any(sequence.rolls for sequence in crew.sequences.all()):
            raise Refusal("Dice have been rolled, so only the arbitrator can start this afresh.")
        if crew.pairings.exists():
            raise Conflict(f"{crew.name} is in the schedule. The arbitrator can withdraw it.")
        if crew.owner_id and not actor.owns(crew):
            news = f"{actor.name} threw away {crew.name}, which was still being founded."
            announce(actor.campaign, news, by=actor.user)
            tell_owners(actor, [crew], news, reverse("found", args=[actor.campaign.pk]))
        leave_tables(crew)
        crew.delete()


def adjustments(crew: Crew) -> tuple[Playthrough, Shop]:
    """The manual adjustments open to a crew, as the deals of a shop."""
    if crew.status == CrewStatus.FOUNDING:
        raise Conflict(f"Finish founding {crew.name} first.")
    crew.check_has_roster()
    game = crew.campaign.game
    playthrough = Playthrough(
        script=game.adjusting,
        crew=snapshot(crew),
        book=crew.campaign.rulebook,
        facts=None,
        counters=game.counters,
        namespace=derived(crew.pk, f"{ADJUSTMENT} {crew.version}"),
    )
    shop = playthrough.run().prompt
    assert isinstance(shop, Shop)
    return playthrough, shop


def adjust(actor: Actor, crew: Crew, version: int, deal: str, values: Any, reason: str) -> str:
    """Make one adjustment, in the ledger and in the feed. Returns it in words."""
    with locked(actor.campaign, crew):
        if version != crew.version:
            raise Conflict("The roster has changed since you opened this, so nothing was adjusted.")
        playthrough, shop = adjustments(crew)
        _, run = playthrough.answered(
            shop, {"add": [{"deal": deal, "values": values}], "done": True}
        )
        if not reason:
            raise Refusal("Give a reason. Everyone will see it.", field=f"{deal}.reason")
        key = ledger.Key(playthrough.namespace, ADJUSTMENT)
        ledger.post(
            crew,
            run.changes,
            key,
            by=actor.user,
            reason=f"Adjusted by hand: {reason}",
            groupings=run.groupings,
        )
        done = "; ".join(line.text for line in run.transcript)
        news = f"{actor.name} adjusted {crew.name}. {done} ({reason})"
        announce(actor.campaign, news, crew=crew, by=actor.user, kind=FeedItem.Kind.SUMS)
        tell_owners(actor, [crew], news, crew.get_absolute_url())
        return done
