"""Bots play whole seasons while an erratic arbitrator returns, amends, voids and undoes."""

import os
from dataclasses import replace
from functools import partial

import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.undoing import undo, undoable
from campaigns.corrections.voiding import void
from campaigns.models import Battle, Sequence
from campaigns.play.battles import reporting
from campaigns.play.battles import services as battles
from campaigns.play.cycles import jobs
from campaigns.play.standings.counting import faults_in
from campaigns.site.finishing.services import finish
from campaigns.site.simulation.league import League
from rosters.audit import differences
from rosters.freezing import thaw
from rules.engine.changes import Adjust
from rules.engine.dice import dice
from rules.engine.refusal import Conflict
from tests.club import Club
from tests.week_two import settled

SEEDS = range(int(os.environ.get("SEASONS", "3")))
SHORT_SEASON = {"occupation_cycles": 2, "takeover_cycles": 1}


class Season:
    def __init__(self, seed):
        self.club = Club(numbers=SHORT_SEASON)
        self.league = League(self.club.arbitrator, seed)
        self.actor, self.chance = self.league.arbitrator, self.league.chance
        self.gangs = [self.league.found(None, f"Guest {n}") for n in range(3)]

    def rosters(self):
        return [self.club.roster(gang) for gang in self.gangs]

    def battles(self):
        return self.club.campaign.battles.exclude(status=Battle.Status.VOID)

    def unsettled(self):
        return list(self.battles().exclude(status=Battle.Status.APPROVED).order_by("number"))

    def fight(self):
        before = self.rosters()
        active = [gang for gang in self.gangs if gang.is_active]
        if len(active) < 2:
            return
        battle = self.league.fight(self.chance.sample(active, 2), {})
        for mishap in (self.dispute, self.edit, self.send_back):
            if self.chance.random() < 0.3:
                mishap(battle)
        if self.chance.random() < 0.25:
            void(self.actor, battle, Ruling("Never happened"))
            assert self.rosters() == before

    def dispute(self, battle):
        battles.send_back(self.actor, battle, "Are you agreed?")
        battles.dispute(self.actor, battle, battle.sides.last().crew, "We are not")
        self.write_up_again(battle)

    def edit(self, battle):
        winners = self.chance.choice([[], *([side.crew] for side in battle.sides.all())])
        battle.refresh_from_db()
        outcome = reporting.Outcome(winners, battle.stake)
        reporting.edit_result(self.actor, battle, battle.revision, outcome, "Misreported")
        self.write_up_again(battle)

    def send_back(self, battle):
        battles.send_back(self.actor, battle, "Roll that again")
        for sequence in battle.sequences.order_by("crew__name"):
            # A correction since may have left a question to answer before any die is reached.
            if rolls := [line for line in self.club.run(sequence).transcript if line.faces]:
                roll = self.chance.choice(rolls)
                answer = {roll.key: dice(roll.dice).throw(self.chance)}
                self.club.answer(sequence, roll.key, answer, reason="Told to")
        self.write_up_again(battle)

    def write_up_again(self, battle):
        for side in battle.sides.all():
            self.write_up(battle, side.crew)

    def write_up(self, battle, crew):
        sequence = battles.confirm(self.actor, battle, crew)
        try:
            self.league.play(sequence)
        except Conflict as conflict:
            if not conflict.conflicts:
                raise
            finish(self.actor, sequence, self.club.fill(sequence).digest, "keep_later")

    def revisit(self):
        """Correct or void a report that later entries may rest on."""
        if waiting := self.unsettled():
            self.send_back(self.chance.choice(waiting))
        if self.chance.random() < 0.5 and (fought := list(self.battles())):
            settled(partial(void, self.actor, self.chance.choice(fought)), self.any_way)
        for battle in self.chance.sample(fought := list(self.battles()), min(2, len(fought))):
            self.amend(battle)
        for gang in self.gangs:
            self.undo_something(gang)

    def any_way(self, consequence):
        return self.chance.choice(list(consequence.ways))

    def amend(self, battle):
        winners = self.chance.choice([[], *([side.crew] for side in battle.sides.all())])
        settled(lambda ruling: self.club.amend(battle, *winners, ruling=ruling), self.any_way)
        for side in battle.sides.filter(finished=False):
            self.write_up(battle, side.crew)

    def undo_something(self, gang):
        entry = self.chance.choice(list(gang.entries.all()))
        if deeds := undoable(entry):
            keys = [self.chance.choice(deeds).key]
            settled(partial(undo, self.actor, entry, keys), self.any_way)

    def end_cycle(self):
        if self.chance.random() < 0.6:
            self.league.approve(self.unsettled())
            self.league.end_cycle()
        else:
            self.club.skip_cycle()

    def check(self):
        for gang, roster in zip(self.gangs, self.rosters(), strict=True):
            assert differences(gang) == []
            assert list(faults_in(self.club.campaign.crews.get(pk=gang.pk))) == []
            assert roster.count("reputation") >= 1
            for counted in (roster, *roster.everyone):
                assert min(counted.counters.values(), default=0) >= 0


def check_only_the_fit_took_part(sequence):
    start = thaw(sequence.start)
    unfit = {m.id for m in start.everyone if not m.active or m.marked("condition", "In Recovery")}
    changes = sequence.changes
    assert not unfit & {change.subject for change in changes if isinstance(change, Adjust)}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_season_keeps_every_invariant(db, monkeypatch, seed):
    season = Season(seed)
    monkeypatch.setattr(jobs, "job_actor", lambda c: replace(season.actor, campaign=c, user=None))

    while cycle := season.club.cycle:
        for _ in range(3 if cycle.has_battles else 0):
            season.fight()
        season.revisit()
        season.check()
        season.end_cycle()
    season.league.approve(season.unsettled())

    season.check()
    for sequence in Sequence.objects.filter(kind__in=["battle", "actions"], status="finished"):
        check_only_the_fit_took_part(sequence)
    for gang in season.gangs:
        row = season.club.standings()[gang.name]
        assert row.figures["played"] == season.battles().filter(sides__crew=gang).count()
        assert row.figures["wealth"] == season.club.totals(gang)["wealth"]
