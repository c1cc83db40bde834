"""One version of a game's rulebook: all of its data, known by its hash."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from inspect import getfile
from pathlib import Path
from typing import Any

from rules.engine.refusal import Conflict
from rules.engine.rulebook import Data, Rulebook, overlaid, read_folder


class Unreadable(Conflict):
    """A stored rulebook cannot be loaded, which stops whatever is pinned to it."""


@dataclass(frozen=True)
class Version:
    """`read` gives the data as JSON, whose order carries meaning. A cached book needs no read."""

    digest: str
    read: Callable[[], str] = field(compare=False)

    @classmethod
    def of(cls, game_key: str, data: Mapping[str, Any]) -> "Version":
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
        return cls(digest_of(game_key, text), lambda: text)


def digest_of(game_key: str, text: str) -> str:
    return hashlib.sha256(f"{game_key}\n{text}".encode()).hexdigest()


@cache
def shipped(game_key: str, book_type: type[Rulebook]) -> Version:
    """The version that the TOML files beside a game's `Book` make."""
    return Version.of(game_key, read_folder(Path(getfile(book_type)).parent))


@lru_cache(maxsize=64)
def parsed(
    book_type: type[Rulebook], version: Version, latest: Version, house_rules: str
) -> Rulebook:
    """Whatever a `Book` has come to need since `version`, with no default, is the `latest`'s."""
    data = json.loads(latest.read())
    if version != latest:
        old, new = json.loads(version.read()), data
        data = _completed(old, new, book_type)
        numbers: Any = book_type.model_fields["numbers"].annotation
        data["numbers"] = _completed(old.get("numbers", {}), new["numbers"], numbers)
        data["notes"] = new["notes"] | old.get("notes", {})
    return book_type.model_validate(overlaid(data, json.loads(house_rules)))


def _completed(old: dict[str, Any], new: Mapping[str, Any], model: type[Data]) -> dict[str, Any]:
    needed = (key for key, each in model.model_fields.items() if each.is_required())
    return old | {key: new[key] for key in needed if key not in old}
