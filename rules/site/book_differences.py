"""How one version of a rulebook's own data departs from another, in words."""

from collections.abc import Iterator
from typing import Any

from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook
from rules.site.editing import entry_form
from rules.site.rule_differences import (
    RuleDifference,
    by_topic,
    entry_lines,
    number_lines,
    on_or_off,
    table_lines,
)

Path = tuple[str, ...]


def book_differences(game: AnyGame, old: Rulebook, new: Rulebook) -> list[RuleDifference]:
    """`game` is pinned to the version that `new` is of."""
    return by_topic([*number_lines(old, new), *table_lines(game, old, new), *_rest(game, old, new)])


def _rest(game: AnyGame, old: Rulebook, new: Rulebook) -> Iterator[tuple[str, str]]:
    """The lists, then other prices, and then whatever else differs, by its place in the data."""
    told: set[Path] = {("numbers",), ("notes",)}
    told |= {(key.replace("-", "_"), part) for key in new.tables() for part in ("dice", "rows")}
    for shelf in {shelf.path: shelf for shelf in (*old.shelves(), *new.shelves())}.values():
        told.add(shelf.path)
        if (before := shelf.entries(old)) != (after := shelf.entries(new)):
            lines = entry_lines(entry_form(game, shelf), before, after)
            yield from ((shelf.title, line) for line in lines)
    costs = {price.path: price.cost for price in old.prices()}
    for price in new.prices():
        if costs.get(price.path, price.cost) != price.cost and not _is_within(price.path, told):
            told.add(price.path)
            yield price.group, f"{price.name}: {price.cost}, in place of {costs[price.path]}"
    for path, line in _compared((), old.model_dump(mode="json"), new.model_dump(mode="json")):
        if not _is_within(path, told):
            topic, *inner = (step.replace("_", " ") for step in path)
            yield topic.capitalize(), f"{' / '.join(inner)}: {line}".removeprefix(": ")


def _is_within(path: Path, others: set[Path]) -> bool:
    return any(path[:length] in others for length in range(1, len(path) + 1))


def _compared(path: Path, old: Any, new: Any) -> Iterator[tuple[Path, str]]:
    if old == new:
        return
    old, new = _by_name(old), _by_name(new)
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield path, f"{_shown(new)}, in place of {_shown(old)}"
        return
    for key in old | new:
        if key in old and key in new:
            yield from _compared((*path, key), old[key], new[key])
        else:
            yield (*path, key), f"added, as {_shown(new[key])}" if key in new else "removed"


def _by_name(value: Any) -> Any:
    """A list of things that have names of their own is compared thing by thing."""
    if isinstance(value, list) and all(isinstance(each, dict) and "name" in each for each in value):
        named = {str(each["name"]): each for each in value}
        return named if value and len(named) == len(value) else value
    return value


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key.replace('_', ' ')} {_shown(each)}" for key, each in value.items() if each]
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "nothing"
    return "nothing" if value in (None, "") else str(on_or_off(value))
