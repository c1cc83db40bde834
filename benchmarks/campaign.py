"""The campaign that is measured: gangs of 12 fighters with 3 items each, made by the services."""

from random import Random

from campaigns.models import Battle, Sequence
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from rosters.models import Crew
from tests.club import FOUNDING_DICE, Club

PROFILES = ["Gang Queen", "Gang Matriarch", *["Gang Sister"] * 7, *["Little Sister"] * 3]
KIT = ["House Escher|Lasgun", "House Escher|Laspistol", "House Escher|Stub gun"]
ROUNDS_BY_CYCLE = (4, 3, 3)


class BigClub(Club):
    def __init__(self, gangs: int) -> None:
        super().__init__(*(f"Gang {n + 1}" for n in range(gangs)), numbers={"budget": 1500})
        self.chance = Random(1)

    def found(self, name: str) -> Crew:
        actor = self.join()
        sequence = crews.found(actor, crews.Founding(name, "House Escher", actor.user))
        recruits = [
            {"deal": "recruit", "values": {"profile": f"Escher {profile}", "name": f"Fighter {n}"}}
            for n, profile in enumerate(PROFILES, start=1)
        ]
        models = self.answer(sequence, "founding", {"add": recruits}).crew.roster
        orders = [{"deal": "buy", "values": {"holder": m.id, "item": KIT}} for m in models]
        self.play(sequence, FOUNDING_DICE, founding={"add": orders, "done": True})
        return self.campaign.crews.get(name=name)

    def play_a_round(self) -> list[Battle]:
        gangs = self.chance.sample(self.gangs, len(self.gangs))
        pairs = zip(gangs[::2], gangs[1::2], strict=True)
        return [self.fight(*pair, approved=False) for pair in pairs]

    def play_the_season(self) -> list[Battle]:
        """Ten rounds over three cycles. Returns the last cycle's reports, still to be approved."""
        waiting: list[Battle] = []
        for rounds in ROUNDS_BY_CYCLE:
            for battle in waiting:
                battles.approve(self.arbitrator, battle)
            if waiting:
                self.skip_cycle()
            waiting = [battle for _ in range(rounds) for battle in self.play_a_round()]
        return waiting

    def go_shopping(self, gang: Crew, lines: int) -> Sequence:
        """End the cycle, and bring one gang to a basket that already has so many lines."""
        self.end_cycle()
        self.adjust(gang, "crew_counter", counter="credits", by=900)
        self.play(self.turn(gang))
        self.run_jobs()
        sequence = self.turn(gang)
        self.fill(sequence)
        order = {"deal": "buy", "values": {"holder": "stash", "item": KIT[-1:]}}
        self.answer(sequence, "trade", {"add": [order] * lines, "done": False}, reason="More")
        return sequence
