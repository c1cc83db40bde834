"""Who takes the field: checking a player's picks, and drawing the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from uuid import UUID

from rules.engine.cards import Card
from rules.engine.crew import Crew
from rules.engine.facts import BattleFacts
from rules.engine.game import AnyGame
from rules.engine.ids import derived
from rules.engine.live import ACTIVATED, ARRIVED, Candidate, Force, Model, Muster, Tracker
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook


@dataclass(frozen=True)
class Picks:
    """`sets` name an equipment set for each fighter. `spares` keeps out of the draw all who may be.

    Those that are `as_given` are the whole crew, whatever the scenario's method.
    """

    fighters: tuple[str, ...] = ()
    sets: dict[str, str] = field(default_factory=dict)
    tactics: tuple[str, ...] = ()
    spares: bool = False
    as_given: bool = False


def sets_of(card: Card) -> list[str]:
    return [panel.title for panel in card.panels if panel.is_set]


def in_set(card: Card, name: str) -> Card:
    return next((each for each in card.by_set() if name in sets_of(each)), card)


@dataclass(frozen=True)
class Mustering:
    """One side's, as `facts.own` stands."""

    game: AnyGame
    book: Rulebook
    facts: BattleFacts
    muster: Muster
    cards: Mapping[str, Card]

    @classmethod
    def of(cls, game: AnyGame, book: Rulebook, facts: BattleFacts) -> "Mustering":
        assert game.live
        crew = facts.own.crew
        cards = {card.id: card for card in game.cards(crew.roster, crew, book)}
        return cls(game, book, facts, game.live.muster(facts, book), cards)

    @property
    def crew(self) -> Crew:
        return self.facts.own.crew

    @property
    def fit(self) -> dict[str, Candidate]:
        return {each.id: each for each in self.muster.candidates if not each.barred}

    def check(self, picks: Picks) -> None:
        muster, barred = self.muster, {each.id: each.barred for each in self.muster.candidates}
        for key in picks.fighters:
            if key not in barred:
                raise Refusal(
                    f"One of those is not on the roster of {self.crew.name}.", field="fighters"
                )
            if barred[key]:
                raise Refusal(
                    f"{self.cards[key].name} cannot play: {barred[key]}.", field="fighters"
                )
        for key, name in picks.sets.items():
            if key not in self.cards or name not in sets_of(self.cards[key]):
                raise Refusal(
                    f"There is no equipment set called “{name}” for that one.", field="sets"
                )
        if not set(picks.tactics) <= set(muster.tactics):
            raise Refusal(f"{self.crew.name} do not know all of those.", field="tactics")
        if len(set(picks.tactics)) > muster.most_tactics:
            raise Refusal(f"{self.crew.name} bring at most {muster.most_tactics}.", field="tactics")
        counted = [c for c in self.fit.values() if c.id in picks.fighters and _takes_a_place(c)]
        if muster.chosen is not None and not picks.as_given:
            most = muster.chosen + any(each.is_extra for each in counted)
            if len(counted) > most:
                raise Refusal(f"Pick at most {most}; that is {len(counted)}.", field="fighters")
        is_drawn = (muster.drawn or muster.is_settled) and not picks.as_given
        if self.fit and not (picks.fighters or is_drawn):
            raise Refusal(f"Somebody must play for {self.crew.name}.", field="fighters")

    def force(self, picks: Picks, team: int, chance: Random) -> Force:
        """Make the draw. Those in reserve come last, in the order in which they arrive."""
        live, crew = self.game.live, self.crew
        assert live
        models = [*self._fielded(picks, chance), *live.guests(self.facts)]
        if not crew.fighters:
            models = [
                Model(str(derived(UUID(crew.id), name)), name, tags=tags, trackers=(ACTIVATED,))
                for name, tags in live.stand_ins.items()
            ]
        used = (Tracker(f"tactic:{name}", f"{name} used") for name in dict.fromkeys(picks.tactics))
        trackers = (*live.trackers(self.facts, self.book), *used)
        return Force(crew.id, crew.name, team, tuple(models), trackers)

    def _fielded(self, picks: Picks, chance: Random) -> Iterator[Model]:
        muster, fit = self.muster, self.fit
        if picks.as_given:
            yield from (self._model(k, picks.sets.get(k, "")) for k in fit if k in picks.fighters)
            return
        leading = [each for each in fit.values() if not each.follows]
        picked = [c.id for c in leading if muster.is_settled or c.id in picks.fighters]
        rest = [c for c in leading if c.id not in picked and _takes_a_place(c)]
        pool = [each.id for each in rest if not (picks.spares and each.may_be_spared)]
        drawn = chance.sample(pool, min(len(pool), muster.drawn + muster.reserve))
        for key in (*picked, *drawn):
            sets = sets_of(self.cards[key]) or [""]
            name = chance.choice(sets) if key in drawn else picks.sets.get(key, sets[0])
            in_reserve = key in drawn[muster.drawn :]
            yield self._model(key, name, was_drawn=key in drawn, in_reserve=in_reserve)
            for pet in (each for each in fit.values() if each.follows == key):
                if not pet.only_with or name in pet.only_with:
                    yield self._model(pet.id, "", in_reserve=in_reserve)

    def _model(
        self, key: str, set_name: str, *, was_drawn: bool = False, in_reserve: bool = False
    ) -> Model:
        assert self.game.live
        card = in_set(self.cards[key], set_name)
        model = self.game.live.model(self.crew.fighters[key], card, self.crew, self.book)
        arrives: Sequence[Tracker] = [Tracker(ARRIVED, "Arrived")] * in_reserve
        trackers = (*arrives, *model.trackers)
        return replace(
            model, set=set_name, was_drawn=was_drawn, in_reserve=in_reserve, trackers=trackers
        )


def _takes_a_place(candidate: Candidate) -> bool:
    return not (candidate.is_free or candidate.follows)
