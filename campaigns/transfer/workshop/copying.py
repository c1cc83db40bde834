"""Entering a copy of a crew in a campaign or a workshop, under the rules there."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from campaigns.core.access import Actor, actors_for
from campaigns.core.locking import locked
from campaigns.models import Sequence
from campaigns.play.crews import services as crews
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.transfer.imports import services as imports
from campaigns.transfer.workshop import services
from rosters.files import previews
from rosters.files.opening import open_file
from rosters.files.own_format import ROSTER_FILE, RosterFile
from rosters.models import Crew
from rosters.snapshots import snapshot
from rules.engine.arrivals import value_of, worth
from rules.engine.baskets import is_a_basket
from rules.engine.crew import Crew as CrewValue
from rules.engine.prompts import BasketLine, Shop
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough
from rules.games import all_games
from rules.site.rebuilding import Rebuilt, rebuilt


@dataclass(frozen=True)
class Repricing:
    name: str
    was: int
    now: int


@dataclass(frozen=True)
class Copy:
    """`prices` are those that differ, and `notes` whatever else does."""

    sequence: Sequence
    whole: Repricing
    prices: list[Repricing]
    notes: list[str]


def campaigns_open_to(user: User, crew: Crew) -> list[Actor]:
    """Those of its game in which the user may found a crew."""
    playing = set(Crew.objects.entered().filter(owner=user).values_list("campaign", flat=True))
    return [
        actor
        for actor in actors_for(user)
        if actor.plays and actor.campaign.game_key == crew.campaign.game_key
        if not (actor.campaign.finished_at or actor.campaign.pk in playing)
    ]


def founding_of(crew: Crew) -> Sequence | None:
    """None for one that moved in with its campaign."""
    return crew.sequences.filter(kind=Sequence.Kind.FOUNDING).first()


@transaction.atomic
def copy(
    user: User,
    crew: Crew,
    into: Actor | None,
    *,
    as_veterans: bool = False,
    is_preview: bool = False,
) -> Copy:
    """With no campaign to go `into`, it joins the user's own crews.

    Veterans come as they are now, less their money and ground. Otherwise it is founded afresh.
    """
    campaign = crew.campaign
    budget = services.budget_of(campaign) if campaign.is_workshop else None
    actor = into or services.open_workshop(user, all_games()[campaign.game_key], budget)
    if actor.campaign.game_key != campaign.game_key:
        raise Refusal(f"{crew.name} is for {campaign.game.name}.", field="campaign")
    founding = crews.Founding(crew.name, crew.faction, user, colour=crew.colour)
    with locked(actor.campaign):
        old = founding_of(crew)
        done = (
            _veterans(actor, founding, crew)
            if (as_veterans and not campaign.is_workshop) or not old
            else _afresh(actor, founding, old)
        )
        if into:
            into.campaign.crews.filter(pk=done.sequence.crew_id).update(
                lineage=crew.lineage or crew.pk
            )
    transaction.set_rollback(is_preview)
    return done


def refill(
    sequence: Sequence, source: Playthrough, *, stay: bool = False
) -> tuple[Rebuilt, CrewValue]:
    """Give a new founding the answers of another. Also returns the crew that those made."""
    run = source.run()
    told = {line.id: line.text for line in _lines(source)}
    new = rebuilt(source.answers, told, playthrough_for(sequence), stay=stay)
    sequence.answers = dict(new.playthrough.answers)
    sequence.save(update_fields=["answers"])
    return new, run.crew


def _lines(source: Playthrough) -> list[BasketLine]:
    keys = (key for key, answer in source.answers.items() if is_a_basket(answer))
    prompts = (source.run(stop_at=key).prompt for key in keys)
    return [line for prompt in prompts if isinstance(prompt, Shop) for line in prompt.lines]


def _afresh(actor: Actor, founding: crews.Founding, old: Sequence) -> Copy:
    if old.arrival:
        return _arriving(actor, founding, playthrough_for(old).run().crew)
    sequence = crews.found(actor, founding)
    new, was = refill(sequence, playthrough_for(old), stay=actor.campaign.is_workshop)
    now = new.run.crew
    pairs = ((f, now.fighters.get(new.ids.get(f.id, ""))) for f in was.roster)
    prices = [Repricing(f.name, value_of(f, was), value_of(twin, now)) for f, twin in pairs if twin]
    notes = [f"Left out: {line}" for line in new.left_out]
    whole = Repricing(founding.name, worth(was), worth(now))
    return Copy(sequence, whole, [each for each in prices if each.was != each.now], notes)


def _veterans(actor: Actor, founding: crews.Founding, crew: Crew) -> Copy:
    return _arriving(actor, founding, snapshot(crew))


def _arriving(actor: Actor, founding: crews.Founding, was: CrewValue) -> Copy:
    """It keeps what it paid, so a price here that differs is only pointed out."""
    game, book = actor.campaign.game, actor.campaign.rulebook
    opened = open_file(ROSTER_FILE.dump_json(RosterFile(game=game.key, crew=was)))
    seen = previews.preview(opened, None, game, book, previews.Choices(afresh=True))
    sequence = imports.import_roster(actor, founding, seen, seen.digest)
    costs: dict[str, set[int]] = defaultdict(set)
    for price in book.prices():
        costs[price.name].add(price.cost)
    paid = {item.name: item.value for item in was.items.values() if item.value}
    dearer = (
        f"{name} keeps its value of {value}, though it costs {min(costs[name])} here."
        for name, value in sorted(paid.items())
        if costs[name] and value not in costs[name]
    )
    approval = [f"{seen.approval}."] if seen.approval and not actor.campaign.is_workshop else []
    whole = Repricing(founding.name, worth(was), worth(seen.arrival.crew))
    return Copy(sequence, whole, [], [*approval, *seen.warnings, *dearer])
