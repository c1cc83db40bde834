"""The inputs that prompts are made of. Each checks its own value."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from rules.engine.refusal import Refusal

Values = dict[str, Any]
LAPSED = None  # What a correction answers in place of a choice that is no longer open.
LATER = "later"  # The key of an option that leaves a choice for its player to make another day.


@dataclass(frozen=True)
class Option:
    """One thing to pick. `barred` is the reason it cannot be picked, if there is one."""

    key: str
    label: str
    detail: str = ""
    group: str = ""
    barred: str = ""


@dataclass(frozen=True)
class _Input:
    """A `rare` input is tucked away until asked for."""

    key: str
    label: str
    _: KW_ONLY
    hint: str = ""
    rare: bool = False


@dataclass(frozen=True, kw_only=True)
class Check(_Input):
    kind: Literal["check"] = "check"
    default: bool = False

    def clean(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Refusal(f"{self.label} is either true or false.")
        return value


@dataclass(frozen=True, kw_only=True)
class Count(_Input):
    kind: Literal["count"] = "count"
    low: int = 0
    high: int
    default: int | None = 0  # With None, it may be left blank.

    def clean(self, value: object) -> int | None:
        if value is None and self.default is None:
            return None
        if type(value) is not int or not self.low <= value <= self.high:
            raise Refusal(f"{self.label} must be a whole number from {self.low} to {self.high}.")
        return value


@dataclass(frozen=True, kw_only=True)
class Text(_Input):
    kind: Literal["text"] = "text"
    longest: int = 60
    required: bool = True
    default: str = ""

    def clean(self, value: object) -> str:
        if not isinstance(value, str):
            raise Refusal(f"{self.label} must be text.")
        text = " ".join(value.split())
        if self.required and not text:
            raise Refusal(f"{self.label} is needed.")
        if len(text) > self.longest:
            raise Refusal(f"{self.label} can be at most {self.longest} characters long.")
        if any(c < " " or "\ud800" <= c <= "\udfff" for c in text):
            raise Refusal(f"{self.label} holds a character that cannot be stored.")
        return text


@dataclass(frozen=True)
class Pick(_Input):
    options: tuple[Option, ...]
    _: KW_ONLY
    kind: Literal["pick"] = "pick"
    default: str | None = None

    def clean(self, value: object) -> str:
        if value is None:
            raise Refusal(f"“{self.label}” needs a choice.")
        return _picked(self.options, value, self.label)


@dataclass(frozen=True)
class Picks(_Input):
    options: tuple[Option, ...]
    _: KW_ONLY
    kind: Literal["picks"] = "picks"
    default: tuple[str, ...] = ()

    def clean(self, value: object) -> list[str]:
        if not isinstance(value, list | tuple):
            raise Refusal(f"{self.label} must be a list of choices.")
        return list(dict.fromkeys(_picked(self.options, key, self.label) for key in value))


Input = Check | Count | Text | Pick | Picks


def options(names: Iterable[str]) -> tuple[Option, ...]:
    """Options whose key is their label."""
    return tuple(Option(name, name) for name in names)


def clean_values(inputs: Iterable[Input], values: object, *, within: str) -> Values:
    """Check one value per input, taking the default for any that is left out."""
    by_key = {field.key: field for field in inputs}
    if not isinstance(values, Mapping):
        raise Refusal("Send each input's key with its value.", field=within)
    if any(key not in by_key for key in values):
        message = "Part of that answer is not asked for here, as things stand. Check it again."
        raise Refusal(message, field=within)
    cleaned = {}
    for key, field in by_key.items():
        try:
            cleaned[key] = field.clean(values.get(key, field.default))
        except Refusal as refusal:
            raise Refusal(refusal.message, field=f"{within}.{key}") from None
    return cleaned


def _picked(choices: Iterable[Option], key: object, label: str) -> str:
    option = next((option for option in choices if option.key == key), None)
    if option is None:
        raise Refusal(f"That is not one of the choices for {label}.")
    if option.barred:
        raise Refusal(f"{option.label}: {option.barred}.", because=option.barred)
    return option.key
