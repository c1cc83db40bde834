"""A rulebook's model as inputs to fill in, so that a game's rows need no form of their own."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.engine.fields import Check, Count, Input, Option, Pick, Picks, Text, Values, clean_values
from rules.engine.refusal import Refusal
from rules.engine.rulebook import UNKNOWN, Choices, Data, Stat

NONE = "none"
LONGEST_NAME = 50
LONGEST_LIST = 400
HIGHEST_SCORE = 66


@dataclass(frozen=True)
class _Part:
    """One field of a model: its inputs, their values from its value, and back again."""

    inputs: tuple[Input, ...]
    show: Callable[[Any], Values]
    read: Callable[[Values], Any]


class ModelInputs:
    """The inputs for one model. Their values are flat, as a grid's are."""

    def __init__(
        self, model: type[BaseModel], choices: Choices, stats: tuple[Stat, ...], prefix: str = ""
    ) -> None:
        self._parts = {
            name: _part(prefix + name, info, choices.get(name), stats)
            for name, info in model.model_fields.items()
            if choices.get(name) != {}
        }
        self.inputs = tuple(each for part in self._parts.values() for each in part.inputs)
        self._needed = [name for name in self._parts if model.model_fields[name].is_required()]

    def values(self, thing: BaseModel) -> Values:
        shown = (part.show(getattr(thing, name)) for name, part in self._parts.items())
        return {key: value for values in shown for key, value in values.items()}

    def notable(self, thing: BaseModel) -> Values:
        """Only the values that the model needs, or that are not their input's default."""
        needed = {each.key for name in self._needed for each in self._parts[name].inputs}
        defaults, values = self.defaults(), self.values(thing)
        return {key: v for key, v in values.items() if key in needed or v != defaults[key]}

    def defaults(self) -> Values:
        return {each.key: [] if isinstance(each, Picks) else each.default for each in self.inputs}

    def data(self, values: object, *, within: str) -> dict[str, Any]:
        """Check values, and turn them into what the model takes."""
        cleaned = clean_values(self.inputs, values, within=within)
        try:
            return self.read(cleaned)
        except Refusal as refusal:
            raise Refusal(refusal.message, field=f"{within}.{refusal.field}") from None

    def read(self, cleaned: Values) -> dict[str, Any]:
        return {name: part.read(cleaned) for name, part in self._parts.items()}


def in_words(field: Input, value: Any) -> str:
    match field:
        case Check():
            return "yes" if value else "no"
        case Pick() | Picks():
            picked = value if isinstance(value, list) else [value]
            return ", ".join(o.label for o in field.options if o.key in picked) or NONE
        case Text():
            return f"“{value}”" if value else NONE
    return "–" if value is None else str(value)


def check_name(name: str, field: str) -> str:
    """The shops join names with a bar to make their options' keys."""
    if "|" in name:
        raise Refusal(f"A name cannot hold a |, as {name} does.", field=field)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can be at most {LONGEST_NAME} characters long.", field=field)
    return name


def _part(
    key: str, info: FieldInfo, choices: Mapping[str, str] | None, stats: tuple[Stat, ...]
) -> _Part:
    kind, args = info.annotation, get_args(info.annotation)
    label, hint = info.title or key.replace("_", " ").capitalize(), info.description or ""
    default = None if info.is_required() else info.default
    options = tuple(Option(str(value), words) for value, words in (choices or {}).items())
    if key == "rolls":
        return _rolls()
    if kind == tuple[int, ...]:
        return _stat_line(stats)
    if get_origin(kind) is dict:
        text = Text(key, label, hint=hint, longest=LONGEST_LIST, required=False)
        return _amounts(text, choices, *_bounds(FieldInfo.from_annotation(args[1])))
    if get_origin(kind) is tuple:
        return (
            _plain(Picks(key, label, options, hint=hint), list) if options else _names(key, label)
        )
    if options:
        return _pick(Pick(key, label, options, hint=hint), info)
    if args and issubclass(args[0], Data):
        return _optional(ModelInputs(args[0], {}, stats, prefix=f"{key}_"))
    if kind is bool:
        return _plain(Check(key, label, hint=hint, default=bool(default)))
    if kind is int:
        low, high = _bounds(info)
        return _plain(Count(key, label, hint=hint, low=low, high=high, default=default or 0))
    longest = _limit(info, "max_length", LONGEST_NAME)
    is_needed = info.is_required() or bool(default)
    text = Text(key, label, hint=hint, longest=longest, required=is_needed, default=default or "")
    return _plain(text)


def _limit(info: FieldInfo, name: str, usual: int) -> int:
    return next((getattr(each, name) for each in info.metadata if hasattr(each, name)), usual)


def _bounds(info: FieldInfo) -> tuple[int, int]:
    return _limit(info, "ge", 0), _limit(info, "le", 9999)


def _plain(field: Input, shown: Callable[[Any], Any] = lambda value: value) -> _Part:
    return _Part((field,), lambda value: {field.key: shown(value)}, lambda got: got[field.key])


def _rolls() -> _Part:
    inputs = (Count("low", "From", high=HIGHEST_SCORE), Count("high", "To", high=HIGHEST_SCORE))
    return _Part(
        inputs,
        lambda rolls: {"low": rolls[0], "high": rolls[1]},
        lambda got: [got["low"], got["high"] or got["low"]],
    )


def _stat_line(stats: tuple[Stat, ...]) -> _Part:
    keys = [stat.key for stat in stats]
    inputs = tuple(
        Count(s.key, s.name, low=s.limits[0], high=s.limits[1], default=None) for s in stats
    )
    return _Part(
        inputs,
        lambda line: {k: None if n == UNKNOWN else n for k, n in zip(keys, line, strict=True)},
        lambda got: [UNKNOWN if got[key] is None else got[key] for key in keys],
    )


def _pick(field: Pick, info: FieldInfo) -> _Part:
    """A field whose default is empty may be left so."""
    if info.is_required() or info.default:
        first = field.options[0].key if info.is_required() else str(info.default)
        return _plain(replace(field, default=first), str)
    key, options = field.key, (Option(NONE, "None"), *field.options)
    return _Part(
        (replace(field, options=options, default=NONE),),
        lambda value: {key: value or NONE},
        lambda got: info.default if got[key] == NONE else got[key],
    )


def _optional(inner: ModelInputs) -> _Part:
    """A model within a model, which is there if its first input is filled in."""
    first, *rest = inner.inputs
    assert isinstance(first, Text)
    return _Part(
        (replace(first, required=False), *rest),
        lambda thing: inner.values(thing) if thing else inner.defaults(),
        lambda got: inner.read(got) if got[first.key] else None,
    )


def _split(text: str) -> Iterator[str]:
    return filter(None, (part.strip() for part in text.split(",")))


def _names(key: str, label: str) -> _Part:
    field = Text(key, label, hint="With commas between.", longest=LONGEST_LIST, required=False)

    def read(got: Values) -> list[str]:
        names = list({name.casefold(): check_name(name, key) for name in _split(got[key])}.values())
        _check_fits(field, ", ".join(names))
        return names

    return _Part((field,), lambda names: {key: ", ".join(names)}, read)


def _check_fits(field: Text, shown: str) -> None:
    """A list is shown again with its spacing tidied, and must then still fit its input."""
    if len(shown) > field.longest:
        raise Refusal(f"{field.label}: that list is too long.", field=field.key)


def _amounts(field: Text, choices: Mapping[str, str] | None, low: int, high: int) -> _Part:
    """Names with a number each. With `choices`, a name is one's key or label, in any case."""
    key = field.key
    known = {word.casefold(): k for k, label in (choices or {}).items() for word in (k, label)}

    def show(amounts: Mapping[str, int]) -> Values:
        sign = "+" if low < 0 else ""
        return {key: ", ".join(f"{name} {n:{sign}}" for name, n in sorted(amounts.items()))}

    def read(got: Values) -> dict[str, int]:
        amounts: dict[str, int] = {}
        for part in _split(got[key].replace("−", "-")):
            match = re.fullmatch(r"(.+?)(?: | ?(?=[+-]))([+-]?[0-9]{1,6})", part)
            if not match or not low <= int(match[2]) <= high:
                raise Refusal(f"“{part}” must end in a number from {low} to {high}.", field=key)
            name = known.get(match[1].casefold()) if choices else check_name(match[1], key)
            if name is None:
                raise Refusal(f"{match[1]} is not one of {', '.join(choices or ())}.", field=key)
            if name in amounts:
                raise Refusal(f"{name} is there twice.", field=key)
            amounts[name] = int(match[2])
        # The catalogue may raise any of these later.
        _check_fits(field, show(dict.fromkeys(amounts, high))[key])
        return amounts

    return _Part((field,), show, read)
