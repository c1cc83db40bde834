"""A shop laid out on the crew's cards.

The lists to hire and buy from do not depend on who is picked, so a browser keeps them between taps.
What is barred to that fighter is sent beside them, by row.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.sequences.posted import Posted
from campaigns.sequences.screens import Fieldset, Screen
from rules.engine.armoury import Armoury, Reminder, Weapon
from rules.engine.baskets import following
from rules.engine.cards import Card
from rules.engine.crew import Fighter
from rules.engine.deals import HOLDER, STASH, Deal, Tap
from rules.engine.fields import Pick, Picks, Values
from rules.engine.game import AnyGame
from rules.engine.names import namesakes, suggested
from rules.engine.prompts import BasketLine, Shop
from rules.engine.rulebook import Rulebook
from rules.engine.script import Run
from web.inputs import Bound

HIRE = "hire"
ROWS_FOR_EACH_DEAL = 100_000


@dataclass(frozen=True)
class Row:
    """Something that one tap adds. `order` is what its button sends."""

    number: int
    tap: Tap
    order: str
    weapon: Weapon | None = None
    reminders: Sequence[Reminder] = ()


@dataclass(frozen=True)
class Shelf:
    title: str
    rows: list[Row]


@dataclass(frozen=True)
class Stocked:
    """A shelf of one deal's `goods`: each a row's number, key, label and price."""

    title: str
    deal: Deal
    armoury: Armoury
    goods: list[tuple[int, str, str, str]]

    @property
    def rows(self) -> Iterator[Row]:
        for number, key, label, price in self.goods:
            tap, weapon = Tap(label, {self.deal.each: [key]}, price), self.armoury.weapon(label)
            reminders = self.armoury.reminders([weapon], [] if weapon.profiles else [label])
            yield Row(number, tap, _order(self.deal, tap.values), weapon, reminders)


@dataclass(frozen=True)
class Member:
    builder: "Builder"
    fighter: Fighter
    name: str

    @property
    def basis(self) -> object:
        """What their card is made from. An item may stand for a fighter, as a Pet's does."""
        crew = self.builder.run.crew
        as_an_item = crew.items.get(self.fighter.details.get("item", ""))
        return self.fighter.id, crew.fighters, crew.marks, crew.gear(self.fighter.id), as_an_item

    @property
    def card(self) -> Card:
        builder = self.builder
        return builder.game.cards([self.fighter], builder.run.crew, builder.book)[0]


@dataclass(frozen=True)
class Builder:
    """`wanted` is the id of the fighter who was asked for, or `STASH` or `HIRE`."""

    run: Run
    screen: Screen
    game: AnyGame
    book: Rulebook
    wanted: str

    @property
    def shop(self) -> Shop:
        assert isinstance(self.run.prompt, Shop)
        return self.run.prompt

    @cached_property
    def can_hire(self) -> bool:
        return any(deal.hires for deal in self.run.deals)

    @cached_property
    def has_a_stash(self) -> bool:
        return bool(self.stock or self.run.crew.stash or self._lines[STASH])

    @property
    def stashed(self) -> list[str]:
        counts = Counter(item.name for item in self.run.crew.stash)
        return [f"{name} ×{n}" if n > 1 else name for name, n in counts.items()]

    @cached_property
    def on(self) -> str:
        """A new hire is picked at once, so that the next tap equips them."""
        roster, sent = [fighter.id for fighter in self.run.crew.roster], self.screen.sent
        if not self.screen.refusal and (sent.deal in self.shop.hiring or "copy" in sent.data):
            hires = [o["id"] for o in self.shop.basket["orders"] if o["deal"] in self.shop.hiring]
            if hires and hires[-1] in roster:
                return hires[-1]
        if self.wanted in (*roster, STASH, *[HIRE] * self.can_hire):
            return self.wanted
        return roster[0] if roster else HIRE

    @cached_property
    def fighter(self) -> Fighter | None:
        return self.run.crew.fighters.get(self.on)

    @cached_property
    def members(self) -> list[Member]:
        crew, names = self.run.crew, namesakes(self.run.crew)
        return [Member(self, each, names.get(each.id, each.name)) for each in crew.roster]

    @property
    def picked(self) -> Member | None:
        return next((each for each in self.members if each.fighter.id == self.on), None)

    @property
    def others(self) -> list[Member]:
        return [each for each in self.members if each.fighter.id != self.on]

    @property
    def is_new(self) -> bool:
        """Whether the picked fighter was hired in this basket."""
        return any(order["id"] == self.on for order in self.shop.basket["orders"])

    @property
    def next_name(self) -> str:
        return suggested(self.run.crew)

    @property
    def lines(self) -> list[BasketLine]:
        return [line for line in self._lines[self.on] if line.id != self.on and not line.problem]

    @property
    def broken(self) -> list[BasketLine]:
        return [line for line in self.shop.lines if line.problem]

    @cached_property
    def _lines(self) -> dict[str, list[BasketLine]]:
        """By the fighter that each concerns. The rest are the stash's."""
        orders = self.shop.basket["orders"]
        whose: dict[str, str] = {}
        for fighter in self.run.crew.roster:
            own = [o["id"] for o in orders if fighter.id in (o["id"], *o["values"].values())]
            whose |= {order["id"]: fighter.id for order in following(orders, own)}
        lines = defaultdict(list)
        for line in self.shop.lines:
            lines[whose.get(line.id, STASH)].append(line)
        return lines

    @cached_property
    def choices(self) -> list[Shelf]:
        """What can be done to the picked fighter, or to the stash."""
        groups = defaultdict(list)
        for deal in (each for each in self.run.deals if not (each.hires or each.barred)):
            for tap in deal.taps(self.fighter) if deal.taps and self.on != HIRE else ():
                groups[tap.group].append(Row(0, tap, _order(deal, tap.values)))
        return [Shelf(title, rows) for title, rows in groups.items()]

    @cached_property
    def hires(self) -> list[Row]:
        deals = (deal for deal in self.run.deals if deal.hires)
        taps = ((deal, tap) for deal in deals for tap in (deal.taps(None) if deal.taps else ()))
        return [Row(n, tap, _order(deal, tap.values)) for n, (deal, tap) in enumerate(taps)]

    @property
    def hires_basis(self) -> object:
        """The list is hidden but while hiring, so an old one will do until then."""
        return self.hires if self.on == HIRE else HIRE

    @cached_property
    def stock(self) -> list[Stocked]:
        """Each deal numbers its own rows, so that one which grows leaves the others as they are."""
        forms, shelves = {form.key: form for form in self.shop.deals}, {}
        deals = [deal for deal in self.run.deals if deal.stock]
        for place, deal in enumerate(deals, 1):
            fields = (field for field in forms[deal.key].inputs if field.key == deal.each)
            options = next((field.options for field in fields if isinstance(field, Picks)), ())
            for number, each in enumerate(options, place * ROWS_FOR_EACH_DEAL):
                title = f"{deal.label}: {each.group}" if deals[1:] else each.group
                if title not in shelves:
                    shelves[title] = Stocked(title, deal, self.book.armoury, [])
                shelves[title].goods.append((number, each.key, each.label, each.detail))
        return list(shelves.values())

    @property
    def closed(self) -> list[Deal]:
        return [deal for deal in self.run.deals if deal.stock and deal.barred]

    @property
    def barred(self) -> str:
        """As JSON: the runs of rows that each reason bars, as a first number and a length."""
        rows: dict[str, list[list[int]]] = defaultdict(list)
        for number, reason in filter(lambda each: each[1], self._reasons()):
            if rows[reason] and sum(rows[reason][-1]) == number:
                rows[reason][-1][1] += 1
            else:
                rows[reason].append([number, 1])
        return json.dumps(rows, separators=(",", ":"), ensure_ascii=False)

    def _reasons(self) -> Iterator[tuple[int, str]]:
        if self.on == HIRE:
            yield from ((row.number, row.tap.barred) for row in self.hires)
            return
        goods = ((*each, shelf.deal.stock) for shelf in self.stock for each in shelf.goods)
        for number, key, label, _, why_not in sorted(goods, key=lambda each: each[0]):
            reason = why_not(self.fighter, key) if why_not else ""
            # Its row has the name already, and rows that share a reason are sent together.
            yield number, reason.replace(label, "It", reason.startswith(label))

    @cached_property
    def forms(self) -> list[tuple[Fieldset, bool, int]]:
        """Each deal that is filled in, whether it is in sight, and how often it has been used."""
        deals, used = {deal.key: deal for deal in self.run.deals}, self.shop.basket["orders"]
        return [
            (
                self._for_the_picked(fieldset),
                deal.hires == (self.on == HIRE) or (fieldset.in_use and bool(self.screen.refusal)),
                sum(order["deal"] == deal.key for order in used),
            )
            for fieldset in self.screen.deals
            for deal in [deals[fieldset.of.key]]
            if (deal.is_typed or not (deal.taps or deal.stock)) and not fieldset.of.barred
        ]

    def _for_the_picked(self, fieldset: Fieldset) -> Fieldset:
        if fieldset.in_use and self.screen.refusal:
            return fieldset
        return replace(fieldset, common=list(map(self._narrowed, fieldset.common)))

    def _narrowed(self, bound: Bound) -> Bound:
        """A choice of fighter is of the picked one, and a choice of gear is among theirs."""
        field = bound.input
        if not isinstance(field, Pick | Picks):
            return bound
        others = [each for each in self.run.crew.roster if each.id != self.on]
        groups = {each.name for each in others} - {self.fighter.name if self.fighter else ""}
        keys = {each.id for each in others if field.key == HOLDER and self.fighter}
        theirs = tuple(o for o in field.options if o.group not in groups and o.key not in keys)
        if field.key == HOLDER:
            bound = replace(bound, value=[self.on] if isinstance(field, Picks) else self.on)
        return replace(bound, input=replace(field, options=theirs))


def builder_for(run: Run, screen: Screen, game: AnyGame, book: Rulebook, on: str) -> Builder | None:
    """None for a prompt that is no shop, or a shop that has nothing to do with cards."""
    has_cards = any(deal.hires or deal.taps or deal.stock for deal in run.deals)
    return Builder(run, screen, game, book, on) if has_cards else None


def _order(deal: Deal, values: Values) -> str:
    return Posted.tap(deal.key, values)
