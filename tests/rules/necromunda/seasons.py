"""Whole seasons at the level of the rules, with every invariant checked after each sequence."""

from dataclasses import replace
from uuid import UUID

from rules.engine.changes import CHANGES, applied, inverses
from rules.engine.crew import CREW, Crew, Holding
from rules.engine.difference import difference
from rules.engine.facts import BattleFacts, CycleFacts, FoundingFacts, Result, SideFacts, StakeFacts
from rules.engine.prompts import Rolls, Shop
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough
from rules.necromunda import GAME
from rules.site.summary import summarise
from tests.rules.vandal import MOST_ANSWERS, Vandal, as_stored


class Season:
    """In each sequence the vandal plays with a chance of `mischief`, else the bot."""

    def __init__(self, chance, book, mischief):
        self.chance, self.book, self.mischief = chance, book, mischief
        self.bot, self.vandal = GAME.bot(book, chance), Vandal(chance)
        self.gangs, self.battles, self.refusals = {}, 0, 0

    def found(self, name, faction):
        self.gangs[name] = Crew(id=name, name=name, faction=faction)
        self.play(GAME.founding, name, FoundingFacts(), mischief=0)

    def cycle(self, number):
        phase = ("occupation", "takeover", "downtime")[number % 3]
        for _ in range(0 if phase == "downtime" else 2):
            self.battle(phase)
        for name in self.gangs:
            facts = CycleFacts(number, phase, unattended=self.chance.random() < 0.2)
            season = GAME.season
            for script in (season.actions, season.income, season.ranks, season.update):
                if self.gangs[name].status == "active":
                    self.play(script, name, facts, self.mischief)
            if self.chance.random() < self.mischief:
                self.play(GAME.adjusting, name, None, mischief=1)

    def battle(self, phase):
        chance, active = self.chance, [g for g in self.gangs.values() if g.status == "active"]
        if len(active) < 2:
            return
        gangs = chance.sample(active, chance.randint(2, len(active)))
        winner = chance.choice([*gangs, None])
        beaten = Result.LOST if winner else Result.DREW
        sides = [SideFacts(gang, Result.WON if gang is winner else beaten) for gang in gangs]
        ground = Holding(id="stake", name=chance.choice(self.book.territories.rows).name)
        stake = chance.choice([None, StakeFacts(ground, None), StakeFacts(ground, gangs[0].id)])
        self.battles += 1
        for side in sides:
            enemies = tuple(other for other in sides if other is not side)
            facts = BattleFacts(self.battles, phase, side, enemies, stake)
            self.play(GAME.after_battle, side.crew.id, facts, self.mischief)

    def play(self, script, name, facts, mischief):
        namespace = UUID(int=self.chance.getrandbits(128))
        playthrough = Playthrough(
            script, self.gangs[name], self.book, facts, GAME.counters, namespace
        )
        unattended = isinstance(facts, CycleFacts) and facts.unattended
        if self.chance.random() < mischief and not unattended:
            playthrough = self._meddle(playthrough)
        playthrough, run = self._finish(playthrough, unattended)
        check_run(playthrough, run)
        if unattended:
            check_nothing_was_bought(playthrough.crew, run)
        self.gangs[name] = run.crew
        for other, changes in run.sent.items():
            self.gangs[other] = applied(self.gangs[other], changes)

    def _meddle(self, playthrough):
        """Let the vandal answer, and go back to change answers. Only a Refusal may stop them."""
        run = playthrough.run()
        for _ in range(30):
            going_back = run.asked and self.chance.random() < 0.08
            if not (going_back or run.prompt):
                break
            key = self.chance.choice(list(run.asked)) if going_back else run.prompt.key
            prompt = playthrough.prompt_at(key, run)
            try:
                playthrough, run = playthrough.answered(
                    prompt, as_stored(self.vandal.answer(prompt))
                )
            except Refusal:
                self.refusals += 1
        if isinstance(run.prompt, Shop):
            try:
                playthrough, _ = playthrough.answered(run.prompt, {"done": True})
            except Refusal:
                playthrough, _ = playthrough.answered(run.prompt, run.prompt.default())
        return playthrough

    def _finish(self, playthrough, unattended):
        """Whatever the bot or a default answers must be accepted."""
        run = playthrough.run()
        for _ in range(MOST_ANSWERS):
            prompt = run.prompt
            if prompt is None:
                return playthrough, run
            if isinstance(prompt, Rolls):
                answer = {roll.key: roll.dice.throw(self.chance) for roll in prompt.rolls}
            elif unattended:
                answer = prompt.default()
            else:
                answer = self.bot.answer(prompt, run.crew, playthrough.facts)
            playthrough, run = playthrough.answered(prompt, answer)
        raise AssertionError(f"{playthrough.script.title} never got past {run.prompt.key}.")


def check_run(playthrough, run):
    before, after, book = playthrough.crew, run.crew, playthrough.book
    assert applied(before, run.changes) == after
    assert applied(after, inverses(run.changes)) == before
    assert applied(before, difference(before, after)) == after
    assert CHANGES.validate_json(CHANGES.dump_json(run.changes)) == run.changes
    stored = CREW.validate_json(CREW.dump_json(before))
    assert stored == before
    replay = replace(playthrough, crew=stored, answers=as_stored(playthrough.answers)).run()
    assert (replay.digest, replay.transcript) == (run.digest, run.transcript)
    assert all(section.name for section in summarise(before, run.changes, GAME, book))
    check_gang(after, book)
    if playthrough.script in (GAME.after_battle, GAME.season.actions):
        check_only_the_fit_took_part(before, run)


def check_gang(gang, book):
    for key, counter in GAME.counters.items():
        for subject in gang.everyone if counter.on_fighters else [gang]:
            assert subject.count(key) >= counter.floor
    assert sum(model.is_a("Leader") for model in gang.roster) <= 1
    assert all(
        item.holder is None or gang.fighters[item.holder].active for item in gang.items.values()
    )
    for model in gang.everyone:
        if "item" in model.details:
            wargear = gang.items.get(model.details["item"])
            assert model.active == bool(wargear and wargear.holder)
            assert (model.status == "stashed") == bool(wargear and not wargear.holder)
    for model in gang.roster:
        gear = gang.gear(model.id)
        for name in {name for item in gear for name in item.sets} or {"A"}:
            slots = sum(item.slots for item in gear if not item.sets or name in item.sets)
            assert slots <= book.numbers.weapon_slots
    rating = sum(GAME.card(model, gang, book).value.value for model in gang.roster)
    assert GAME.figures(gang, book)["rating"] == rating


def check_only_the_fit_took_part(before, run):
    for model in before.everyone:
        # A Spyrer may leave Recovery at the Base Camp before actions are declared.
        rested = model.is_a("Spyrer") and not run.crew.fighters[model.id].marked("condition")
        if not model.active or (model.marked("condition") and not rested):
            assert run.crew.fighters[model.id].counters == model.counters


def check_nothing_was_bought(before, run):
    assert run.crew.items.keys() <= before.items.keys()
    assert run.crew.fighters.keys() == before.fighters.keys()
    for change in run.changes:
        if change.op == "adjust" and change.counter == "credits" and change.by < 0:
            assert change.reason.startswith(("Ransom", "The Doc", "Debt"))
