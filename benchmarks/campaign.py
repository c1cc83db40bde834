"""The campaigns that are measured, all made by the services."""

from random import Random

from django.db import connection

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.models import Battle, Sequence
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.site.simulation.league import League
from rosters.models import Crew
from rules.games import all_games
from tests.club import FOUNDING_DICE, Club
from tests.factories import UserFactory

PROFILES = ["Gang Queen", "Gang Matriarch", *["Gang Sister"] * 7, *["Little Sister"] * 3]
KIT = ["House Escher|Lasgun", "House Escher|Laspistol", "House Escher|Stub gun"]
ROUNDS_BY_CYCLE = (4, 3, 3)


class BigClub(Club):
    """Gangs of 12 fighters with 3 items each."""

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

    def go_shopping(self, gang: Crew) -> Sequence:
        """End the cycle, and bring one gang to an empty basket."""
        self.end_cycle()
        self.adjust(gang, "crew_counter", counter="credits", by=900)
        self.play(self.turn(gang))
        self.run_jobs()
        sequence = self.turn(gang)
        self.fill(sequence)
        self.answer(sequence, "trade", {"done": False}, reason="More")
        return sequence


def season(cycles: int) -> League:
    """Bots play 12 gangs through so many cycles, a battle each in every one."""
    game = all_games()["necromunda"]
    assert game.season
    rules, settings = game.season.stretched(cycles + 1), Settings(f"{cycles} cycles")
    league = League(create_campaign(UserFactory(), game, settings, house_rules=rules), 1)
    for _ in range(12):
        league.found(UserFactory())
    for _ in range(cycles):
        league.approve(league.play_round())
        league.end_cycle()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return league
