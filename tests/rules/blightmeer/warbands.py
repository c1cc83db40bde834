"""Warbands and rounds to test with. Everything's id is its name."""

from dataclasses import replace

from rules.blightmeer.gear import new_item
from rules.engine.changes import in_order
from rules.engine.crew import Crew, Fighter, Mark
from rules.engine.facts import (
    BattleFacts,
    Peer,
    Readiness,
    Result,
    RoundFacts,
    RoundKind,
    SideFacts,
)

STATS = {"Mov": 5, "Atk": 1, "Wnd": 1, "Prc": 0, "Inj": 0}
STATS |= dict.fromkeys(("Mel", "Rgd", "Def", "Agi", "Mrl"), 12)
BLIGHTED, DEATHTOUCHED = "Blighted", "Deathtouched"
HELD, RECOVERING = "Held in the Pits", "Misses the next game"
US = "Watch"


def henchman(name="Pike", *conditions, kind="Henchman", tags=(), skills=(), missed=0, **stats):
    marks = [Mark(id=c, kind="condition", name=c, details={"game": 1}) for c in conditions]
    marks += [Mark(id=skill, kind="skill", name=skill) for skill in skills]
    return Fighter(
        id=name,
        name=name,
        position=0,
        profile=kind,
        kind=kind,
        tags=tags,
        cost=30,
        stats=STATS | stats,
        marks=in_order(marks),
        counters={"games_held": missed} if missed else {},
    )


def hero(name="Brenna", *conditions, **more):
    return henchman(name, *conditions, kind="Hero", **more)


def leader(*conditions, **more):
    return hero("Aldric", *conditions, tags=("Leader",), **more)


def item(name, holder=None, category="Melee weapon", value=15):
    return replace(new_item(name, name, category, value), holder=holder)


def discount(agent, cost=50):
    return Mark(id=agent, kind="half_price", name=agent, details={"cost": cost})


def hired(agent, round_number=6, special=True):
    game = 1 if round_number == 6 else 0
    details = {"round": round_number, "game": game, "special": special, "agent": True, "cost": 50}
    return Mark(id=f"hired {agent}", kind="hire", name=agent, details=details)


def a_warband(*units, name=US, faction="Law", kind="Paladins", gear=(), marks=(), **counters):
    units = units or (leader(),)
    return Crew(
        id=name,
        name=name,
        faction=faction,
        status="active",
        fighters={unit.id: replace(unit, position=n) for n, unit in enumerate(units)},
        items={each.id: each for each in gear},
        marks=in_order([Mark(id="type", kind="warband_type", name=kind), *marks]),
        counters={key: n for key, n in ({"hero_slots": 3} | counters).items() if n},
    )


def peer(name, faction="Law", wins=0, *marks, readiness="set_up", facing="Elsewhere"):
    return Peer(name, name, faction, wins, marks, Readiness(readiness), (facing,))


def us(wins=0, faction="Law"):
    return peer(US, faction, wins)


def foe(wins=0, readiness="ready", name="Choir", faction="Chaos"):
    return peer(name, faction, wins, readiness=readiness)


def a_game(crew, kind="ordinary", peers=None, against=("Choir",), result="undecided", **more):
    """`peers` are in draft order. The game is the ninth, in round 6; peers play game 1 in it."""
    peers = peers or (us(faction=crew.faction), *(foe(name=name) for name in against))
    enemies = tuple(SideFacts(a_warband(name=name), Result.UNDECIDED) for name in against)
    unplayed = frozenset([1] if any(p.readiness == "ready" and p.marks for p in peers) else [])
    now = RoundFacts(more.get("round_number", 6), RoundKind(kind), tuple(peers), unplayed=unplayed)
    own = SideFacts(crew, Result(result))
    return BattleFacts(more.get("number", 9), "", own, enemies, round=now)
