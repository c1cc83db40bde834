"""The correction that has everything: a wrong winner, weeks ago."""

from functools import partial

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.undoing import undo, undoable
from campaigns.play.battles import services as battles
from rules.site.consequences import Way
from tests.building import built_once
from tests.club import Club

AS_IF = Ruling("Misreported", {}, usual=Way.UNDO)
KEEPING = Ruling("Misreported", {}, usual=Way.KEEP)


class WeekTwo(Club):
    """The Vipers were said to beat the Harpies for the Old Ruins, which pay 20 credits a cycle.

    They were paid for them twice, bought a 70-credit Flamer, lost the Ruins to the Rats, and have
    no credits left. They rolled 3 and 1 for the win, and the Harpies 2 for the defeat.
    """

    @built_once
    def __init__(self):
        super().__init__("Vipers", "Harpies", "Rats", numbers={"pool_per_gang": 0})
        self.vipers, self.harpies, self.rats = self.gangs
        self.ruins = self.unclaimed("Old Ruins")
        self.battle = self.report(self.vipers, self.harpies, winner=self.vipers, stake=self.ruins)
        self.write_up(self.battle, self.vipers, [4])
        self.write_up(self.battle, self.harpies, [2])
        battles.approve(self.arbitrator, self.battle)
        self.skip_cycle()
        self.spend(self.vipers, self.credits(self.vipers))
        self.end_cycle_buying(self.vipers, "Flamer")
        self.later = self.fight(self.rats, self.vipers, self.ruins)
        self.spend(self.vipers, self.credits(self.vipers))

    def holder(self):
        self.ruins.refresh_from_db()
        return self.ruins.holder

    def stash(self):
        return [item.name for item in self.roster(self.vipers).stash]


def settled(correct, way_for):
    """Preview until every consequence has the way that `way_for` gives it, and then go ahead."""
    choices = {}
    while True:
        effects = correct(Ruling("Wrong winner", choices, is_preview=True))
        if not (new := {c.key: way_for(c) for c in effects.consequences if c.key not in choices}):
            return correct(Ruling("Wrong winner", choices, effects.digest))
        choices |= new


def always(way):
    return lambda consequence: way if way in consequence.ways else consequence.way


def undoing(club, gang, *words):
    """The service, set to undo the latest deeds whose labels hold any of these words."""
    for entry in gang.entries.order_by("-pk"):
        if keys := [deed.key for deed in undoable(entry) if any(w in deed.label for w in words)]:
            return partial(undo, club.arbitrator, entry, keys)
    raise AssertionError(words)
