"""A battle as it is played: what is tracked, the Bottle check, and what it comes to."""

from collections.abc import Iterator
from math import ceil

from rules.engine.armoury import bare
from rules.engine.cards import Card
from rules.engine.crew import Crew, Fighter
from rules.engine.facts import BattleFacts
from rules.engine.fields import Values
from rules.engine.live import (
    ACTIVATED,
    CHECKED,
    DOWN,
    FLED,
    Due,
    Filing,
    Force,
    Live,
    Model,
    State,
    Tracker,
    model_of,
    wounds,
)
from rules.engine.play import Roll
from rules.necromunda import mustering
from rules.necromunda.battle_record import GANG_ROW, MOST_DEEDS, RECORD, Ended, counts_vehicles
from rules.necromunda.book import Book
from rules.necromunda.injuries import lasting_roll
from rules.necromunda.terms import (
    BEAST,
    CHAMPION,
    ELITE,
    GANGER,
    LEADER,
    LONER,
    PET,
    SKILL,
    SPYRER,
    VEHICLE,
)
from rules.necromunda.wrap_up import NOBODY

CONDITIONS = (
    *("Suppressed", "Engaged", "Webbed", "Blind", "Insanity"),
    *("Rad Poisoned", "Intoxicated", "Frenzy", "Hatred", "Panicked"),
)
RUNS_OUT = {"Ammo", "Limited", "Rapid Fire", "Scarce", "Single Shot"}
ONCE_A_BATTLE = ("Bio-booster", "Stimm-slug stash", "Refractor field", "Needle Spines")
IRON_WILL, COUNTS_VEHICLES = "Iron Will", "counts Vehicles"
QUIT_AT = 3  # A gang may quit when one in so many has gone.


def model(fighter: Fighter, card: Card, gang: Crew, book: Book) -> Model:
    tags = [IRON_WILL] * bool(fighter.marked(SKILL, IRON_WILL))
    tags += [COUNTS_VEHICLES] * counts_vehicles(fighter, gang, book)
    return model_of(fighter, card, _tracked(fighter, card, gang, book), *tags)


def _tracked(fighter: Fighter, card: Card, gang: Crew, book: Book) -> Iterator[Tracker]:
    yield ACTIVATED
    if fighter.is_a(SPYRER):
        yield Tracker("activated-again", "Activated again", "turn")
    yield wounds(card, "W", "Wounds")
    if not fighter.is_a(VEHICLE):
        yield Tracker("assists", "Assist", "deed", MOST_DEEDS)
    if not fighter.is_a(VEHICLE, PET):
        yield Tracker("objective", "Objective", "deed")
    if book.list_of(gang).charge_xp:
        yield Tracker("charges", "Charge kill", "deed", MOST_DEEDS)
    yield Tracker("other_xp", "+1 XP", "deed", MOST_DEEDS)
    yield Tracker(DOWN, "Seriously Damaged" if fighter.is_a(VEHICLE) else "Seriously Injured")
    yield from (Tracker(name, name) for name in CONDITIONS)
    yield Tracker(FLED, "Fled")
    for number, weapon in enumerate(card.weapons):
        traits = {line.name: set(map(bare, line.traits)) for line in weapon.profiles}
        for name in (name for name, own in traits.items() if own & RUNS_OUT):
            label = f"{weapon.name} ({name})" if name else weapon.name
            yield Tracker(f"empty:{number}:{name}", f"{label} empty")
        if any(own & {"Ammo", "Rapid Fire"} for own in traits.values()):
            yield Tracker(f"jammed:{number}", f"{weapon.name} jammed")
        if any("Lance-bomb" in own for own in traits.values()):
            yield Tracker(f"spent:{number}", f"{weapon.name} spent")
    carried = {name for panel in card.panels for name, _ in panel.entries}
    yield from (
        Tracker(f"used:{name}", f"{name} used") for name in ONCE_A_BATTLE if name in carried
    )


def trackers(facts: BattleFacts, book: Book) -> list[Tracker]:
    staked = book.territory(facts.stake.holding.name) if facts.stake else None
    return [
        Tracker("vp", "VP", "level", most=99),
        Tracker("priority", "Priority", "turn"),
        Tracker("side_jobs", "Side Job", "deed", staked.side_jobs if staked else 1),
    ]


def due(gang: Force, state: State) -> Iterator[Due]:
    members = [each for each in gang.models if not each.is_a(PET)]
    lost_in = [state.takedowns[each.id].round for each in members if each.id in state.takedowns]
    there, latest = state.on_the_table(gang), max(lost_in, default=0)
    if there and latest > state.value(gang, CHECKED):
        yield Due(f"Bottle check in the End phase of round {latest}. {_bottle(there)}", latest)
    started = sum(not each.in_reserve for each in members)
    if there and started and sum(map(state.is_gone, members)) >= ceil(started / QUIT_AT):
        yield Due("A third of the starting crew has gone, so they may withdraw, and lose.")


def _bottle(there: list[Model]) -> str:
    known = [each for each in there if "Ld" in each.figures]
    steady = [each for each in known if not each.is_a(BEAST, LONER)] or known
    best = max(steady, key=lambda each: each.figures["Ld"], default=None)
    needed = f"{best.figures['Ld']} or under ({best.name}’s Ld)" if best else "the best Ld or under"
    helped = ", with 1 off for Iron Will" * any(each.is_a(IRON_WILL) for each in there)
    return f"2D6, {needed}{helped}. On a fail one model flees, or two on a 12."


def injury(fighter: Fighter, book: Book) -> Roll | None:
    return None if book.role(fighter).injury == "none" else lasting_roll(fighter, book)


def filing(gang: Force, state: State) -> Filing:
    sheet = {each.id: _row(each, state) for each in gang.models if state.took_part(each)}
    sheet[GANG_ROW] = state.deeds(gang)
    answers: Values = {RECORD: sheet}
    own = (b for b in (*state.downings, *state.takedowns.values()) if b.target in sheet)
    for blow in own:
        if state.is_hostile(blow):
            answers[f"enemy:{blow.target}"] = state.force_of[blow.by].id
        if blow is state.takedowns.get(blow.target):
            answers[f"attacker:{blow.target}"] = blow.by if state.is_hostile(blow) else NOBODY
    return Filing(sheet, answers)


def _row(fighter: Model, state: State) -> Values:
    victims, row = state.victims_of(fighter), dict[str, object](state.deeds(fighter))
    # One victim pays once in an activation, so one who is finished in that round pays for that.
    finished = set(state.takedowns.values())
    downings = {b for b in state.downings if b.by == fighter.id and state.is_hostile(b)} - finished
    elites = sum(victim.is_a(*ELITE) for victim in victims)
    is_out, is_down = fighter.id in state.takedowns, state.value(fighter, DOWN)
    row |= {
        "ended": Ended.OUT if is_out else Ended.SERIOUS if is_down else Ended.STANDING,
        "injured": len(downings),
        "takedowns": len(victims) - elites,
        "elite_takedowns": elites,
    }
    if "objective" in row:
        row["objective"] = bool(row["objective"])
    if fighter.is_a(COUNTS_VEHICLES):
        row["vehicles"] = sum(victim.is_a(VEHICLE) for victim in victims)
    return row


LIVE: Live[Book] = Live(
    out="Out of Action",
    down="Seriously Injured",
    tactics="Gang Tactics",
    spared="Hangers-on",
    briefing=mustering.briefing,
    muster=mustering.muster,
    model=model,
    stand_ins={
        LEADER: (LEADER,),
        **{f"{CHAMPION} {n}": (CHAMPION,) for n in range(1, 4)},
        **{f"{GANGER} {n}": (GANGER,) for n in range(1, 11)},
        VEHICLE: (VEHICLE,),
    },
    trackers=trackers,
    due=due,
    injury=injury,
    filing=filing,
    grid=RECORD,
    fell={"ended": Ended.OUT},
    felled=("takedowns", "elite_takedowns"),
)
