"""What a sequence's function is handed: the crew, the rulebook, and ways to ask and to change."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar
from uuid import UUID

from rules.engine.baskets import Basket, Order
from rules.engine.changes import Adjust, Change
from rules.engine.counters import Counter, shortfalls
from rules.engine.crew import Crew, Fighter, Mark
from rules.engine.deals import Deal
from rules.engine.deeds import Grouping, Struck
from rules.engine.dice import dice
from rules.engine.fields import LAPSED, Option, Pick, Picks, Values
from rules.engine.ids import derived
from rules.engine.prompts import (
    BasketLine,
    Choose,
    Grid,
    GridRow,
    Outcome,
    Prompt,
    Rolls,
    Shop,
    WantedRoll,
)
from rules.engine.refusal import Refusal, Waivable
from rules.engine.rulebook import Row, Rulebook, Table
from rules.engine.transcript import Asked, Line, LineKind, Tally
from rules.engine.waivers import Barred, Rule

BookT_co = TypeVar("BookT_co", bound=Rulebook, covariant=True)
FactsT_co = TypeVar("FactsT_co", covariant=True)


class Waiting(Exception):
    """Stops a run at a prompt that has no answer yet.

    A shop's `add` carries out more orders from where it stopped, and gives the next wait.
    """

    def __init__(
        self,
        prompt: Prompt,
        deals: Sequence[Deal] = (),
        add: Callable[[object], "Waiting"] | None = None,
    ) -> None:
        self.prompt, self.deals, self.add = prompt, deals, add


@dataclass(frozen=True)
class Roll:
    """A roll to ask for, `on` a table or on bare dice.

    `reads` puts its score into words; `reads_faces` does so where each die counts by itself.
    """

    purpose: str
    label: str
    on: Table[Row] | str
    about: Fighter | None = None
    attempt: int = 1
    reads: Callable[[int], str] | None = None
    reads_faces: Callable[[Sequence[int]], str] | None = None

    @property
    def dice(self) -> str:
        return self.on if isinstance(self.on, str) else self.on.dice

    @property
    def key(self) -> str:
        return (
            f"{self.purpose}:{self.about.id if self.about else 'crew'}:{self.dice}:{self.attempt}"
        )

    @property
    def title(self) -> str:
        return f"{self.about.name}: {self.label}" if self.about else self.label

    def wanted(self) -> WantedRoll:
        if isinstance(self.on, str):
            return WantedRoll(self.key, self.title, dice(self.dice))
        outcomes = tuple(Outcome(r.rolls[0], r.span, r.name, r.text) for r in self.on.rolled)
        return WantedRoll(self.key, self.title, dice(self.dice), self.on.name, outcomes)

    def in_words(self, faces: Sequence[int]) -> str:
        score = dice(self.dice).score(faces)
        if self.reads_faces:
            return self.reads_faces(faces)
        if self.reads:
            return self.reads(score)
        if isinstance(self.on, str):
            return str(score)
        row = self.on.at(score)
        return f"{row.name}. {row.text}" if row.text else row.name


class Play(Generic[BookT_co, FactsT_co]):
    def __init__(
        self,
        *,
        crew: Crew,
        book: BookT_co,
        facts: FactsT_co,
        counters: Mapping[str, Counter],
        library: Sequence[Mark],
        allowed: Collection[str],
        answers: Mapping[str, Any],
        namespace: UUID,
        stop_at: str,
        struck: Sequence[Change],
        answered_for: Callable[[], Crew],
    ) -> None:
        self.crew = crew
        self.answered_for = answered_for
        self.book = book
        self.facts = facts
        self.counters = counters
        self.library = library
        self.changes: list[Change] = []
        self.tallies: list[Tally] = []
        self.transcript: list[Line] = []
        self.foretold: list[str] = []
        self.asked: dict[str, Asked] = {}
        self.blocks: dict[Waivable, None] = {}
        self.current_step = ""
        self._allowed = allowed
        self._deeds: dict[str, Grouping] = {}
        self._open_deed = ""
        self._struck = Struck(struck)
        self._struck_deeds: set[str] = set()
        self._sent: list[tuple[str, str, Change]] = []
        self._said_in: dict[str, list[Line]] = {}
        self._answers = answers
        self._namespace = namespace
        self._stop_at = stop_at

    # Telling

    def step(self, name: str) -> None:
        self.current_step = name

    def note(self, text: str) -> None:
        self._say("note", text)

    def skip(self, text: str) -> None:
        self._say("skip", text)

    def highlight(self, text: str) -> None:
        self._say("highlight", text)

    def warn(self, text: str) -> None:
        self._say("warning", text)

    def headline(self, text: str) -> None:
        self._say("headline", text)

    def foretell(self, text: str) -> None:
        """Say what is done here, for the preview of defaults. It must not rest on any die."""
        self.foretold.append(text)

    # Changing

    def new_id(self, *parts: object) -> str:
        """An id for something created here, the same on every replay."""
        return str(derived(self._namespace, ":".join(map(str, parts))))

    def now(self, fighter: Fighter) -> Fighter:
        """A fighter with every change so far."""
        return self.crew.fighters[fighter.id]

    def change(self, *changes: Change) -> None:
        for change in changes:
            if not self._open_deed and self._struck.takes([change]):
                continue
            after = change.apply(self.crew)
            if isinstance(change, Adjust) and change.by < 0:
                for shortfall in shortfalls(self.crew, after, self.counters):
                    raise Refusal(str(shortfall))
            self.crew = after
            self.changes.append(change)

    @contextmanager
    def deed(self, label: str, key: str = "") -> Iterator[None]:
        """Make all that the block does one thing to undo. A later block with its key adds to it.

        One that the arbitrator has undone leaves only its dice, and play goes on without it.
        """
        if self._open_deed:
            yield
            return
        crew, first, said = self.crew, len(self.changes), len(self.transcript)
        key = self._open_deed = key or f"{first} {label}"
        try:
            yield
        finally:
            self._open_deed = ""
        told = self._said_in.setdefault(key, [])
        told += [line for line in self.transcript[said:] if line.kind != "roll"]
        if self._struck.takes(self.changes[first:]) or key in self._struck_deeds:
            self._struck_deeds.add(key)
            self.crew, self.changes[first:] = crew, []
            self.transcript[:] = [a for a in self.transcript if not any(a is b for b in told)]
        earlier = self._deeds[key].places if key in self._deeds else ()
        self._deeds[key] = Grouping(label, (*earlier, *range(first, len(self.changes))))

    def fate_of(self, fighter: Fighter, fate: str) -> AbstractContextManager[None]:
        """The deed of a fighter's leaving the roster, with its news and whatever comes of it."""
        return self.deed(f"{fighter.name} is {fate}", f"fate:{fighter.id}")

    @property
    def sent(self) -> dict[str, list[Change]]:
        by_crew: dict[str, list[Change]] = {}
        for deed, crew_id, change in self._sent:
            if deed not in self._struck_deeds:
                by_crew.setdefault(crew_id, []).append(change)
        return by_crew

    @property
    def groupings(self) -> list[Grouping]:
        return [each for each in self._deeds.values() if each.places]

    def bar(self, rule: Rule, reason: str, fighter: Fighter | None = None) -> str:
        """Hand back the reason that a rule blocks something, unless the arbitrator allows it."""
        waivable = rule.about(fighter)
        if not reason or rule.code in self._allowed or waivable.code in self._allowed:
            return ""
        self.blocks[waivable] = None
        return Barred.by(waivable, reason)

    def forbid(
        self, rule: Rule, problem: str, fighter: Fighter | None = None, *, field: str = ""
    ) -> None:
        """Refuse for a rule's sake, if there is a problem that the arbitrator has not allowed."""
        if reason := self.bar(rule, problem, fighter):
            raise Refusal(f"{reason.removesuffix('.')}.", field=field, because=reason)

    def adjust(self, counter: str, by: int, reason: str, fighter: Fighter | None = None) -> None:
        if by:
            self.change(Adjust((fighter or self.crew).id, counter, by, reason))

    def repay(self, counter: str) -> None:
        """Pay off as much as a counter can of the debt that a correction left on it."""
        debt = self.counters[counter].debt
        repaid = min(self.crew.count(debt), self.crew.count(counter))
        self.adjust(counter, -repaid, "Debt repaid")
        self.adjust(debt, -repaid, "Debt repaid")

    def send(self, crew_id: str, change: Adjust) -> None:
        """Change another crew, in a ledger entry of its own."""
        self._sent.append((self._open_deed, crew_id, change))

    def tally(self, measure: str, amount: int, crew_id: str = "") -> None:
        self.tallies.append(Tally(crew_id or self.crew.id, measure, amount))

    # Asking

    def roll(self, roll: Roll, text: str = "") -> int:
        return self.roll_all(roll.title, [roll], text)[0]

    def roll_all(self, title: str, rolls: Sequence[Roll], text: str = "") -> list[int]:
        """Ask for a batch of rolls on one screen, and return their scores."""
        thrown = self.throw_all(title, rolls, text)
        return [dice(roll.dice).score(faces) for roll, faces in zip(rolls, thrown, strict=True)]

    def throw(self, roll: Roll, text: str = "") -> list[int]:
        return self.throw_all(roll.title, [roll], text)[0]

    def throw_all(self, title: str, rolls: Sequence[Roll], text: str = "") -> list[list[int]]:
        """Like `roll_all`, but returning each roll's faces."""
        thrown, missing = [], []
        for roll in rolls:
            if roll.key == self._stop_at:
                raise Waiting(Rolls(key=roll.key, title=title, text=text, rolls=(roll.wanted(),)))
            faces = self._answers.get(roll.key)
            if faces is None:
                missing.append(roll.wanted())
                continue
            thrown.append(list(faces))
            words = roll.in_words(faces)
            self._pass(Asked(roll.key, roll.title, self.current_step, batch=rolls[0].key))
            self.transcript.append(
                Line(self.current_step, "roll", words, roll.key, roll.title, roll.dice, (*faces,))
            )
        if missing:
            raise Waiting(Rolls(key=missing[0].key, title=title, text=text, rolls=tuple(missing)))
        return thrown

    def roll_in_turn(
        self, title: str, rolls: Sequence[Roll], text: str = ""
    ) -> Iterator[tuple[Roll, int]]:
        """Yield each roll with its score, in the order in which the player makes them."""
        left = {roll.key: roll for roll in rolls}
        for key in [key for key in self._answers if key in left]:
            roll = left.pop(key)
            yield roll, self.roll(roll)
        if wanted := tuple(roll.wanted() for roll in left.values()):
            key = wanted[0].key
            raise Waiting(Rolls(key=key, title=title, text=text, rolls=wanted, one_at_a_time=True))

    def choose(
        self,
        key: str,
        title: str,
        options: Sequence[Option],
        *,
        text: str = "",
        default: str | None = None,
        may_lapse: bool = False,
    ) -> str:
        """Ask for one option, unless there is only one.

        If a correction rules out what was chosen, another is taken; or, with `may_lapse`, "".
        """
        if may_lapse and self._answers.get(key, "") is LAPSED and key != self._stop_at:
            self._pass(Asked(key, title, self.current_step))
            return ""
        if len(options) == 1 and not options[0].barred:
            return options[0].key
        pick = Pick("choice", title, tuple(options), default=default)
        return str(self._ask(Choose(key=key, title=title, text=text, input=pick)))

    def recall(self, key: str) -> Any:
        """The answer to a question already asked in this run, or None."""
        return self._answers.get(key) if key in self.asked else None

    def choose_any(
        self,
        key: str,
        title: str,
        options: Sequence[Option],
        text: str = "",
        *,
        optional: bool = False,
    ) -> list[str]:
        """Ask for any number of options. If `optional`, the run goes on and the review asks."""
        prompt = Choose(key=key, title=title, text=text, input=Picks("choice", title, (*options,)))
        return list(self._ask(prompt, optional=optional))

    def grid(
        self, key: str, title: str, rows: Sequence[GridRow], text: str = ""
    ) -> dict[str, Values]:
        return dict(self._ask(Grid(key=key, title=title, text=text, rows=tuple(rows))))

    def shop(
        self,
        key: str,
        title: str,
        deals: Sequence[Deal],
        purse: Sequence[str] = (),
        text: str = "",
        *,
        required: bool = False,
        outstanding: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        """Carry out a basket. `purse` names the counters that the player is spending.

        `outstanding` says what they must still see to, as the basket stands.
        """
        basket: Basket = self._answers.get(key, Basket(orders=[], added=0, done=False))
        by_key = {deal.key: deal for deal in deals}
        names = tuple(fighter.name for fighter in self.crew.fighters.values())

        def carried_out(orders: Sequence[Order]) -> tuple[BasketLine, ...]:
            return tuple(
                self._carry_out(by_key.get(o["deal"]), o["id"], o["values"]) for o in orders
            )

        def prompt(basket: Basket, lines: tuple[BasketLine, ...]) -> Shop:
            return Shop(
                key=key,
                title=title,
                text=text,
                deals=tuple(deal.form() for deal in deals),
                lines=lines,
                purse=tuple((self.counters[c].label, self.crew.count(c)) for c in purse),
                basket=basket,
                namespace=self._namespace,
                required=required,
                outstanding=tuple(outstanding()),
                names=names,
                hiring=frozenset(deal.key for deal in deals if deal.hires),
                copied=frozenset(deal.key for deal in deals if deal.is_copied),
            )

        def waiting(basket: Basket, lines: tuple[BasketLine, ...]) -> Waiting:
            blocks, shop = dict(self.blocks), prompt(basket, lines)

            def add(orders: object) -> Waiting:
                fuller, self.blocks = shop.clean({"add": orders}), blocks
                return waiting(fuller, lines + carried_out(fuller["orders"][len(lines) :]))

            # A deed round the shop is closed as the run stops, so it cannot be gone on with.
            return Waiting(shop, deals, None if basket["done"] or self._open_deed else add)

        lines = carried_out(basket["orders"])
        if not basket["done"] or key == self._stop_at or any(line.problem for line in lines):
            raise waiting(basket, lines)
        self._pass(Asked(key, title, self.current_step))

    def _carry_out(self, deal: Deal | None, line_id: str, values: Values) -> BasketLine:
        """Run one line of a basket. One that is refused leaves no trace but its problem."""
        if deal is None:
            return BasketLine(line_id, "A deal", "It has ended.")
        if deal.barred:
            return BasketLine(line_id, deal.label, f"{deal.barred}.")
        crew, changed, said = self.crew, len(self.changes), len(self.transcript)
        try:
            with self.deed(deal.label, line_id):
                text = deal.make(line_id, values)
        except Refusal as refusal:
            self.crew = crew
            del self.changes[changed:], self.transcript[said:]
            problem = Barred.by(refusal.rule, refusal.message) if refusal.rule else refusal.message
            return BasketLine(line_id, deal.label, problem)
        self._deeds[line_id] = replace(self._deeds[line_id], label=text)
        if line_id not in self._struck_deeds:
            self.note(text)
        return BasketLine(line_id, text)

    def _ask(self, prompt: Choose | Grid, *, optional: bool = False) -> Any:
        if prompt.key == self._stop_at or not (optional or prompt.key in self._answers):
            raise Waiting(prompt)
        self._pass(Asked(prompt.key, prompt.title, self.current_step, is_optional=optional))
        answered = prompt.key in self._answers
        return prompt.clean(self._answers[prompt.key] if answered else prompt.default())

    def _pass(self, asked: Asked) -> None:
        if asked.key in self.asked:
            raise RuntimeError(f"The key {asked.key!r} is used twice in one run.")
        self.asked[asked.key] = asked

    def _say(self, kind: LineKind, text: str) -> None:
        self.transcript.append(Line(self.current_step, kind, text))
