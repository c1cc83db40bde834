"""A campaign's twin: wound back to its founding and played again through the real services."""

from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from django.db import transaction

from campaigns.corrections import dice
from campaigns.corrections.timeline import Met, Played, Timeline
from campaigns.models import Battle, Cycle, Fixture, Receipt, Sequence, Turn
from campaigns.play.battles import meetings, reporting
from campaigns.play.battles import services as battles
from campaigns.play.cycles import services as cycles
from campaigns.play.cycles import timetable, turns
from campaigns.sequences import services as sequences
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.site.finishing.services import finish
from rosters import ledger
from rosters.freezing import thaw
from rosters.models import Entry, FrozenCrew
from rules.engine.changes import inverses
from rules.fallout_factions import quests
from rules.site.replaying import replayed

Kind = Sequence.Kind


@contextmanager
def trial():
    """Whatever the block stores is rolled back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def rosters(campaign):
    """Every crew by name, with its marks in an order that does not depend on their arrival."""

    def tidy(marked):
        return replace(marked, marks=tuple(sorted(marked.marks, key=lambda mark: mark.id)))

    crews = [ledger.current(crew) for crew in campaign.crews.all()]
    return {
        crew.name: replace(
            tidy(crew),
            fighters={key: tidy(each) for key, each in crew.fighters.items()},
            items={key: tidy(each) for key, each in crew.items.items()},
        )
        for crew in crews
    }


def goals_in(crew):
    return {(goal.counter, goal.text) for goal in quests.goals(crew)}


class Twin:
    """Plays everything again but the battle `left_out`, under the same ids."""

    def __init__(self, arbitrator, left_out):
        self.actor, self.campaign = arbitrator, arbitrator.campaign
        events = [event for _, event in Timeline(self.campaign).events]
        self.sides = {b.pk: battles.sides_of(b) for b in self.campaign.battles.all()}
        self.matches = dict(Fixture.objects.values_list("battle", "pk"))
        self.turns = [e.sequence for e in events if isinstance(e, Played) and e.sequence.turn]
        played = self.campaign.sequences.filter(start__isnull=False)
        self.goals = {each.pk: goals_in(thaw(each.start)) for each in played}
        self.wind_back()
        for event in events:
            if isinstance(event, Met) and event.battle.pk != left_out.pk:
                self.meet(event.battle, event.is_reported)
            elif isinstance(event, Played) and event.sequence.battle_id != left_out.pk:
                self.play(event.sequence)

    def wind_back(self):
        campaign = self.campaign
        entries = Entry.objects.filter(crew__campaign=campaign).exclude(purpose=Kind.FOUNDING)
        for entry in entries.order_by("-pk"):
            key = ledger.Key(entry.source, "wound back", entry.pk)
            ledger.post(entry.crew, inverses(ledger.changes_of(entry)), key, by=None, reason="")
        Fixture.objects.filter(round__campaign=campaign).update(battle=None)
        for rows in (campaign.battles, Receipt.objects, Turn.objects, campaign.cycles):
            rows.all().delete()
        campaign.sequences.exclude(kind=Kind.FOUNDING).delete()
        FrozenCrew.objects.filter(crew__campaign=campaign, entries__gt=0).delete()
        entries.delete()
        campaign.finished_at = None
        campaign.save()
        if campaign.game.season:
            timetable.open_cycle(campaign, None)

    def meet(self, old, is_reported):
        sides = self.sides[old.pk]
        crews, match = [side.crew for side in sides], self.matches.get(old.pk)
        if not is_reported:
            asked = meetings.questions(self.campaign, crews, played=False)
            details = {question.key: old.details[question.key] for question in asked}
            reporting.set_up(self.actor, crews, details, old.pk, match)
        else:
            stake = old.stake and self.campaign.holdings.get(pk=old.stake_id)
            if stake and stake.holder not in (None, *crews):
                stake = None
            winners = [side.crew for side in sides if side.result == "won"]
            outcome = reporting.Outcome(winners, stake, details=old.details, stake_waiver="Played")
            reporting.report(self.actor, crews, outcome, old.pk, match)
        Battle.objects.filter(pk=old.pk).update(number=old.number)

    def play(self, old):
        crew, turn = self.campaign.crews.get(pk=old.crew_id), None
        battle = Battle.objects.filter(pk=old.battle_id).first()
        if old.turn:
            cycle = timetable.current_cycle(self.campaign)
            if cycle.status == Cycle.Status.OPEN:
                cycles.end(self.actor, cycle)
            cycle.turns.filter(crew=crew).update(on_defaults=old.turn.on_defaults)
            turn = cycle.turns.get(crew=crew)
        same = ("pk", "kind", "house_rules", "library", "answers", "rolls", "allowances")
        sequence = self.campaign.sequences.create(
            **{name: getattr(old, name) for name in same},
            crew=crew,
            battle=battle,
            turn=turn,
            status=Sequence.Status.SHELVED,
        )
        if old.kind == Kind.BATTLE:
            battles.confirm(self.actor, battle, crew)
        elif old.kind in turns.PLAYED_AT.values():
            turns.play(self.actor, turn)
        else:
            sequences.begin(crew, old.kind, battle=battle, turn=turn)
        self.answer_as_before(Sequence.objects.get(pk=sequence.pk), self.goals[old.pk])
        if battle and not battle.sides.filter(finished=False).exists():
            battles.approve(self.actor, battle)

    def answer_as_before(self, sequence, goals):
        """No player would give a Goal the marks that they had earned for another."""
        other = {counter for counter, _ in goals_in(ledger.current(sequence.crew)) - goals}
        for grid in {"record", "goals"} & sequence.answers.keys():
            sequence.answers[grid] |= {counter: {"marks": 0} for counter in other}
        playthrough = playthrough_for(sequence)
        if sequence.turn:
            lent = dice.lent(each for each in self.turns if each.crew_id == sequence.crew_id)
            playthrough = replace(playthrough, answers={**lent, **playthrough.answers})
        playthrough, run = replayed(playthrough, partial(dice.throw, sequence))
        # Rolls go on record, as they do in play: PostgreSQL would reorder them among the answers.
        dice.put_on_record(sequence, run)
        rolled = {roll["key"] for roll in sequence.rolls}
        sequence.answers = {k: v for k, v in playthrough.answers.items() if k not in rolled}
        sequence.save()
        finish(self.actor, sequence, run.digest)
