"""Running a sequence: from the top, as far as its answers reach."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from rules.engine.changes import CHANGES, Change
from rules.engine.counters import Counter
from rules.engine.crew import Crew, Mark
from rules.engine.deals import Deal
from rules.engine.deeds import Grouping
from rules.engine.names import namesakes
from rules.engine.play import Play, Waiting
from rules.engine.prompts import Prompt, Rolls, Shop
from rules.engine.refusal import Conflict, Refusal, Waivable
from rules.engine.relabelling import relabelled
from rules.engine.rulebook import Rulebook
from rules.engine.transcript import Asked, Line, Tally


@dataclass(frozen=True)
class Script:
    """A sequence of the rulebook: its name, its steps, and the function that plays it."""

    title: str
    steps: tuple[str, ...]
    play: Callable[[Play[Any, Any]], None]


@dataclass(frozen=True)
class Run:
    """How far a sequence got. `problem` says why an answered prompt is open again.

    `blocks` are the rules that stood in the way of something, which an arbitrator could waive.
    `deals` are those of an open shop. Its `add` buys more without a replay, and uses this run up.
    """

    crew: Crew
    changes: list[Change]
    groupings: list[Grouping]
    blocks: list[Waivable]
    sent: dict[str, list[Change]]
    tallies: list[Tally]
    transcript: list[Line]
    foretold: list[str]
    asked: dict[str, Asked]
    step: str
    prompt: Prompt | None
    problem: Refusal | None = None
    deals: Sequence[Deal] = field(default=(), compare=False)
    add: Callable[[object], "Run"] | None = field(default=None, compare=False)

    @property
    def digest(self) -> str:
        everything = [*self.changes, *(c for key in sorted(self.sent) for c in self.sent[key])]
        return hashlib.sha256(CHANGES.dump_json(everything)).hexdigest()[:16]

    def is_locked(self, key: str) -> bool:
        """Whether an answer is a roll or came before one, so that changing it needs a reason."""
        asked = list(self.asked)
        return key in asked and any(self.asked[k].is_roll for k in asked[asked.index(key) :])


@dataclass(frozen=True)
class Playthrough:
    """A script with all it needs to run, and the answers so far.

    Rolls are answers too, in the order they were made. `library` holds the marks that the
    campaign's crews share with each other. `allowed` are the codes of the waived rules,
    and `struck` the changes that the arbitrator has undone. In a correction's replay,
    `answered_for` reads the crew's own marks and counters as they were when the answers were given.
    """

    script: Script
    crew: Crew
    book: Rulebook
    facts: object
    counters: Mapping[str, Counter]
    namespace: UUID
    answers: Mapping[str, Any] = field(default_factory=dict)
    library: Sequence[Mark] = ()
    allowed: Collection[str] = ()
    struck: Sequence[Change] = ()
    answered_for: Callable[[], Crew] | None = None

    def run(self, stop_at: str = "") -> Run:
        """Play from the top to the first open prompt, or to the one named by `stop_at`.

        A refusal from the rules reopens the last question that was not a roll.
        """
        play = Play(
            crew=self.crew,
            book=self.book,
            facts=self.facts,
            counters=self.counters,
            library=self.library,
            allowed=self.allowed,
            answers=self.answers,
            namespace=self.namespace,
            stop_at=stop_at,
            struck=self.struck,
            answered_for=self.answered_for or (lambda: self.crew),
        )
        try:
            self.script.play(play)
        except Waiting as waiting:
            return _run_of(play, waiting)
        except Refusal as refusal:
            choices = [key for key, asked in play.asked.items() if not asked.is_roll]
            if not choices:
                raise
            return replace(self.run(stop_at=choices[-1]), problem=refusal)
        return _run_of(play, None)

    def prompt_at(self, key: str, run: Run) -> Prompt:
        """The open prompt of `run`, or one that it got past."""
        prompt = self.run(stop_at=key).prompt if key in run.asked else run.prompt
        if prompt is None or prompt.key != key:
            raise Conflict("That question is no longer open.")
        return prompt

    def answered(self, prompt: Prompt, answer: object) -> tuple["Playthrough", Run]:
        """Take an answer and run on, or refuse it."""
        cleaned: Any = prompt.clean(answer)
        given = cleaned if isinstance(prompt, Rolls) else {prompt.key: cleaned}
        playthrough = replace(self, answers={**self.answers, **given})
        run = playthrough.run()
        if run.prompt and run.prompt.key == prompt.key:
            if run.problem:
                raise run.problem
            if isinstance(prompt, Shop) and isinstance(run.prompt, Shop):
                _refuse_bad_lines(prompt, run.prompt)
        return playthrough, run

    def added_to(
        self, key: str, answer: object, run: Run | None = None
    ) -> tuple["Playthrough", Run] | None:
        """What `answered` gives for a plain purchase, going on from any `run` of these answers.

        None for any other answer, and for one that is refused: `answered` says why.
        """
        if not (orders := Shop.additions(answer)):
            return None
        run = run or self.run()
        if not (run.add and run.prompt and run.prompt.key == key):
            return None
        try:
            run = run.add(orders)
        except Refusal:
            return None
        if not isinstance(run.prompt, Shop) or any(line.problem for line in run.prompt.lines):
            return None
        return replace(self, answers={**self.answers, key: run.prompt.basket}), run


def _run_of(play: Play[Any, Any], waiting: Waiting | None) -> Run:
    add = waiting.add if waiting else None
    return Run(
        crew=play.crew,
        changes=play.changes,
        groupings=play.groupings,
        blocks=list(play.blocks),
        sent=play.sent,
        tallies=play.tallies,
        transcript=play.transcript,
        foretold=play.foretold,
        asked=play.asked,
        step=play.current_step,
        prompt=relabelled(waiting.prompt, namesakes(play.crew)) if waiting else None,
        deals=waiting.deals if waiting else (),
        add=(lambda orders: _run_of(play, add(orders))) if add else None,
    )


def _refuse_bad_lines(before: Shop, after: Shop) -> None:
    """A new line must work; old ones that no longer do must go before the basket is done."""
    known = {line.id for line in before.lines}
    for index, (order, line) in enumerate(zip(after.basket["orders"], after.lines, strict=True)):
        if line.problem and line.id not in known:
            fitted = sum(each.id not in known for each in after.lines[:index])
            first = f"Not all of these fit, so none was added. After the first {fitted}: "
            raise Refusal(
                first * bool(fitted) + line.problem, field=order["deal"], because=line.problem
            )
        if line.problem and after.basket["done"]:
            raise Refusal(
                f"Remove the line that no longer works: {line.problem}", because=line.problem
            )
