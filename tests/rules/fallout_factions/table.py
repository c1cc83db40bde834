"""Plays Fallout: Factions' sequences as the services do, with the dice and choices a test gives."""

from dataclasses import dataclass, field
from uuid import uuid4

import pytest

from rules.engine.crew import Crew
from rules.engine.facts import BattleFacts, FoundingFacts, Result, SideFacts
from rules.engine.fields import Pick, Picks
from rules.engine.prompts import Choose, Grid, Rolls, Shop
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough, Run
from rules.fallout_factions import GAME
from rules.fallout_factions.terms import CONTROL, SCOUTING
from tests.rules.answers import OPPOSITE, deal, keyed, keyed_rows, order
from tests.rules.fallout_factions.crews import WASTELAND, model, rivals

BOOK = GAME.rulebook()
FIRST_QUEST = {"line": {"name": "Rebuild"}, "Goal 1": {"text": "Win a game", "target": 2}}


def house_rules(**numbers):
    return GAME.rulebook({"numbers": numbers})


NO_ROUTINE_XP = house_rules(xp_for_playing=0, xp_failed_test=0, xp_champion_down=0)


def refused(reason):
    return pytest.raises(Refusal, match=reason)


class Model:
    """A model, as a player reads it off the card."""

    def __init__(self, fighter, crew, book):
        self.card = GAME.card(fighter, crew, book)
        self.status = fighter.status
        self.rating = self.card.value.value
        self.absent = "Absent" in self.card.badges
        self.leads = "Leader" in self.card.tags
        self.stats = {cell.key: int(cell.text.rstrip("*")) for cell in self.card.stats}
        self.starred = {cell.key for cell in self.card.stats if cell.text.endswith("*")}
        panels = {panel.title: dict(panel.entries) for panel in self.card.panels}
        self.perks = set(panels.get("Perks", ()))
        self.weapons = panels.get("Weapons", {})


@dataclass
class After:
    """A crew after a sequence, with the questions that were asked on the way.

    Its totals and counters read as attributes: `after.reputation`, `after.caps`.
    """

    crew: Crew
    book: object = field(repr=False)
    run: Run = field(repr=False)
    prompts: list = field(repr=False)

    def __getitem__(self, name):
        (fighter,) = (f for f in self.crew.everyone if f.name == name)
        return Model(fighter, self.crew, self.book)

    def __getattr__(self, name):
        if name in GAME.counters:
            return self.crew.count(name)
        raise AttributeError(name)

    @property
    def totals(self):
        return GAME.figures(self.crew, self.book)

    @property
    def reputation(self):
        return self.totals["reputation"]

    @property
    def panels(self):
        return {panel.title: dict(panel.entries) for panel in GAME.panels(self.crew, self.book)}

    @property
    def control(self):
        return {at: n for at, key in CONTROL.items() if (n := self.crew.count(key))}

    @property
    def scouting(self):
        return {at: n for at, key in SCOUTING.items() if (n := self.crew.count(key))}

    @property
    def home(self):
        return next((mark.name for mark in self.crew.marked("home_turf")), None)

    @property
    def roster(self):
        return [model.name for model in self.crew.roster]

    @property
    def chems(self):
        return sorted(dose.name for dose in self.crew.stash)

    @property
    def actions(self):
        """How many Story Actions the player was told that they have."""
        return int(self.asked("action")[0].title.rpartition(" ")[2])

    def said(self, kind):
        return " ".join(line.text for line in self.run.transcript if line.kind == kind)

    def asked(self, topic):
        return [prompt for prompt in self.prompts if topic_of(prompt) == topic]

    def offered(self, topic, nth=0):
        return {o.label for o in self.asked(topic)[nth].input.options if not o.barred}

    def barred(self, topic, nth=-1):
        """What a prompt showed as barred, with each reason."""
        return {label: reason for label, reason, _ in barred_answers(self.asked(topic)[nth])}


def topic_of(prompt):
    return "" if isinstance(prompt, Rolls) else prompt.key.partition(":")[0].replace("-", "_")


def barred_answers(prompt):
    """Each barred thing on a prompt: its label, the reason, and an answer that picks it anyway."""
    match prompt:
        case Choose():
            yield from _barred(prompt.input)
        case Grid():
            for row in prompt.rows:
                if row.barred:
                    yield row.label, row.barred, {row.key: {}}
                for first in row.inputs[:1]:
                    for label, reason, value in _barred(first):
                        yield label, reason, {row.key: {first.key: value}}
        case Shop():
            for form in prompt.deals:
                for first in form.inputs[:1]:
                    for label, reason, value in _barred(first):
                        line = {"deal": form.key, "values": {first.key: value}}
                        yield label, reason, {"add": [line]}


def _barred(pick):
    for option in pick.options if isinstance(pick, Pick | Picks) else ():
        if option.barred:
            yield option.label, option.barred, [option.key] if pick.kind == "picks" else option.key


def check_barred_is_refused(playthrough, prompt):
    for _, reason, answer in barred_answers(prompt):
        with pytest.raises(Refusal) as refusal:
            playthrough.answered(prompt, answer)
        assert reason in refusal.value.message


def crew_of(crew):
    return crew.crew if isinstance(crew, After) else crew


def play(script, crew, facts=None, *, book=BOOK, dice=(), library=(), turns=(), **answers):
    """Play to the end, trying every barred option on the way to see that it is refused.

    `answers` go by the first word of a prompt's key, and a tuple answers it several times. A shop
    takes a list of deals. Every die and answer given must be used; other questions take defaults.
    """
    playthrough = Playthrough(
        script, crew_of(crew), book, facts, GAME.counters, uuid4(), library=library
    )
    queues = {key: list(a) if isinstance(a, tuple) else [a] for key, a in answers.items()}
    dice, prompts, baskets, run = [*dice], [], {}, playthrough.run()
    while prompt := run.prompt:
        check_barred_is_refused(playthrough, prompt)
        queue = queues.get(topic_of(prompt))
        match prompt:
            case Rolls():
                answer = {roll.key: _faces(roll, dice) for roll in _due(prompt, turns)}
            case Choose() if queue:
                answer = keyed(prompt.input, queue.pop(0))
            case Choose():
                answer = "stop" if topic_of(prompt) == "action" else prompt.default()
            case Grid():
                answer = keyed_rows(prompt, queue.pop(0) if queue else {})
            case Shop():
                if prompt.key not in baskets:
                    baskets[prompt.key] = list(queue.pop(0)) if queue else []
                left = baskets[prompt.key]
                answer = {"add": [order(prompt, *left.pop(0))]} if left else {"done": True}
        prompts.append(prompt)
        playthrough, run = playthrough.answered(prompt, answer)
    assert dice == [], "Some dice were never asked for."
    assert not any(queues.values()), f"Some answers were never asked for: {queues}"
    return After(run.crew, book, run, prompts)


def _due(prompt, turns):
    if not prompt.one_at_a_time:
        return prompt.due
    return [min(prompt.rolls, key=lambda roll: turns.index(roll.label.partition(":")[0]))]


def _faces(roll, dice):
    assert len(dice) >= roll.dice.count, f"No dice were given for {roll.label}."
    return [dice.pop(0) for _ in range(roll.dice.count)]


# Sequences


def a_game(crew, result="drew", enemy=None, number=5, **details):
    own, enemy = SideFacts(crew_of(crew), Result(result)), crew_of(enemy or rivals())
    other = SideFacts(enemy, Result(OPPOSITE.get(result, result)))
    return BattleFacts(number, "", own, (other,), details={"location": WASTELAND} | details)


def story_phase(crew, *, incapacitated=(), sat_out=(), record=(), scenario="other", **more):
    """Aftermath is rolled in the order of `incapacitated`. Only the rules under test give XP."""
    about = {key: more.pop(key) for key in ("result", "enemy", "number", "location") if key in more}
    attacker = {True: crew_of(crew).id, False: "Rivals", None: "nobody"}[more.pop("attacks", None)]
    facts = a_game(crew, outcomes=scenario, attacker=attacker, **about)
    rows = {name: {"ended": "Incapacitated"} for name in incapacitated}
    rows |= {name: {"ended": "Sat out"} for name in sat_out} | dict(record)
    for key, row in {"told": "crew", "gains": "gains", "feats": "scenario"}.items():
        rows |= {row: more.pop(key)} if key in more else {}
    more.setdefault("book", NO_ROUTINE_XP)
    return play(GAME.after_battle, crew, facts, turns=incapacitated, record=rows, **more)


def control(changes):
    return {CONTROL[at]: by for at, by in changes.items()}


def get_ready(crew, *, benched=(), against=None, **more):
    about = {key: more.pop(key) for key in ("enemy", "number", "location") if key in more}
    rows = {name: {"plays": False} for name in benched}
    if against is not None:
        about["enemy"] = rivals(model("Horde", "Grunt", against - 40))
    facts = a_game(crew, "undecided", **about)
    return play(GAME.meeting.preparing, crew, facts, line_up=rows, **more)


def found_crew(*deals, faction="The Minutemen", follows=None, **more):
    crew = Crew(id="Founders", name="Founders", faction=faction)
    if not more.get("book", BOOK).numbers.settle_after_first_game and "line" not in more:
        more.setdefault("quest_goals", FIRST_QUEST)
    facts = FoundingFacts(crew_of(follows))
    return play(GAME.founding, crew, facts, founding=list(deals), **more)


def by_hand(crew, *deals):
    return play(GAME.adjusting, crew, adjust=list(deals))


# Deals


def recruit(profile, name="Newcomer"):
    return deal("recruit", profile=profile, name=name)


def recruits(profile, count):
    return [recruit(profile, f"{profile} {n}") for n in range(count)]


def type_in(name, grade="Grunt", cost=20, weapons="Stick", **more):
    return deal(
        "custom_model", name=name, profile=name, grade=grade, cost=cost, weapons=weapons, **more
    )


def bring(veteran, leads=False):
    return deal("legacy", veteran=veteran, leads=leads)


def fit(weapon, mod):
    return deal("mod", mod=f"{weapon}|{mod}")


def buy(*chems):
    return deal("chem", chem=list(chems))


COLONEL = recruit("Colonel: Scoped Laser Musket", "Ronnie")
