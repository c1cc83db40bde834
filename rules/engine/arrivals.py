"""A crew's way into a campaign: its imported roster, if it has one, and its entry."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from rules.engine.baskets import Basket
from rules.engine.changes import Add, AddMark, edit, in_order
from rules.engine.counters import Counter
from rules.engine.crew import Crew, CrewStatus, Fighter, Mark
from rules.engine.facts import Arrival, FoundingFacts
from rules.engine.play import Play
from rules.engine.rulebook import Rulebook

ARRIVAL = TypeAdapter(Arrival)
FROM_THE_FILE = "Your file’s roster is in. Add to it if you wish, or skip this step."
NOTHING_MORE = {"founding": Basket(orders=[], added=0, done=True)}
REASON = "Imported"


def value_of(fighter: Fighter, crew: Crew) -> int:
    gear = sum(item.value for item in crew.gear(fighter.id))
    return fighter.cost + gear + sum(mark.value for mark in fighter.marks)


def worth(crew: Crew) -> int:
    """What the living and the stash would cost to buy."""
    living = sum(max(0, value_of(fighter, crew)) for fighter in crew.roster)
    return living + sum(item.value for item in crew.stash)


def funds_of(arrival: Arrival, budget: int) -> int:
    return max(0, budget - worth(arrival.crew)) if arrival.funds is None else arrival.funds


def needs_approval(arrival: Arrival, budget: int, purse: Counter | None) -> str:
    """Why only the arbitrator can let a crew in, if so. It is one rule, to be waived once."""
    reasons = list(arrival.objections)
    total = worth(arrival.crew) + funds_of(arrival, budget)
    if purse and total > budget:
        reasons.insert(0, f"it is worth {total} {purse.label}, and the budget is {budget}")
    if reasons[3:]:
        reasons[3:] = ["and more"]
    return f"This import needs the arbitrator’s approval: {'; '.join(reasons)}" if reasons else ""


def arrival_of(play: Play[Rulebook, object]) -> Arrival | None:
    return play.facts.arrival if isinstance(play.facts, FoundingFacts) else None


def in_workshop(play: Play[Rulebook, object]) -> bool:
    return isinstance(play.facts, FoundingFacts) and play.facts.in_workshop


def admit(play: Play[Rulebook, object], purse: str = "") -> str:
    """Put an imported roster on the crew, paid for from its budget. Returns any rule against it."""
    arrival = arrival_of(play)
    if arrival is None:
        return ""
    new, budget = _renamed(play, arrival.crew), play.crew.count(purse)
    for fighter in new.everyone:
        with play.deed(f"{fighter.name} was imported"):
            play.change(Add(fighter, REASON), *(Add(item) for item in new.gear(fighter.id)))
    play.change(*(Add(item, REASON) for item in new.stash))
    play.change(*(Add(holding, REASON) for holding in new.held))
    play.change(*(AddMark(play.crew.id, mark, REASON) for mark in new.marks))
    for counter, amount in new.counters.items():
        play.adjust(counter, amount, REASON)
    if purse:
        play.adjust(purse, funds_of(arrival, budget) - budget, "The imported roster")
    return "" if in_workshop(play) else needs_approval(arrival, budget, play.counters.get(purse))


def enter_campaign(play: Play[Rulebook, object], origin: str = "") -> None:
    """The last act of every founding, imported or not."""
    play.change(edit(play.crew, "status", CrewStatus.ACTIVE, "Founded"))
    who = f"{play.crew.name} ({origin})" if origin else play.crew.name
    play.headline(f"{who} entered the campaign.")


def _renamed(play: Play[Rulebook, Any], old: Crew) -> Crew:
    """The same crew under ids of this founding's own, so that one file can be imported twice."""
    ids = {key: play.new_id(REASON, key) for key in (*old.fighters, *old.items, *old.holdings)}

    def follow(details: Mapping[str, Any]) -> dict[str, Any]:
        return {k: ids.get(v, v) if isinstance(v, str) else v for k, v in details.items()}

    def marks(owner: str, held: tuple[Mark, ...]) -> tuple[Mark, ...]:
        return in_order(
            replace(mark, id=play.new_id(REASON, owner, n), details=follow(mark.details))
            for n, mark in enumerate(held)
        )

    fighters = [
        replace(f, id=ids[f.id], position=n, marks=marks(f.id, f.marks), details=follow(f.details))
        for n, f in enumerate(old.everyone, start=1)
    ]
    items = [
        replace(i, id=ids[i.id], holder=ids.get(i.holder or ""), marks=marks(i.id, i.marks))
        for i in old.items.values()
    ]
    return replace(
        old,
        marks=marks("crew", old.marks),
        fighters={fighter.id: fighter for fighter in fighters},
        items={item.id: item for item in items},
        holdings={ids[key]: replace(held, id=ids[key]) for key, held in old.holdings.items()},
    )
