"""A game as it is played: what is tracked, and what it comes to."""

from rules.engine.cards import Card
from rules.engine.crew import Crew, Fighter
from rules.engine.facts import BattleFacts
from rules.engine.live import (
    FLED,
    Candidate,
    Filing,
    Force,
    Live,
    Model,
    Muster,
    State,
    Tracker,
    model_of,
    wounds,
)
from rules.fallout_factions import leg_up, sheet
from rules.fallout_factions.absence import sits_out
from rules.fallout_factions.book import Book
from rules.fallout_factions.game_record import RECORD, Ended
from rules.fallout_factions.terms import ABSENT, SITTING_OUT

MOST_TOKENS = 20


def muster(facts: BattleFacts, book: Book) -> Muster:
    """Who sits out is said in getting ready, since the Leg-Up follows from it."""

    def barred(model: Fighter) -> str:
        is_benched = sits_out(model, facts.number)
        return ABSENT if sheet.is_absent(model) else SITTING_OUT if is_benched else ""

    candidates = [Candidate(model.id, barred(model)) for model in facts.own.crew.roster]
    return Muster(
        candidates, "Everyone plays who was not sat out in getting ready.", is_settled=True
    )


def model(fighter: Fighter, card: Card, crew: Crew, book: Book) -> Model:
    tokens = (Tracker(name.lower(), name, "level", MOST_TOKENS) for name in ("Harm", "Fatigue"))
    used, fled = Tracker("activated", "Used", "turn"), Tracker(FLED, "Fled")
    return model_of(fighter, card, [used, wounds(card, "Health", "Health"), *tokens, fled])


def trackers(facts: BattleFacts, book: Book) -> list[Tracker]:
    crew, game = facts.own.crew, facts.number
    fielded = (leg_up.line_up(side.crew, game) for side in (facts.own, facts.enemies[0]))
    due = leg_up.between(next(fielded), next(fielded), book)
    ploys = leg_up.ploy_tokens(crew, due, book) if crew.fighters else 0
    return [
        Tracker("ploys", "Ploy Tokens", "level", MOST_TOKENS, ploys),
        Tracker("caps", "Caps found", "level", 999),
        Tracker("parts", "Parts found", "level", 99),
        Tracker("retreated", "Retreated"),
    ]


def filing(crew: Force, state: State) -> Filing:
    """The grid is still shown, for the scenario's outcomes and the Quest's Goals."""
    rows = {
        each.id: {"ended": Ended.INCAPACITATED if each.id in state.takedowns else Ended.PLAYED}
        for each in crew.models
    }
    found = {key: state.value(crew, key) for key in ("caps", "parts")}
    retreated = {"retreated": bool(state.value(crew, "retreated"))}
    return Filing({**rows, "crew": retreated, "gains": found})


LIVE: Live[Book] = Live(
    out="Incapacitated",
    muster=muster,
    model=model,
    stand_ins={f"Model {n}": () for n in range(1, 13)},
    trackers=trackers,
    filing=filing,
    grid=RECORD,
    fell={"ended": Ended.INCAPACITATED},
)
