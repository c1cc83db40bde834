"""What a deal between crews does to each of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter

from rules.engine.baskets import followed
from rules.engine.changes import Add, Adjust, Change, DropMark, Remove, applied, find, shelf_of
from rules.engine.crew import MERCENARY, Crew, Fighter, FighterStatus, Item
from rules.engine.game import AnyGame
from rules.engine.ids import derived
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook
from rules.site.one_off import run_once

MOST_GIVES, MOST_AMOUNT = 100, 99_999


@dataclass(frozen=True)
class Give:
    """An `amount` of a `counter`, or one `item`, `holding` or `captive`, each by its id."""

    giver: str
    taker: str
    counter: str = ""
    amount: int = 0
    item: str = ""
    holding: str = ""
    captive: str = ""
    text: str = ""


GIVES = TypeAdapter(list[Give])


def captives_of(
    captor: str, crews: Iterable[Crew], game: AnyGame
) -> Iterator[tuple[Crew, Fighter]]:
    for crew in crews if game.trading else ():
        for fighter in crew.everyone:
            is_gone = fighter.status not in (FighterStatus.ACTIVE, FighterStatus.STASHED)
            if game.trading and not is_gone and game.trading.captor_of(fighter) == captor:
                yield crew, fighter


def can_give_up(item: Item, crew: Crew, game: AnyGame, book: Rulebook) -> bool:
    rules = game.trading
    if rules is None or item.marked(MERCENARY):
        return False
    try:
        run_once(lambda play: rules.give_up(play, item), crew, game, book, UUID(int=0))
    except Refusal:
        return False
    return True


class Exchange:
    """The changes by crew: those that take things `out`, and then those that bring them `into`.

    `crews` are the parties, and any whose captives change hands. `told` are the gives, in words.
    """

    def __init__(
        self,
        gives: Sequence[Give],
        crews: Mapping[str, Crew],
        game: AnyGame,
        book: Rulebook,
        trade_id: UUID,
    ) -> None:
        if game.trading is None:
            raise Refusal(f"{game.name} has nothing to trade.")
        if not gives:
            raise Refusal("Nothing changes hands in this trade.", field="gives")
        self._crews, self._game, self._book, self._id = dict(crews), game, book, trade_id
        self._rules = game.trading
        self.out: dict[str, list[Change]] = defaultdict(list)
        self.into: dict[str, list[Change]] = defaultdict(list)
        self.told = [replace(give, text=self._hand_over(give)) for give in gives]
        for crew_id, changes in self.into.items():
            self._check_room(self._crews[crew_id], changes)

    def _hand_over(self, give: Give) -> str:
        giver, taker = self._crews[give.giver], self._crews[give.taker]
        if giver.id == taker.id:
            raise Refusal(f"{giver.name} cannot trade with themselves.", field="gives")
        if give.item:
            what = self._item(giver, taker, give.item)
        elif give.holding:
            what = self._holding(giver, taker, give.holding)
        elif give.captive:
            what = self._captive(giver, taker, give.captive)
        else:
            what = self._amount(giver, taker, give.counter, give.amount)
        return f"{giver.name} give {taker.name} {what}"

    def _amount(self, giver: Crew, taker: Crew, key: str, amount: int) -> str:
        if key not in self._rules.counters:
            listed = ", ".join(self._rules.counters)
            raise Refusal(f"“{key}” cannot be traded. These can: {listed}.", field="gives")
        counter, has = self._game.counters[key], giver.count(key)
        if amount > has - counter.floor:
            cause = f"{giver.name} cannot pay {counter.counted(amount)}: they have {has}."
            raise Refusal(cause, field="gives")
        self._take_out(giver, [Adjust(giver.id, key, -amount, f"To {taker.name}")])
        self.into[taker.id].append(Adjust(taker.id, key, amount, f"From {giver.name}"))
        return counter.counted(amount)

    def _item(self, giver: Crew, taker: Crew, item_id: str) -> str:
        item = giver.items.get(item_id)
        if item is None:
            raise Refusal(f"{giver.name} do not have that item.", field="gives")
        if item.marked(MERCENARY):
            raise Refusal(f"{item.name} belongs to a mercenary.", field="gives")
        changes = self._play(giver, lambda play: self._rules.give_up(play, item))
        self._take_out(giver, [replace(c, reason=f"To {taker.name}") for c in changes])
        gone = [c.thing for c in changes if isinstance(c, Remove) and isinstance(c.thing, Item)]
        # The giver's rows are kept for a correction, so the taker's copies have ids of their own.
        ids = {each.id: str(derived(self._id, each.id)) for each in gone}
        for each in gone:
            marks = tuple(replace(m, details=followed(m.details, ids)) for m in each.marks)
            arrived = replace(each, id=ids[each.id], holder=None, sets=(), marks=marks)
            self.into[taker.id].append(Add(arrived, f"From {giver.name}"))
        name, worth = " + ".join(each.name for each in gone[::-1]), sum(i.value for i in gone)
        return f"{name} (worth {worth})" if worth else name

    def _holding(self, giver: Crew, taker: Crew, holding_id: str) -> str:
        holding, word = giver.holdings.get(holding_id), self._game.words.holding
        if holding is None:
            raise Refusal(f"{giver.name} do not hold that {word}.", field="gives")
        if holding.fixed:
            raise Refusal(f"A {holding.name} never changes hands.", field="gives")
        self._take_out(giver, [Remove(holding, f"To {taker.name}")])
        self.into[taker.id].append(Add(holding, f"From {giver.name}"))
        return f"the {holding.name}"

    def _captive(self, giver: Crew, taker: Crew, fighter_id: str) -> str:
        held = captives_of(giver.id, self._crews.values(), self._game)
        own, captive = next((each for each in held if each[1].id == fighter_id), (None, None))
        if own is None or captive is None:
            raise Refusal(f"{giver.name} do not hold that captive.", field="gives")
        self._take_out(own, self._play(own, lambda p: self._rules.hand_over(p, captive, taker)))
        return f"their captive, {captive.name} of {own.name}"

    def _play(self, crew: Crew, act: Callable[[Play[Any, Any]], None]) -> list[Change]:
        namespace = derived(self._id, f"{crew.id} {len(self.out[crew.id])}")
        return run_once(act, crew, self._game, self._book, namespace).changes

    def _take_out(self, crew: Crew, changes: Sequence[Change]) -> None:
        self._crews[crew.id] = applied(crew, changes)
        self.out[crew.id] += changes

    def _check_room(self, crew: Crew, changes: Sequence[Change]) -> None:
        for change in changes:
            is_item = isinstance(change, Add) and change.thing.type == "item"
            after = change.apply(crew)
            if is_item and not self._book.stashed(item := after.item(change.subject), crew):
                raise Refusal(f"{crew.name} have no room for {item.name}.", field="gives")
            crew = after


def can_give(crew: Crew, changes: Iterable[Change]) -> bool:
    """Whether a crew has all that a trade took out of it."""
    spent: dict[str, int] = defaultdict(int)
    for change in changes:
        match change:
            case Adjust():
                spent[change.counter] -= change.by
                if spent[change.counter] > crew.count(change.counter):
                    return False
            case Remove() if change.subject not in shelf_of(crew, change.thing.type):
                return False
            case DropMark() if change.subject not in crew.fighters or (
                change.mark.id not in {mark.id for mark in find(crew, change.subject).marks}
            ):
                return False
    return True
