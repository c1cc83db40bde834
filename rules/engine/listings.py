"""A roster as a file lists it, in no game's terms, and what a game needs to make it a crew."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.engine.crew import Crew, Mark
from rules.engine.fields import Pick, Values
from rules.engine.loose_text import Health, folded, tidy
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rulebook import UNKNOWN, Rulebook

BookT = TypeVar("BookT", bound=Rulebook)
MOST_MODELS = 100
MOST_ON_A_MODEL = 40
MOST_ITEMS = 600
LONGEST_NAME = 60
LONGEST_FIELD = 1000


@dataclass(frozen=True)
class Kit:
    name: str
    price: int | None = None


@dataclass(frozen=True, kw_only=True)
class Listed:
    """One model. Its `cost` includes its gear, and its `stats` its injuries.

    `role` is whatever the file groups it under, and `status` a word for its health that is still
    to be read. The last three fields are filled in by matching: a profile of the catalogue, or
    else one of the game's ranks, and whether it is the Leader.
    """

    name: str
    type: str = ""
    role: str = ""
    cost: int | None = None
    xp: int | None = None
    health: Health = Health.ACTIVE
    status: str = ""
    stats: Mapping[str, int] = field(default_factory=dict)
    gear: tuple[Kit, ...] = ()
    skills: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()
    profile: str = ""
    rank: str = ""
    leads: bool = False

    @property
    def is_unfit(self) -> bool:
        return self.health not in (Health.ACTIVE, Health.DEAD)


@dataclass(frozen=True, kw_only=True)
class Listing:
    """`system` is the game that the file says it is for, if it says.

    `standing` holds the crew's own figures by their folded labels.
    """

    name: str = ""
    faction: str = ""
    system: str = ""
    funds: int | None = None
    standing: Mapping[str, int] = field(default_factory=dict)
    holdings: tuple[str, ...] = ()
    models: tuple[Listed, ...]
    stash: tuple[Kit, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Importing(Generic[BookT]):
    """How a game takes in a roster.

    `enrol` puts a matched listing on an empty crew, warning of whatever it assumes or leaves out.
    `profiles(book, faction)` says of each catalogue profile whether it leads. `ranks` are what a
    custom model can be, the usual one first; a game with none has no Leader either.
    `objections` are what a new crew could not have, apart from cost. `readers` each make a listing
    of another tool's JSON, or pass. `outdated` names a model's stats that meant something else in
    the edition that its file is for. `usual_standing` is what any new crew has, by counter.
    `settle_in(play, answers)` gives a crew that moves in mid-season what every crew has and a file
    may not say. It rolls nothing, and its answers are to the questions in `settling(crew, book)`.

    The rest is for Aftermath's own export. A mark that `stays_behind` means nothing in another
    campaign. `strays` names whatever else the campaign's rules could not play.
    """

    enrol: Callable[[Play[BookT, Any], Listing], None]
    kinds: tuple[str, ...]
    budget: Callable[[BookT], int] = lambda book: 0
    keeps_change: bool = True
    profiles: Callable[[BookT, str], Mapping[str, bool]] = lambda book, faction: {}
    ranks: tuple[str, ...] = ()
    objections: Callable[[Crew, BookT], Iterable[str]] = lambda crew, book: ()
    readers: Sequence[Callable[[Mapping[str, Any]], Listing | None]] = ()
    outdated: Callable[[Listed, BookT], Collection[str]] = lambda model, book: ()
    usual_standing: Callable[[BookT], Mapping[str, int]] = lambda book: {}
    settling: Callable[[Crew, BookT], Sequence[Pick]] = lambda crew, book: ()
    settle_in: Callable[[Play[BookT, Any], Values], None] = lambda play, answers: None
    stays_behind: Callable[[Mark], bool] = lambda mark: False
    strays: Callable[[Crew, BookT], Iterable[str]] = lambda crew, book: ()


def text_at(node: Mapping[str, Any], key: str) -> str:
    """A field of another tool's JSON, which may write a number as text or leave it out."""
    value = node.get(key)
    if isinstance(value, dict | list):
        raise Refusal(f"In this file, “{key}” should be text or a number.")
    return "" if value is None else tidy(str(value)[:LONGEST_FIELD])


def objects_at(node: Mapping[str, Any], key: str) -> list[Mapping[str, Any]]:
    """A list of objects, in which bare text stands for an object with that name."""
    values = node.get(key) or []
    values = values if isinstance(values, list) else [values]
    if not all(isinstance(each, dict | str | None) for each in values):
        raise Refusal(f"In this file, “{key}” should be a list of objects.")
    return [each if isinstance(each, dict) else {"name": each} for each in values if each]


def copies(kit: Kit, count: int) -> list[Kit]:
    if count > MOST_ON_A_MODEL:
        raise Refusal(
            f"{count} of {kit.name[:LONGEST_NAME]} is over the limit of {MOST_ON_A_MODEL}."
        )
    return [kit] * count


def check_item_count(count: int) -> None:
    if count > MOST_ITEMS:
        raise Refusal(f"A roster can have at most {MOST_ITEMS} items.")


def stat_line(
    play: Play[Rulebook, Any], model: Listed, usual: Sequence[int], steps: Iterable[str] = ()
) -> dict[str, int]:
    """A model's base stats: the file's where it has them, and otherwise the `usual` ones.

    `steps` name a stat once for each step that the model's injuries will take off it.
    """
    given, lost, line = {folded(k): n for k, n in model.stats.items()}, list(steps), {}
    for stat, default in zip(play.book.stats, usual, strict=True):
        value = given.get(folded(stat.key), given.get(folded(stat.name)))
        if value is None or value == UNKNOWN:
            line[stat.key] = default if value is None else value
            continue
        allowed = stat.improved(value, 0)
        if allowed != value:
            play.warn(f"{model.name}: {stat.key} cannot be {value}, so it is {allowed}.")
        line[stat.key] = allowed + lost.count(stat.key) * stat.direction
    return line


def missing_stats(model: Listed, book: Rulebook) -> list[str]:
    given = set(map(folded, model.stats))
    return [s.key for s in book.stats if not given & {folded(s.key), folded(s.name)}]


def warn_of_placeholders(play: Play[Rulebook, Any], models: Iterable[Listed]) -> None:
    lacking: dict[str, list[str]] = {}
    for model in models:
        if missing := missing_stats(model, play.book):
            what = "stats" if len(missing) == len(play.book.stats) else ", ".join(missing)
            lacking.setdefault(what, []).append(model.name)
    for what, names in lacking.items():
        play.warn(f"No {what} for {', '.join(names)}: placeholders of ours are used.")


def warn_of(play: Play[Rulebook, Any], what: str, names: Iterable[str]) -> None:
    if listed := ", ".join(dict.fromkeys(names)):
        play.warn(f"{what}: {listed}.")


def share_out(
    play: Play[Rulebook, Any], model: Listed, bare: int, prices: Sequence[int]
) -> tuple[int, Sequence[int]]:
    """Part a model's cost into its own and its gear's, so that the sum is still the file's."""
    if model.cost is None:
        play.warn(f"{model.name} has no cost in the file, so counts as {bare + sum(prices)}.")
        return bare, prices
    if sum(prices) > model.cost:
        play.warn(f"{model.name} costs less than its gear, so the gear has no value of its own.")
        return model.cost, [0] * len(prices)
    return model.cost - sum(prices), prices
