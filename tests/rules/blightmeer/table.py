"""Plays Blightmeer's sequences as the services do, with the dice and choices a test gives."""

from dataclasses import dataclass, field
from uuid import uuid4

from rules.blightmeer import GAME
from rules.engine.crew import Crew
from rules.engine.facts import FoundingFacts
from rules.engine.prompts import Choose, Grid, Rolls, Shop
from rules.engine.script import Playthrough, Run
from tests.rules.answers import deal, keyed, keyed_rows, order
from tests.rules.blightmeer.warbands import a_game, a_warband
from tests.rules.fallout_factions.table import barred_answers, check_barred_is_refused, topic_of

BOOK = GAME.rulebook()
UNEVENTFUL = {"income": 10, "promotion": 1, "blight": 10, "improve": 1, "paid": 1, "check": 20}


def house_rules(**numbers):
    return GAME.rulebook({"numbers": numbers})


class Unit:
    """A unit, as a player reads it off the card."""

    def __init__(self, fighter, crew, book):
        self.card = GAME.card(fighter, crew, book)
        self.status, self.tags, self.badges = fighter.status, self.card.tags, self.card.badges
        self.stats = {cell.key: int(cell.text) for cell in self.card.stats}
        panels = {panel.title: list(dict(panel.entries)) for panel in self.card.panels}
        self.gear, self.scars = panels.get("Gear", []), panels.get("Scars", [])
        self.skills = panels.get("Skills and spells", [])


@dataclass
class After:
    """A warband after a sequence, with the questions that were asked on the way."""

    crew: Crew
    book: object = field(repr=False)
    run: Run = field(repr=False)
    prompts: list = field(repr=False)

    def __getitem__(self, name):
        (fighter,) = (unit for unit in self.crew.everyone if unit.name == name)
        return Unit(fighter, self.crew, self.book)

    @property
    def gold(self):
        return self.crew.count("gold")

    @property
    def roster(self):
        return [unit.name for unit in self.crew.roster]

    @property
    def stash(self):
        return [item.name for item in self.crew.stash]

    @property
    def hired(self):
        return [mark.name for mark in self.crew.marked("hire")]

    @property
    def discounts(self):
        return [mark.name for mark in self.crew.marked("half_price")]

    @property
    def panels(self):
        return {panel.title: dict(panel.entries) for panel in GAME.panels(self.crew, self.book)}

    @property
    def tallies(self):
        return {tally.measure: tally.amount for tally in self.run.tallies}

    def said(self, kind):
        return " ".join(line.text for line in self.run.transcript if line.kind == kind)

    def asked(self, topic):
        return [prompt for prompt in self.prompts if topic_of(prompt) == topic]

    def rolled(self, purpose):
        return [line.label for line in self.run.transcript if purpose_of(line.key) == purpose]

    def barred(self, topic, nth=-1):
        return barred_on(self.asked(topic)[nth])


def barred_on(prompt):
    return {label: reason for label, reason, _ in barred_answers(prompt)}


def purpose_of(key):
    purpose = key.partition(":")[0]
    return "check" if "-check-" in purpose else purpose.partition("-")[0]


def crew_of(crew):
    return crew.crew if isinstance(crew, After) else crew


def sit_down(script, crew, facts, book=BOOK):
    return Playthrough(script, crew_of(crew), book, facts, GAME.counters, uuid4())


def play(script, crew, facts=None, *, book=BOOK, dice=(), **answers):
    """Play to the end, trying every barred option on the way to see that it is refused.

    `dice` go by what they are rolled for, and uneventful ones follow them. `answers` go by the
    first word of a prompt's key. Every die and answer given must be used.
    """
    playthrough, dice = (
        sit_down(script, crew, facts, book),
        {k: [*v] for k, v in dict(dice).items()},
    )
    prompts, run = [], playthrough.run()
    while prompt := run.prompt:
        check_barred_is_refused(playthrough, prompt)
        topic = topic_of(prompt)
        match prompt:
            case Rolls():
                answer = {roll.key: _faces(roll, dice) for roll in prompt.due}
            case Choose():
                answer = keyed(prompt.input, answers.pop(topic, None) or prompt.default())
            case Grid():
                answer = keyed_rows(prompt, answers.pop(topic, {}))
            case Shop() if answers.get(topic):
                line, *answers[topic] = answers[topic]
                answer = {"add": [order(prompt, *line)]}
            case Shop():
                answer = {"done": True}
        prompts.append(prompt)
        playthrough, run = playthrough.answered(prompt, answer)
    assert not any(dice.values()), f"Some dice were never asked for: {dice}"
    assert not any(answers.values()), f"Some answers were never asked for: {answers}"
    return After(run.crew, book, run, prompts)


def _faces(roll, dice):
    purpose = purpose_of(roll.key)
    given = dice.get(purpose, [])
    return [given.pop(0) if given else UNEVENTFUL[purpose] for _ in range(roll.dice.count)]


# Sequences


def found(*deals, faction="Law", type="Paladins", **more):
    crew = Crew(id="Founders", name="Founders", faction=faction)
    return play(GAME.founding, crew, FoundingFacts(), type=type, founding=deals, **more)


def get_ready(*deals, crew=None, book=BOOK, **about):
    crew = crew_of(crew or a_warband())
    return play(GAME.meeting.preparing, crew, a_game(crew, **about), book=book, hire=deals)


def hiring_hall(crew=None, book=BOOK, **about):
    """The shop as it first opens."""
    crew = crew_of(crew or a_warband())
    return sit_down(GAME.meeting.preparing, crew, a_game(crew, **about), book).run().prompt


def briefing(crew=None, book=BOOK, **about):
    return dict(GAME.meeting.briefing(a_game(crew_of(crew or a_warband()), **about), book).entries)


def post_game(crew=None, *, out=(), deeds=(), told=(), result="lost", **more):
    crew = crew_of(crew or a_warband())
    about = {key: more.pop(key) for key in ("kind", "against", "number") if key in more}
    rows = {"warband": dict(told), **dict(deeds)}
    rows |= {name: rows.get(name, {}) | {"ended": "Incapacitated"} for name in out}
    return play(GAME.after_battle, crew, a_game(crew, result=result, **about), record=rows, **more)


def by_hand(crew, *deals):
    return play(GAME.adjusting, crew, adjust=deals)


# Deals


def unit(name, cost=10, **more):
    return deal("unit", name=name, cost=cost, **more)


def buy(name, *holders, cost=10, category="Melee weapon"):
    return deal("gear", name=name, cost=cost, category=category, holder=list(holders))


def agent(name):
    return deal("agent", agent=name)


GUARD = deal("henchman")
CAPTAIN = unit("Captain", 70)
