"""What the page of a battle in play is drawn from, once. Its script then keeps the figures."""

from dataclasses import dataclass

from campaigns.core.access import Actor
from campaigns.core.pictures.selectors import Album, album_of
from campaigns.models import LiveBattle
from campaigns.play.live.selectors import rules_of
from rosters.models import Crew
from rosters.snapshots import snapshot
from rules.engine.cards import Card
from rules.engine.dice import Dice, dice
from rules.engine.live import ARRIVED, Force, Model, Tracker
from rules.site.live_log import Log
from rules.site.mustering import in_set


@dataclass(frozen=True)
class Piece:
    """A guest or a stand-in has no `card`. `injury` is what it would roll on the spot."""

    model: Model
    name: str
    card: Card | None
    injury: Dice | None

    @property
    def in_sight(self) -> list[Tracker]:
        return [each for each in self.model.trackers if each not in (*self.folded, *self.turns)]

    @property
    def turns(self) -> list[Tracker]:
        return [each for each in self.model.trackers if each.kind == "turn"]

    @property
    def folded(self) -> list[Tracker]:
        return [each for each in self.model.trackers if each.kind == "flag" and each.key != ARRIVED]


@dataclass(frozen=True)
class Hand:
    crew: Crew
    force: Force
    pieces: list[Piece]
    album: Album


def hands_in(actor: Actor, live: LiveBattle, log: Log) -> list[Hand]:
    """The user's own first."""
    game, book, rules = actor.campaign.game, actor.campaign.rulebook, rules_of(actor.campaign)

    def hand(crew: Crew, force: Force) -> Hand:
        now = snapshot(crew)
        fighters = {m.id: now.fighters[m.id] for m in force.models if m.id in now.fighters}
        cards = {card.id: card for card in game.cards(fighters.values(), now, book)}
        rolls = {key: rules.injury(fighter, book) for key, fighter in fighters.items()}
        pieces = [
            Piece(
                model,
                log.name_of(model.id),
                in_set(cards[model.id], model.set) if model.id in cards else None,
                dice(roll.dice) if (roll := rolls.get(model.id)) else None,
            )
            for model in force.models
        ]
        return Hand(crew, force, pieces, album_of(crew))

    return sorted(map(hand, live.crews, log.forces), key=lambda each: not actor.owns(each.crew))
