"""A club night in random order. AFTERMATH_SEEDS=40 tries more nights.

Whoever acts may be refused, which must change nothing; what they are not refused must hold.
"""

import os
from collections import Counter
from contextlib import suppress
from random import Random
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import transaction

from campaigns.models import Battle, Challenge, Fixture, Sequence, Side
from campaigns.play.battles import meetings, reporting
from campaigns.play.battles import services as battles
from campaigns.play.challenges import selectors
from campaigns.play.challenges import services as challenges
from campaigns.play.cycles import services as cycles
from campaigns.play.rounds import fixtures
from campaigns.site.finishing.services import finish
from rules.blightmeer.rewards import NO_AGENT
from rules.engine.refusal import Refusal
from tests.blightmeer import SIX, Blightmeer
from tests.club import Club

pytestmark = pytest.mark.django_db
SEEDS = range(int(os.environ.get("AFTERMATH_SEEDS", "2")))
AGENTS = {"Law": "Sellsword", "Chaos": "Berserker", "Underworld": "Echo the Thief"}


class Night:
    def __init__(self, club, seed):
        self.club, self.campaign, self.chance = club, club.campaign, Random(seed)
        self.done = Counter()

    def play(self, steps, **weights):
        for name in self.chance.choices(list(weights), weights.values(), k=steps):
            with suppress(Refusal, IndexError), transaction.atomic():
                getattr(self, name)()
                self.done[name] += 1
            self.campaign.refresh_from_db()
            self.check()
        call_command("audit")

    def any(self, rows):
        return self.chance.choice(list(rows))

    def battles(self, *statuses):
        return self.campaign.battles.filter(status__in=statuses).order_by("number")

    def unfinished(self, *statuses):
        sides = Side.objects.filter(battle__in=self.battles(*statuses), finished=False)
        side = self.any(sides.order_by("battle__number", "crew__name"))
        return side.battle, side.crew

    def write_up(self):
        self.club.write_up(*self.unfinished("reported"), **{"agent-used": NO_AGENT})

    def approve(self):
        battles.approve(self.club.arbitrator, self.any(self.battles("submitted")))


class TurfWar(Night):
    """Keeps its own account of who was promised each Territory, and who should hold it."""

    def __init__(self, seed):
        super().__init__(Club(*"ABCDEF"), seed)
        self.campaign.holdings.filter(holder=None).delete()
        self.ground = [self.club.unclaimed(name) for name in ("Old Ruins", "Mess Shack", "Tunnels")]
        self.holders = dict.fromkeys(self.ground)
        self.promised = {}

    def pair(self):
        return self.chance.sample(self.club.gangs, 2)

    def challenge(self):
        call = challenges.Call(uuid4(), *self.pair(), self.any(self.ground), waiver="Keen")
        challenges.issue(self.club.arbitrator, call)

    def open_challenge(self):
        return self.any(self.campaign.challenges.filter(status__in=Challenge.OPEN))

    def accept(self):
        challenges.accept(self.club.arbitrator, self.open_challenge())

    def decline(self):
        called = self.open_challenge()
        is_free = selectors.why_declining_is_free(called)
        challenges.decline(self.club.arbitrator, called)
        if not is_free:
            self.holders[called.stake] = called.challenger

    def report(self):
        self.file(self.pair(), self.any(self.ground))

    def fight_a_challenge(self):
        called = self.open_challenge()
        self.file(called.crews, called.stake)

    def file(self, gangs, stake):
        winner = self.any(gangs)
        battle = self.club.report(*gangs, winner=winner, stake=stake)
        if winner != self.holders[stake]:
            self.promised[battle] = stake, winner

    def confirm(self):
        self.club.confirm(*self.unfinished("reported"))

    def end_cycle(self):
        cycles.end(self.club.arbitrator, self.club.cycle)

    def turn(self):
        self.club.play(self.club.turn(self.any(self.club.cycle.turns.order_by("crew__name")).crew))

    def jobs(self):
        self.club.run_jobs()

    def defaults(self):
        cycles.apply_defaults(self.club.arbitrator, self.club.cycle)

    def check(self):
        for battle in [b for b in self.promised if not b.sides.filter(confirmed=False).exists()]:
            stake, winner = self.promised.pop(battle)
            self.holders[stake] = winner
        challenged = self.campaign.challenges.filter(status__in=Challenge.OPEN)
        claimed = [stake for stake, _ in self.promised.values()] + [c.stake for c in challenged]
        assert len(claimed) == len(set(claimed))
        held = self.campaign.holdings.filter(pk__in=[each.pk for each in self.ground])
        assert {each: each.holder for each in held} == self.holders


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_every_territory_goes_once_to_whoever_was_promised_it(seed):
    night = TurfWar(seed)
    fights = {"report": 5, "fight_a_challenge": 2, "confirm": 3, "write_up": 8, "approve": 3}
    calls = {"challenge": 4, "accept": 1, "decline": 1}

    night.play(40, **fights, **calls)
    night.end_cycle()
    night.play(50, **fights, **calls, turn=4, jobs=3, defaults=1)

    assert night.done["report"] + night.done["fight_a_challenge"] > 1
    incomes = Sequence.objects.filter(kind="income").values_list("crew", flat=True)
    assert len(incomes) == len(set(incomes))


class LongNight(Night):
    def __init__(self, seed):
        super().__init__(Blightmeer(*SIX), seed)
        self.club.draw_up(3)
        self.played_as, self.baskets = {}, []
        for crew in self.club.gangs:
            self.club.adjust(crew, "crew_counter", counter="gold", by=500)

    def start(self, service, *more):
        crews = self.chance.sample(self.club.gangs, 2)
        match = self.any([*fixtures.open_to(self.campaign, crews), None])
        asked = match.pk if match else fixtures.EXTRA
        battle = service(
            self.club.actor_for(crews[0]), crews, *(m(crews) for m in more), match=asked
        )
        assert self.played_as.setdefault(battle, match) == match

    def set_up(self):
        self.start(reporting.set_up, lambda crews: {})

    def report(self):
        self.start(reporting.report, lambda crews: reporting.Outcome(crews[:1]))

    def finish_a_game(self):
        crews = [side.crew for side in self.any(self.battles("scheduled")).sides.order_by("pk")]
        self.club.report(*crews, winner=self.any(crews))

    def choose_an_agent(self):
        battle, crew = self.unfinished("scheduled")
        sequence = meetings.get_ready(self.club.actor_for(crew), battle, crew)
        agent = AGENTS[crew.faction]
        hire = {"add": [{"deal": "agent", "values": {"agent": agent}}], "done": True}
        self.baskets.append((sequence, self.club.fill(sequence, hire=hire).digest))

    def hire(self):
        sequence, digest = self.baskets.pop(0)
        finish(self.club.actor_for(sequence.crew), sequence, digest)

    def check(self):
        taken = {f.battle: f for f in Fixture.objects.exclude(battle=None)}
        assert taken == {battle: match for battle, match in self.played_as.items() if match}
        unplayed = list(self.battles(Battle.Status.SCHEDULED))
        hires = [mark for crew in self.club.gangs for mark in self.club.roster(crew).marked("hire")]
        at_tables = [m.name for m in hires if m.details["game"] in [b.number for b in unplayed]]
        assert len(at_tables) == len(set(at_tables))
        for battle in unplayed:
            crews = [side.crew for side in battle.sides.all()]
            wins = [self.wins_before(battle, crew) for crew in crews]
            shown = [self.club.briefing(battle, crew)["Faction Support"] for crew in crews]
            assert [text.partition("g")[0] for text in shown] == [
                str(15 * (max(wins) - own)) for own in wins
            ]

    def wins_before(self, battle, crew):
        def number(game, otherwise):
            return self.played_as[game].round.number if self.played_as[game] else otherwise

        won = [side.battle for side in crew.sides.filter(result="won")]
        return sum(number(game, 0) < number(battle, 99) for game in won)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_every_match_and_agent_is_given_once_and_support_follows_the_wins(seed):
    night = LongNight(seed)

    night.play(
        70, set_up=5, report=1, choose_an_agent=5, hire=4, finish_a_game=2, write_up=8, approve=2
    )

    assert min(night.done[step] for step in ("set_up", "hire", "finish_a_game")) > 0
