"""Gangs to test with. Whatever is built here has its name for an id."""

from dataclasses import dataclass, replace

from rules.engine.changes import in_order
from rules.engine.crew import Crew, CrewStatus, Fighter, Holding, Item, Mark

STATS = {
    **{"M": 5, "WS": 4, "BS": 4, "S": 3, "T": 3, "W": 1, "I": 4, "A": 1, "Sv": 6},
    **{"Ld": 6, "Cl": 6, "Wil": 6, "Int": 6},
}


@dataclass(frozen=True)
class Recruit:
    model: Fighter
    gear: tuple[Item, ...]


def mark(kind, name, **more):
    return Mark(**{"id": name, "kind": kind, "name": name} | more)


def injury(name, **steps):
    return mark("injury", name, steps=steps)


def skill(name):
    return mark("skill", name)


def held_for(price):
    return mark("condition", "Held for ransom", details={"price": price, "captor": "Rivals"})


IN_RECOVERY = mark("condition", "In Recovery", passes=True)
CRITICAL_INJURY = mark("condition", "Critical Injury")
CRITICAL_DAMAGE = mark("condition", "Critical Damage")


def item(name, value=10, slots=0, **more):
    return Item(id=name, name=name, value=value, slots=slots, **more)


def weapon(name, value=10, slots=1, **more):
    return item(name, value, slots, **more)


def model(name, *marks, tags=(), kind="Fighter", xp=13, cost=50, gear=(), profile="", **stats):
    fighter = Fighter(
        id=name,
        name=name,
        position=0,
        profile=profile or " ".join(tags) or kind,
        kind=kind,
        tags=tuple(tags),
        cost=cost,
        stats=STATS | stats,
        marks=in_order(marks),
        counters={"xp": xp, "ranked_to": xp} if xp else {},
        details={"primary": ["Agility"], "secondary": ["Combat"]},
    )
    return Recruit(fighter, tuple(replace(thing, holder=name) for thing in gear))


def _maker(subtype, starting_xp):
    def make(name, *marks, also=(), xp=starting_xp, **more):
        return model(name, *marks, tags=(subtype, *also), xp=xp, **more)

    return make


leader = _maker("Leader", 61)
champion = _maker("Champion", 37)
brute = _maker("Brute", 25)
ganger = _maker("Ganger", 13)
hanger_on = _maker("Hanger-on", 13)
prospect = _maker("Prospect", 1)


def vehicle(name, *marks, **more):
    return model(name, *marks, kind="Vehicle", **more)


def gangers(count):
    return [ganger(f"Ganger {n}") for n in range(1, count + 1)]


def a_gang(
    *recruits,
    name="Venom",
    faction="House Moth",
    stash=(),
    territories=(),
    marks=(),
    led=True,
    reputation=1,
    **counters,
):
    """A founded gang. One that is given no Leader has one called Queen, unless not `led`."""
    if led and not any(recruit.model.is_a("Leader") for recruit in recruits):
        recruits = (leader("Queen"), *recruits)
    gear = [*stash, *(thing for recruit in recruits for thing in recruit.gear)]
    ground = [
        Holding(id=f"{kind} {n}", name=kind, fixed=kind == "Settlement")
        for n, kind in enumerate(territories, start=1)
    ]
    return Crew(
        id=name,
        name=name,
        faction=faction,
        status=CrewStatus.ACTIVE,
        marks=in_order(marks),
        counters={key: n for key, n in (counters | {"reputation": reputation}).items() if n},
        fighters={r.model.id: replace(r.model, position=n) for n, r in enumerate(recruits, 1)},
        items={thing.id: thing for thing in gear},
        holdings={held.id: held for held in ground},
    )


def with_xp(gang, **totals):
    """The gang once some of its models have fought their way to these totals."""
    grown = {
        name: replace(gang.fighters[name], counters=gang.fighters[name].counters | {"xp": xp})
        for name, xp in totals.items()
    }
    return replace(gang, fighters=gang.fighters | grown)


RIVALS = a_gang(leader("Brick"), ganger("Slab"), *gangers(6), name="Rivals", faction="House Anvil")
THIRD_GANG = a_gang(leader("Wire"), name="Circuit", faction="House Coil")
