"""Plays Necromunda's sequences as the services do, with the dice and choices a test gives."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from rules import necromunda
from rules.engine.crew import Crew, Holding
from rules.engine.facts import BattleFacts, CycleFacts, FoundingFacts, Result, SideFacts, StakeFacts
from rules.engine.prompts import Choose, Grid, Rolls, Shop
from rules.engine.rulebook import overlaid, read_folder
from rules.engine.script import Playthrough, Run
from rules.necromunda import GAME
from tests.rules.answers import OPPOSITE, deal, keyed, keyed_rows, order
from tests.rules.necromunda.gangs import RIVALS

FIGURES = read_folder(Path(necromunda.__file__).parent)
CATALOGUE = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text())


def rulebook(overlay):
    """The shipped rules, with the tests' own catalogue."""
    return GAME.book_type.model_validate(overlaid({**FIGURES, **CATALOGUE}, overlay))


BOOK = rulebook({})


def house_rules(**numbers):
    return rulebook({"numbers": numbers})


class Model:
    """A model, as a player reads it off the card."""

    def __init__(self, fighter, gang, book):
        self.card = GAME.card(fighter, gang, book)
        self.status = fighter.status
        self.tags = set(fighter.tags)
        self.xp = fighter.count("xp")
        self.value = self.card.value.value
        self.stats = {cell.key: int(cell.text.rstrip('+"')) for cell in self.card.stats}
        self.gear = sorted(thing.name for thing in gang.gear(fighter.id))
        self.conditions = [mark.name for mark in fighter.marked("condition")]
        self.injuries = [mark.name for mark in fighter.marked("injury")]
        self.skills = [mark.name for mark in fighter.marked("skill")]
        self.due = len(fighter.marked("due"))
        self.panels = {panel.title: dict(panel.entries) for panel in self.card.panels}
        self.sets = {
            title.removeprefix("Set "): sorted(entries)
            for title, entries in self.panels.items()
            if title.startswith("Set ")
        }


@dataclass
class After:
    """A gang after a sequence, with the questions that were asked on the way."""

    gang: Crew
    book: object = field(default_factory=GAME.rulebook, repr=False)
    run: Run | None = field(default=None, repr=False)
    prompts: list = field(default_factory=list, repr=False)

    def __getitem__(self, name):
        (fighter,) = (f for f in self.gang.everyone if f.name == name)
        return Model(fighter, self.gang, self.book)

    @property
    def totals(self):
        return GAME.figures(self.gang, self.book)

    @property
    def credits(self):
        return self.gang.count("credits")

    @property
    def trade_points(self):
        return self.gang.count("trade_points")

    @property
    def roster(self):
        return [model.name for model in self.gang.roster]

    @property
    def stash(self):
        return sorted(thing.name for thing in self.gang.stash)

    @property
    def tactics(self):
        return [mark.name for mark in self.gang.marked("tactic")]

    def said(self, kind):
        return [line.text for line in self.run.transcript if line.kind == kind]

    def tally(self, measure, gang):
        return sum(t.amount for t in self.run.tallies if (t.measure, t.crew) == (measure, gang))

    def asked(self, key):
        return [prompt for prompt in self.prompts if prompt.key.startswith(key)]

    def offered(self, key, nth=0):
        """The labels that could be picked when a choice was put to the player."""
        return {o.label for o in self.asked(key)[nth].input.options if not o.barred}


def sit_down(script, gang, facts=None, book=BOOK):
    crew = gang.gang if isinstance(gang, After) else gang
    return Playthrough(script, crew, book, facts, GAME.counters, uuid4())


def play(script, gang, facts=None, *, book=BOOK, dice=(), choices=(), retire=None, **answers):
    """Play to the end. `answers` holds a grid's rows or a shop's deals under the prompt's key.

    Things are named as the player sees them. Every die and choice given must be used. Beyond
    them a question takes its default, and only a credit reward may be rolled: it shows ones.
    """
    playthrough, dice, choices, prompts = (
        sit_down(script, gang, facts, book),
        [*dice],
        [*choices],
        [],
    )
    baskets = {key: list(deals) for key, deals in answers.items()}
    run = playthrough.run()
    while True:
        prompt = run.prompt
        if retire is not None and "retire" in run.asked:
            prompt = playthrough.prompt_at("retire", run)
        match prompt:
            case None:
                break
            case Rolls():
                answer = {roll.key: _faces(roll, dice) for roll in prompt.rolls}
            case Choose(key="retire"):
                answer, retire = keyed(prompt.input, retire or []), None
            case Choose():
                answer = keyed(prompt.input, choices.pop(0)) if choices else prompt.default()
            case Grid():
                answer = keyed_rows(prompt, answers.get(prompt.key, {}))
            case Shop() if baskets.get(prompt.key):
                answer = {"add": [order(prompt, *baskets[prompt.key].pop(0))]}
            case Shop():
                answer = {"done": True}
        prompts.append(prompt)
        playthrough, run = playthrough.answered(prompt, answer)
    assert (dice, choices) == ([], []), "Some dice or choices were never asked for."
    assert not any(deals for key, deals in baskets.items() if key not in run.asked)
    return After(run.crew, book, run, prompts)


def _faces(roll, dice):
    if not dice and roll.key.startswith(("reward:", "side-job")):
        return [1] * roll.dice.count
    assert len(dice) >= roll.dice.count, f"No dice were given for {roll.label}."
    return [dice.pop(0) for _ in range(roll.dice.count)]


# Sequences


def a_battle(gang, result="drew", phase="occupation", stake="", holder=None, enemies=(RIVALS,)):
    """Only the first enemy can win."""
    first, *others = enemies
    sides = [SideFacts(first, Result(OPPOSITE[result]))]
    sides += [
        SideFacts(other, Result.DREW if result == "drew" else Result.LOST) for other in others
    ]
    staked = StakeFacts(Holding(id="stake", name=stake), holder) if stake else None
    return BattleFacts(1, phase, SideFacts(gang, Result(result)), tuple(sides), staked)


def post_battle(gang, *, out=(), serious=(), absent=(), deeds=None, extras=None, **more):
    gang = gang.gang if isinstance(gang, After) else gang
    about = ("result", "phase", "stake", "holder", "enemies")
    facts = a_battle(gang, **{key: more.pop(key) for key in about if key in more})
    record = {"gang": extras or {}, **(deeds or {})}
    for ended, names in {"out": out, "serious": serious, "absent": absent}.items():
        record |= {name: record.get(name, {}) | {"ended": ended} for name in names}
    return play(GAME.after_battle, gang, facts, record=record, **more)


def a_cycle(phase="occupation", unattended=False):
    return CycleFacts(1, phase, unattended)


def take_actions(gang, actions=None, *, boons=(), **more):
    rows = {name: {"action": action} for name, action in (actions or {}).items()}
    rows |= {territory: {"take": "boon"} for territory in boons}
    return play(GAME.season.actions, gang, a_cycle(), actions=rows, **more)


def collect_income(gang, phase="occupation", **more):
    return play(GAME.season.income, gang, a_cycle(phase), **more)


def record_ranks(gang, **more):
    return play(GAME.season.ranks, gang, a_cycle(), **more)


def update_roster(gang, *, phase="occupation", unattended=False, **more):
    return play(GAME.season.update, gang, a_cycle(phase, unattended), **more)


def advance(gang, book=BOOK, **more):
    return update_roster(record_ranks(gang, book=book), book=book, **more)


def trade(gang, *deals, **more):
    return update_roster(gang, trade=deals, **more)


def redistribute(gang, *deals, **more):
    return update_roster(gang, redistribute=deals, **more)


def found_gang(*deals, faction="House Moth", **more):
    gang = Crew(id="Venom", name="Venom", faction=faction)
    return play(GAME.founding, gang, FoundingFacts(), founding=deals, **more)


def by_hand(gang, *deals):
    return play(GAME.adjusting, gang, adjust=deals)


# Deals


def recruit(profile, name, **more):
    return deal("recruit", profile=profile, name=name, **more)


def type_in(name, *subtypes, profile="Stranger", **more):
    return deal("custom_model", name=name, profile=profile, subtypes=list(subtypes), **more)


def buy(*items, to="The Stash"):
    return deal("buy", item=list(items), holder=to)


def buy_at_post(*items, to="The Stash"):
    return deal("trade", item=list(items), holder=to)


def sell(*items):
    return deal("sell", item=list(items))


def move(*items, to):
    return deal("move", item=list(items), holder=to)
