"""What a shop offers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from rules.engine.cards import Card
from rules.engine.crew import Fighter
from rules.engine.fields import Input, Pick, Picks, Values
from rules.engine.prompts import DealForm

HOLDER, STASH = "holder", "stash"


@dataclass(frozen=True)
class Tap:
    """A line that one tap adds. `card` shows whom it would hire."""

    label: str
    values: Values
    detail: str = ""
    group: str = ""
    barred: str = ""
    card: Card | None = None


@dataclass(frozen=True)
class Deal:
    """One kind of line in a basket.

    `inputs` is only called for an open prompt. `make` carries a line out, given the id for
    anything it creates, and returns the line in words.

    The rest places it in the builder, where a fighter of None is the stash. One that `hires` makes
    a fighter with the line's id and its `name`. `taps(fighter)` stand in for its form, unless it
    `is_typed`. With `stock`, each option of `each` is bought for a `HOLDER` in one tap, and
    `stock(fighter, key)` says why one cannot be. Copying a fighter repeats what `is_copied`.
    """

    key: str
    label: str
    inputs: Callable[[], Sequence[Input]]
    make: Callable[[str, Values], str]
    button: str = "Add"
    text: str = ""
    barred: str = ""
    each: str = ""
    _: KW_ONLY
    hires: bool = False
    taps: Callable[[Fighter | None], Iterable[Tap]] | None = None
    is_typed: bool = False
    stock: Callable[[Fighter | None, str], str] | None = None
    is_copied: bool = False

    def form(self) -> DealForm:
        inputs = () if self.barred else tuple(self.inputs())
        empty = any(isinstance(field, Pick | Picks) and not field.options for field in inputs[:1])
        barred = self.barred or ("Nothing to choose from" if empty else "")
        return DealForm(self.key, self.label, self.button, inputs, self.text, barred, self.each)
