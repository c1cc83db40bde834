"""A game as it is played: what is tracked, the rout check, and what it comes to."""

from collections.abc import Iterator

from rules.blightmeer import support
from rules.blightmeer.book import Book
from rules.blightmeer.briefing import rout_threshold
from rules.blightmeer.game_record import (
    MOST_TREASURES,
    RECORD,
    Ended,
    can_catch_blight,
    why_away,
)
from rules.blightmeer.terms import HENCHMAN, HERO, LEADER, TREASURES
from rules.engine.cards import Card
from rules.engine.crew import Crew, Fighter
from rules.engine.facts import BattleFacts
from rules.engine.fields import Values
from rules.engine.live import (
    ACTIVATED,
    CHECKED,
    Candidate,
    Due,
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

HIRED, ROUT = "Faction Unit", "rout"
HIGHEST_THRESHOLD = 40


def muster(facts: BattleFacts, book: Book) -> Muster:
    units = facts.own.crew.roster
    candidates = [Candidate(unit.id, why_away(unit, facts)) for unit in units]
    return Muster(candidates, "Untick any who sit out. Hired Faction Units come too.")


def model(unit: Fighter, card: Card, crew: Crew, book: Book) -> Model:
    tracked = [ACTIVATED, wounds(card, "Wnd", "Wounds")]
    tracked += [Tracker("promoted", "Drew a promotion", "deed")] * (not unit.is_a(HERO))
    tracked += [Tracker("infected", "Caught the Blight", "deed")] * can_catch_blight(unit)
    return model_of(unit, card, tracked)


def guests(facts: BattleFacts) -> list[Model]:
    """Their stat lines are in the rulebook alone."""
    hires = support.hires(facts.own.crew, facts.number)
    names = [mark.name for mark in hires]
    return [
        Model(
            mark.id,
            f"{mark.name} {names[:n].count(mark.name)}"
            if names.count(mark.name) > 1
            else mark.name,
            HIRED,
            (HIRED, HERO if mark.details["agent"] else HENCHMAN),
            trackers=(ACTIVATED, Tracker("wounds", "Wounds taken", "level", most=9)),
        )
        for n, mark in enumerate(hires, start=1)
    ]


def trackers(facts: BattleFacts, book: Book) -> list[Tracker]:
    """A scenario may move the threshold as it goes."""
    return [
        Tracker(TREASURES, "Treasures", "level", MOST_TREASURES),
        Tracker(
            ROUT, "Rout threshold", "level", HIGHEST_THRESHOLD, rout_threshold(facts, book).value
        ),
        Tracker("drew_cards", "Promotions drawn at the table"),
    ]


def due(warband: Force, state: State) -> Iterator[Due]:
    """With several enemies, it is the one with most Treasures who counts."""
    lost = sum(unit.id in state.takedowns for unit in warband.models)
    held = max(state.value(enemy, TREASURES) for enemy in state.enemies_of(warband))
    threshold, there = state.value(warband, ROUT), state.on_the_table(warband)
    if there and lost + held >= threshold and state.value(warband, CHECKED) < state.round:
        heroes = [unit for unit in there if unit.is_a(HERO) and "Mrl" in unit.figures]
        best = min(heroes, key=lambda unit: unit.figures["Mrl"], default=None)
        whose = f"{best.name}’s Morale of {best.figures['Mrl']}" if best else "the best Morale left"
        why = f"{lost} lost and {held} Treasures against them reach {threshold}"
        yield Due(f"Rout check in Upkeep: {why}. Test {whose}; a fail loses the game.", state.round)


def filing(warband: Force, state: State) -> Filing:
    sheet = {unit.id: _row(unit, state) for unit in warband.models if not unit.is_a(HIRED)}
    hires = (unit for unit in warband.models if unit.is_a(HIRED))
    sheet["warband"] = {
        TREASURES: state.value(warband, TREASURES),
        "hires_fallen": sum(unit.id in state.takedowns for unit in hires),
        "drew_cards": bool(state.value(warband, "drew_cards")),
    }
    return Filing(sheet, {RECORD: sheet})


def _row(unit: Model, state: State) -> Values:
    victims = state.victims_of(unit)
    row: Values = {key: bool(done) for key, done in state.deeds(unit).items()}
    row["ended"] = Ended.INCAPACITATED if unit.id in state.takedowns else Ended.PLAYED
    if unit.is_a(HERO):
        return row | {"kills": len(victims)}
    leaders = sum(victim.is_a(LEADER) for victim in victims)
    heroes = sum(victim.is_a(HERO, LEADER) for victim in victims)
    return row | {
        "kills": len(victims) - heroes,
        "hero_kills": heroes - leaders,
        "leader_kills": leaders,
    }


LIVE: Live[Book] = Live(
    out="Incapacitated",
    muster=muster,
    model=model,
    guests=guests,
    stand_ins={
        LEADER: (LEADER, HERO),
        **{f"{HERO} {n}": (HERO,) for n in range(1, 6)},
        **{f"{HENCHMAN} {n}": (HENCHMAN,) for n in range(1, 13)},
    },
    trackers=trackers,
    due=due,
    filing=filing,
    grid=RECORD,
    fell={"ended": Ended.INCAPACITATED},
    felled=("kills", "hero_kills", "leader_kills"),
)
