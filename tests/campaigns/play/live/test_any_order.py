"""However a battle's events arrive, it comes to the same as typing it in."""

from collections import Counter, defaultdict
from random import Random
from uuid import uuid4

import pytest

from campaigns.play.battles import services as battles
from campaigns.play.battles.selectors import review
from campaigns.play.live import recording
from rules.site.live_events import EVENTS
from rules.site.live_log import Log
from tests.api.routes.world import undone
from tests.club import LINE_UP
from tests.live import Live

ELITE = ("Queen", "Matriarch")
# Nothing that takes a further roll.
INJURIES = [(2, 1), (3, 4), (4, 1), (5, 2)]


class Story:
    """A made-up battle: the taps that tell it, and the grids that somebody would type."""

    def __init__(self, live, chance):
        self.live, self.chance, self.events, self.round = live, chance, [], 1
        self.rows, self.rolls = defaultdict(Counter), {}
        self.ended, up = {}, [f"{crew.name} {name}" for crew in live.crews for name in LINE_UP]
        for _ in range(chance.randint(3, 12)):
            by = chance.choice([name for name in up if name not in self.ended] or up)
            targets = [n for n in up if n[0] != by[0] and self.ended.get(n) != "out"]
            act = chance.choice([self.fell, self.downed, self.assisted, self.mistook])
            if targets:
                act(by, chance.choice(targets))
            self.tap("round", value=self.round + 1)
            self.round += 1

    def tap(self, kind, **said):
        """On one phone, or on both. Gives the ids."""
        named = {key: self.live.id_of(said[key]) for key in ("by", "target") if key in said}
        ids = tuple(str(uuid4()) for _ in range(self.chance.choice([1, 2])))
        for key in ids:
            when = {"round": self.round, "clock": len(self.events)}
            self.events.append({"id": key, "kind": kind, **when, **said, **named})
        return ids

    def fell(self, by, target):
        self.tap("takedown", by=by, target=target)
        self.rolls[target] = self.chance.choice(INJURIES)
        self.tap("roll", target=target, faces=self.rolls[target])
        self.rows[by]["elite_takedowns" if target.endswith(ELITE) else "takedowns"] += 1
        self.ended[target] = "out"

    def downed(self, by, target):
        self.tap("down", by=by, target=target, value=self.round)
        self.rows[by]["injured"] += 1
        self.ended[target] = "serious"
        if self.chance.random() < 0.5:
            self.tap("mark", target=target, key="down", value=0)
            del self.ended[target]

    def assisted(self, by, _):
        self.rows[by]["assists"] += 1
        self.tap("deed", target=by, key="assists", value=self.rows[by]["assists"])

    def mistook(self, by, target):
        self.tap("undo", undoes=self.tap("takedown", by=by, target=target))

    def jumbled(self):
        events = self.events + self.chance.choices(self.events, k=5)
        return self.chance.sample(events, len(events))

    def record_of(self, gang):
        names = {name: f"{gang.name} {name}" for name in LINE_UP}
        return {
            name: {**self.rows[key], "ended": self.ended.get(key, "standing")}
            for name, key in names.items()
        }

    def dice_of(self, gang, *, with_injuries):
        """Whoever is still down pulls through."""
        names = [f"{gang.name} {name}" for name in LINE_UP]
        rolled = [10 * self.rolls[n][0] + self.rolls[n][1] for n in names if n in self.rolls]
        return [6 for n in names if self.ended.get(n) == "serious"] + rolled * with_injuries


def rosters(club, battle):
    battle.refresh_from_db()
    assert not [line for line in review(battle).unusual if "live log" in line]
    battles.approve(club.arbitrator, battle)
    return [
        (club.totals(gang), [(club.xp(gang, n), club.marks(gang, n)) for n in LINE_UP])
        for gang in club.gangs
    ]


def test_any_order_and_any_repeats_give_one_tally(club):
    live, chance = Live(club, *club.gangs), Random(21)
    forces = live.log.forces
    for _ in range(100):
        story = Story(live, chance)
        in_order, jumbled = (
            Log(forces, EVENTS.validate_python(events))
            for events in (story.events, story.jumbled())
        )
        assert (jumbled.state, jumbled.cells) == (in_order.state, in_order.cells)
        assert len(in_order.state.takedowns) == len(story.rolls)


@pytest.mark.parametrize("seed", range(6))
def test_it_comes_to_the_same_rosters_as_typing_it_in(club, seed):
    vipers, chance = club.gangs[0], Random(seed)
    with undone():
        live = Live(club, *club.gangs)
        story = Story(live, chance)
        queue = story.jumbled()
        while queue:
            sent = [queue.pop() for _ in range(min(len(queue), chance.randint(1, 8)))]
            _, refused = recording.record(club.actor_for(chance.choice(club.gangs)), live.row, sent)
            assert not refused
        battle = live.finish(vipers)
        for gang in club.gangs:
            live.write_up(battle, gang, story.dice_of(gang, with_injuries=False))
        tracked = rosters(club, battle)

    battle = club.report(*club.gangs, winner=vipers)
    for gang in club.gangs:
        club.write_up(battle, gang, story.dice_of(gang, with_injuries=True), story.record_of(gang))

    assert tracked == rosters(club, battle)
