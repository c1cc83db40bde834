"""A campaign under test, driven through the real services in the product's own verbs."""

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.access import Actor
from campaigns.corrections.amending import amend
from campaigns.corrections.correcting import Ruling
from campaigns.models import Role, Sequence
from campaigns.play.battles import reporting
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.play.cycles import jobs, timetable, turns
from campaigns.play.cycles import services as cycles
from campaigns.play.standings.table import standings
from campaigns.sequences import services as sequences
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.site.finishing.services import finish
from rosters import ledger
from rules.engine.prompts import Rolls
from rules.games import all_games
from tests.building import built_once
from tests.factories import UserFactory

LINE_UP = {
    "Queen": "Escher Gang Queen",  # 135 credits
    "Matriarch": "Escher Gang Matriarch",  # 100
    "Sister": "Escher Gang Sister",  # 40
    "Kid": "Escher Little Sister",  # 25
}
# Three different Gang Tactics, then the Tunnels (20 credits a cycle).
FOUNDING_DICE = [11, 13, 15, 35]


def faces(score, dice):
    """The faces that give a score: 52 on a D66 is [5, 2], and 7 on 2D6 is [6, 1]."""
    if dice.reads_as_digits:
        return list(divmod(score, 10))
    spare, thrown = score - dice.count, []
    for _ in range(dice.count):
        thrown.append(1 + min(spare, dice.sides - 1))
        spare -= thrown[-1] - 1
    return thrown


def lowest(dice):
    return dice.score([1] * dice.count)


class Club:
    """Each gang is LINE_UP with no gear: Rating 300, 700 credits, a Settlement and Tunnels."""

    game = "necromunda"

    @built_once
    def __init__(self, *gangs, numbers=None, **settings):
        self.arbitrator = create_campaign(
            UserFactory(),
            all_games()[self.game],
            Settings(**{"name": "Dome Wars", **settings}),
            house_rules={"numbers": numbers or {}},
        )
        self.campaign = self.arbitrator.campaign
        self.gangs = [self.found(name) for name in gangs]

    def join(self, role=Role.PLAYER):
        member = self.campaign.members.create(user=UserFactory(), role=role)
        return Actor(self.campaign, member.user, role)

    def actor_for(self, gang):
        if gang.owner in (None, self.arbitrator.user):
            return self.arbitrator
        return Actor(self.campaign, gang.owner, Role.PLAYER)

    def found(self, name, actor=None, guest=""):
        actor = actor or (self.arbitrator if guest else self.join())
        founding = crews.Founding(name, "House Escher", None if guest else actor.user, guest)
        sequence = crews.found(actor, founding)
        recruits = [
            {"deal": "recruit", "values": {"profile": profile, "name": model}}
            for model, profile in LINE_UP.items()
        ]
        self.play(sequence, FOUNDING_DICE, founding={"add": recruits, "done": True})
        return self.campaign.crews.get(name=name)

    def answer(self, sequence, key, answer=None, **extra):
        sequence.refresh_from_db()
        reply = sequences.Reply(key, sequence.version, answer, **extra)
        return sequences.answer(self.actor_for(sequence.crew), sequence, reply).run

    def run(self, sequence):
        return playthrough_for(Sequence.objects.get(pk=sequence.pk)).run()

    def fill(self, sequence, dice=(), **answers):
        """Answer every prompt: rolls from `dice` (then the lowest), the rest by key or default."""
        dice, run = list(dice), self.run(sequence)
        while prompt := run.prompt:
            if isinstance(prompt, Rolls):
                answer = {
                    roll.key: faces(dice.pop(0) if dice else lowest(roll.dice), roll.dice)
                    for roll in prompt.due
                }
            else:
                answer = answers.get(prompt.key.partition(":")[0], prompt.default())
            run = self.answer(sequence, prompt.key, answer)
        return run

    def play(self, sequence, dice=(), **answers):
        run = self.fill(sequence, dice, **answers)
        finish(self.actor_for(sequence.crew), sequence, run.digest)

    def roster(self, gang):
        return ledger.current(gang)

    def model(self, gang, name):
        return next(model for model in self.roster(gang).everyone if model.name == name)

    def totals(self, gang):
        gang.refresh_from_db()
        return gang.totals

    def credits(self, gang):
        return self.totals(gang)["credits"]

    def xp(self, gang, name):
        return self.model(gang, name).count("xp")

    def marks(self, gang, name):
        return {mark.name for mark in self.model(gang, name).marks}

    def adjust(self, gang, deal, **values):
        gang.refresh_from_db()
        return crews.adjust(self.arbitrator, gang, gang.version, deal, values, "Testing")

    def spend(self, gang, credits):
        self.adjust(gang, "crew_counter", counter="credits", by=-credits)

    def unclaimed(self, name="Old Ruins"):
        return self.campaign.holdings.create(name=name)

    def report(self, *gangs, winner=None, stake=None):
        outcome = reporting.Outcome([winner] if winner else [], stake)
        return reporting.report(self.actor_for(gangs[0]), gangs, outcome)

    def confirm(self, battle, gang):
        return battles.confirm(self.actor_for(gang), battle, gang)

    def write_up(self, battle, gang, dice=(), record=None, **answers):
        """Run one side's sequence. `record` gives grid rows by model name."""
        rows = {self.model(gang, name).id: row for name, row in (record or {}).items()}
        self.play(self.confirm(battle, gang), dice, record=rows, **answers)
        battle.refresh_from_db()

    def fight(self, winner, loser, stake=None, approved=True):
        """A bloodless battle with the lowest rewards: in Occupation, 20 and 10 credits."""
        battle = self.report(winner, loser, winner=winner, stake=stake)
        self.write_up(battle, winner)
        self.write_up(battle, loser)
        if approved:
            battles.approve(self.arbitrator, battle)
        return battle

    def amend(self, battle, *winners, ruling=None, reopen=(), **outcome):
        battle.refresh_from_db()
        result = reporting.Outcome(
            winners, **{"stake": battle.stake, "details": battle.details, **outcome}
        )
        return amend(
            self.arbitrator,
            battle,
            battle.revision,
            result,
            reopen,
            ruling or Ruling("Misreported"),
        )

    def end_cycle_buying(self, gang, *names):
        """End a cycle in which one gang buys from its Equipment List, and the rest default."""
        self.end_cycle()
        self.play(self.turn(gang))
        self.run_jobs()
        order = {
            "deal": "buy",
            "values": {"holder": "stash", "item": [f"House Escher|{n}" for n in names]},
        }
        self.play(self.turn(gang), trade={"add": [order], "done": True})
        cycles.apply_defaults(self.arbitrator, self.cycle)
        self.run_jobs()

    @property
    def cycle(self):
        return timetable.current_cycle(self.campaign)

    def end_cycle(self):
        cycles.end(self.arbitrator, self.cycle)

    def turn(self, gang):
        return turns.play(self.actor_for(gang), gang.turns.latest("pk"))

    def run_jobs(self):
        jobs.drain(self.campaign)

    def skip_cycle(self):
        """End the cycle and finish it with defaults for all."""
        self.end_cycle()
        cycles.apply_defaults(self.arbitrator, self.cycle)
        self.run_jobs()

    def standings(self):
        return {row.crew.name: row for row in standings(self.campaign).rows}
