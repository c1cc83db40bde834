"""Plays a companion as the pages do, and a points game's sequences as the services do."""

import json
import re
from random import Random
from uuid import uuid4

import pytest

from rules.engine.companion import Said
from rules.engine.crew import Crew
from rules.engine.facts import BattleFacts, FoundingFacts, Result, SideFacts
from rules.engine.fields import Check, Count, Pick, Picks
from rules.engine.prompts import Grid
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough
from rules.site.tabletop import lay
from tests.rules.answers import deal, keyed, keyed_rows, order


def refused(reason):
    return pytest.raises(Refusal, match=re.escape(reason))


class Table:
    """A game in progress. `said` is what the last move put in the log."""

    def __init__(self, game, companion=None, *, crews=(), kit=None, seed=1, **numbers):
        house_rules = {"numbers": numbers} if numbers else None
        self.scene = lay(game, companion or game.companion, house_rules, crews, kit and kit.scene)
        self.chance = Random(seed)
        self.lines = []

    @property
    def state(self):
        return self.scene.state

    @property
    def moves(self):
        return self.scene.moves

    @property
    def said(self):
        return " ".join(line.text for line in self.lines if not line.faces)

    @property
    def rolled(self):
        return [line.dice for line in self.lines if line.faces]

    @property
    def points(self):
        return {score.points.label: score.points.value for score in self.scene.scores}

    def tap(self, key, /, *faces, **values):
        """Make a move, typing in `faces` as its rolls come up. Every one must be asked for."""
        inputs = {f.key: f for f in self.moves[key].inputs} if key in self.moves else {}
        values = {name: keyed(inputs.get(name), value) for name, value in values.items()}
        faces, thrown = list(faces), []
        while wanted := (played := self.scene.play(key, values, self.chance, thrown)).wanted:
            assert faces, f"No die was given for {wanted.label}"
            thrown.append(Said(wanted.label, wanted.dice, wanted.clean(faces[: wanted.count])))
            del faces[: wanted.count]
        assert not faces, f"Some dice were never asked for: {faces}"
        return self._keep(played)

    def tap_any(self, weight):
        """Make a random open move, with random values and the app's dice. Return its key."""
        moves = [move for move in self.moves.values() if not move.barred and not move.chosen]
        (move,) = self.chance.choices(moves, [weight(move) for move in moves])
        values = {field.key: _any_value(field, self.chance) for field in move.inputs}
        before = json.dumps(self.scene.stored)
        try:
            played = self.scene.play(move.key, values, self.chance, app_rolls=True)
        except Refusal:
            assert move.inputs, f"{move.key} was offered and then refused"
            played = None
        assert json.dumps(self.scene.stored) == before
        if played:
            assert self._keep(played).said
        return move.key

    def _keep(self, played):
        stored = json.loads(json.dumps(played.stored))
        self.scene = type(self.scene)(self.scene.game, self.scene.companion, stored)
        self.lines = played.lines
        return self


def _any_value(field, chance):
    match field:
        case Check():
            return chance.random() < 0.5
        case Count():
            return chance.choice([field.default, field.default, field.low, min(field.high, 6)])
        case Pick():
            return chance.choice(field.options).key
        case Picks():
            return [option.key for option in field.options if chance.random() < 0.7]
    if field.key.startswith("action_"):
        return chance.choice(["Hide", "Fight", "Shoot (1-4) or Flee (5-10)", "Seek Cover"])
    return f"Name {chance.randrange(30)}" if field.required else ""


# Campaigns


def sit_down(game, script, crew, facts=None, **numbers):
    return Playthrough(
        script, crew, game.rulebook({"numbers": numbers}), facts, game.counters, uuid4()
    )


def finish(playthrough, *deals, rows=()):
    """Play a sequence of one grid or one basket."""
    run = playthrough.run()
    if isinstance(run.prompt, Grid):
        _, run = playthrough.answered(run.prompt, keyed_rows(run.prompt, dict(rows)))
    else:
        for line in deals:
            playthrough, run = playthrough.answered(run.prompt, {"add": [order(run.prompt, *line)]})
        _, run = playthrough.answered(run.prompt, {"done": True})
    assert run.prompt is None
    return run


def recruit(name, **stats):
    return deal("recruit", name=name, **stats)


def found(game, name, *members):
    """`members` are names, or recruits with stats of their own."""
    deals = [recruit(each) if isinstance(each, str) else each for each in members]
    crew = Crew(id=name, name=name, faction="")
    return finish(sit_down(game, game.founding, crew, FoundingFacts()), *deals).crew


def by_hand(game, crew, *deals):
    return finish(sit_down(game, game.adjusting, crew), *deals).crew


def write_up(game, crew, rows=(), *, table=None, result="won", **numbers):
    """Report a game, from a finished `table` if there was one."""
    scores = [score for score in table.scene.scores if score.crew == crew.id] if table else []
    sheet = json.loads(json.dumps(scores[0].sheet)) if scores else {}
    facts = BattleFacts(1, "", SideFacts(crew, Result(result), sheet), ())
    return finish(sit_down(game, game.after_battle, crew, facts, **numbers), rows=rows)


def member(crew, name):
    return next(fighter for fighter in crew.everyone if fighter.name == name)


def tallies(run):
    return {tally.measure: tally.amount for tally in run.tallies}


def told(run, kind):
    return " ".join(line.text for line in run.transcript if line.kind == kind)
