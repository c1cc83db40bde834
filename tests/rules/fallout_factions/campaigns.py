"""Whole campaigns at the level of the rules, with every invariant checked after each sequence."""

from dataclasses import replace
from uuid import UUID

from rules.engine.changes import CHANGES, applied, inverses
from rules.engine.crew import CREW, Crew
from rules.engine.facts import BattleFacts, FoundingFacts, Result, SideFacts
from rules.engine.fields import Text
from rules.engine.prompts import Rolls, Shop
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough
from rules.fallout_factions import GAME
from rules.fallout_factions.meeting import Scenario
from rules.fallout_factions.terms import CONTROL, LOCATIONS, WASTELAND
from rules.site.summary import summarise
from tests.rules.vandal import MOST_ANSWERS, Vandal, as_stored

PERKS = ("Coroner", "Gun Nut", "Immortal", "Lieutenant", "Savant", "Wayfinder", "Medic")
WORDS = (*PERKS, ", ".join(PERKS), "Cap Collector", "Machete + Grenade", "Jet", "a:b|c", "+")


class Raider(Vandal):
    """A vandal who types the names that this game's rules look for."""

    def _value(self, field):
        return self.chance.choice(WORDS) if isinstance(field, Text) else super()._value(field)


class Campaign:
    """In each sequence the raider plays with a chance of `mischief`, and the bot finishes."""

    def __init__(self, chance, book, mischief=0):
        self.chance, self.book, self.mischief = chance, book, mischief
        self.bot, self.raider = GAME.bot(book, chance), Raider(chance)
        self.crews, self.games, self.refusals = {}, 0, 0

    @property
    def active(self):
        return [crew for crew in self.crews.values() if crew.status == "active"]

    def found(self, predecessor=None):
        name, faction = self.bot.name_crew(len(self.crews))
        faction = predecessor.faction if predecessor else faction
        self.crews[name] = Crew(id=name, name=name, faction=faction)
        self.play(GAME.founding, name, FoundingFacts(predecessor))
        return self.crews[name]

    def game(self):
        chance = self.chance
        names = [crew.id for crew in chance.sample(self.active, 2)]
        self.games += 1
        details = {"location": chance.choice([*LOCATIONS, WASTELAND])}
        if chance.random() < 0.4:
            self._both(GAME.meeting.preparing, names, [Result.UNDECIDED] * 2, details)
        details |= {"outcomes": chance.choice([*Scenario]).value, "attacker": chance.choice(names)}
        results = chance.choice([[Result.WON, Result.LOST]] * 3 + [[Result.DREW] * 2])
        self._both(GAME.after_battle, names, results, details)
        for name in names:
            if self.crews[name].status == "retired":
                self.found(self.crews[name])
            elif chance.random() < self.mischief / 2:
                self.play(GAME.adjusting, name, None)

    def _both(self, script, names, results, details):
        sides = [SideFacts(self.crews[n], r) for n, r in zip(names, results, strict=True)]
        for own, enemy in (sides, sides[::-1]):
            self.play(
                script, own.crew.id, BattleFacts(self.games, "", own, (enemy,), None, details)
            )

    def play(self, script, name, facts):
        library = [mark for crew in self.crews.values() for mark in crew.marked("quest")]
        namespace = UUID(int=self.chance.getrandbits(128))
        playthrough = Playthrough(
            script, self.crews[name], self.book, facts, GAME.counters, namespace, {}, library
        )
        if self.chance.random() < self.mischief:
            playthrough = self._meddle(playthrough)
        playthrough, run = self._finish(playthrough)
        check_run(playthrough, run)
        self.crews[name] = run.crew

    def _meddle(self, playthrough):
        """Answer anything, and go back to change answers. Only a Refusal may stop that."""
        run = playthrough.run()
        for _ in range(self.chance.randint(5, 40)):
            going_back = run.asked and self.chance.random() < 0.05
            if not (going_back or run.prompt):
                break
            key = self.chance.choice(list(run.asked)) if going_back else run.prompt.key
            prompt = playthrough.prompt_at(key, run)
            try:
                playthrough, run = playthrough.answered(
                    prompt, as_stored(self.raider.answer(prompt))
                )
            except Refusal:
                self.refusals += 1
        return playthrough

    def _finish(self, playthrough):
        """Whatever the bot answers must be accepted, once a spoilt basket has been emptied."""
        run, seen = playthrough.run(), set()
        for _ in range(MOST_ANSWERS):
            prompt = run.prompt
            if prompt is None:
                return playthrough, run
            if isinstance(prompt, Shop) and prompt.lines and prompt.key not in seen:
                playthrough, run = _close_or_empty(playthrough, prompt)
            elif isinstance(prompt, Rolls):
                faces = {roll.key: roll.dice.throw(self.chance) for roll in prompt.due}
                playthrough, run = playthrough.answered(prompt, faces)
            else:
                answer = self.bot.answer(prompt, run.crew, playthrough.facts)
                playthrough, run = playthrough.answered(prompt, as_stored(answer))
            seen.add(prompt.key)
        raise AssertionError(f"{playthrough.script.title} never got past {run.prompt.key}.")


def _close_or_empty(playthrough, shop):
    try:
        return playthrough.answered(shop, {"done": True})
    except Refusal:
        return playthrough.answered(shop, {"remove": [line.id for line in shop.lines]})


def check_run(playthrough, run):
    before, after, book = playthrough.crew, run.crew, playthrough.book
    assert applied(before, run.changes) == after
    assert applied(after, inverses(run.changes)) == before
    assert CHANGES.validate_json(CHANGES.dump_json(run.changes)) == run.changes
    stored = CREW.validate_json(CREW.dump_json(before))
    assert stored == before
    replay = replace(playthrough, crew=stored, answers=as_stored(playthrough.answers)).run()
    assert (replay.digest, replay.transcript) == (run.digest, run.transcript)
    assert all(section.name for section in summarise(before, run.changes, GAME, book))
    assert all(panel.title for panel in GAME.panels(after, book))
    assert all(after.count(key) >= counter.floor for key, counter in GAME.counters.items())
    assert sum(model.is_a("Leader") for model in after.roster) <= 1
    assert all(after.count(CONTROL[home.name]) >= 1 for home in after.marked("home_turf"))
    if playthrough.script is GAME.after_battle:
        assert sum(map(after.count, CONTROL.values())) <= 5 * before.count("tier")
        check_only_the_fit_took_part(before, run)


def check_only_the_fit_took_part(before, run):
    rolled = [key for key, asked in run.asked.items() if asked.is_roll]
    for model in before.everyone:
        own = {key.partition(":")[0] for key in rolled if model.id in key}
        if not model.active:
            assert (run.crew.fighters[model.id], own) == (model, set())
        elif model.marked("condition"):
            assert not own & {"aftermath", "injury", "training"}
            assert run.crew.fighters[model.id].marked("mod") == model.marked("mod")
    gone = set()
    for change in run.changes:
        assert change.subject not in gone
        died = change.op == "edit" and change.field == "status" and change.subject != before.id
        if died or (change.op == "add_mark" and change.mark.name == "Absent"):
            gone.add(change.subject)
