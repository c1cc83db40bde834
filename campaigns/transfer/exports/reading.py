"""Bytes into a campaign file, within limits and of the right shape. Nothing is stored here."""

import json
import math
from typing import Any

from pydantic import ValidationError

from campaigns.core.api.parsing import UNSTORABLE
from campaigns.transfer.exports import consistency
from campaigns.transfer.exports.format import CampaignFile, Json
from campaigns.transfer.exports.upgrades import upgraded
from rules.engine.refusal import Refusal

MOST_MB = 50
MOST_BYTES = MOST_MB * 1024 * 1024
MOST_VALUES = 5_000_000
MOST_ROWS = 100_000
MOST_DEPTH = 20
MOST_KEYS = 10_000
LONGEST_TEXT = 50_000
GREATEST_NUMBER = 1_000_000_000
PLAINER = {
    "missing": "This is missing",
    "string_pattern_mismatch": "This is blank, or is not a well-formed id",
    **dict.fromkeys(
        ["extra_forbidden", "unexpected_keyword_argument"], "The format has no such key"
    ),
    **dict.fromkeys(["model_type", "dataclass_type", "dict_type"], "This must be an object"),
}


def read(raw: bytes) -> CampaignFile:
    document = _parsed(raw)
    if isinstance(document, dict):
        if sum(len(part) for part in document.values() if isinstance(part, list)) > MOST_ROWS:
            raise Refusal(f"A campaign file can hold at most {MOST_ROWS:,} rows.")
        _check_values(document)
    file = _shaped(upgraded(document))
    consistency.check(file)
    return file


def _parsed(raw: bytes) -> object:
    if len(raw) > MOST_BYTES:
        raise Refusal(f"A campaign file can be at most {MOST_MB} MB.")
    # Counted before parsing, since each tiny value costs far more in memory than in the file.
    if sum(map(raw.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal(f"A campaign file can hold at most {MOST_VALUES:,} values.")
    try:
        return json.loads(raw)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The file is not JSON, or is cut off: see line {error.lineno}, column {error.colno}."
        ) from None
    except RecursionError:
        raise Refusal(f"The file is nested more than {MOST_DEPTH} deep.") from None
    except ValueError:
        raise Refusal("The file is not JSON in UTF-8.") from None


def _check_values(document: Json) -> None:
    """Refuse what a database could not store, or a page could not show."""
    _inside(document, "the file")
    for name, part in document.items():
        level: list[Any] = [name, part]
        for _ in range(MOST_DEPTH):
            level = [inner for value in level for inner in _inside(value, name[:40])]
        if level:
            raise Refusal(f"The file is nested more than {MOST_DEPTH} deep.")


def _inside(value: object, where: str) -> list[Any]:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise Refusal(f"A text in {where!a} holds a character that cannot be stored.")
        if len(value) > LONGEST_TEXT:
            raise Refusal(f"A text in {where!a} is over {LONGEST_TEXT:,} characters long.")
    elif isinstance(value, dict):
        if len(value) > MOST_KEYS:
            raise Refusal(f"An object in {where!a} has over {MOST_KEYS:,} keys.")
        return [*value, *value.values()]
    elif isinstance(value, list):
        return value
    elif isinstance(value, int | float) and (abs(value) > GREATEST_NUMBER or math.isnan(value)):
        raise Refusal(f"A number in {where!a} is not within ±{GREATEST_NUMBER:,}.")
    return []


def _shaped(document: Json) -> CampaignFile:
    try:
        return CampaignFile.model_validate(document)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
    steps = (f"no. {step + 1}" if isinstance(step, int) else step[:40] for step in fault["loc"])
    problem = PLAINER.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
    raise Refusal(f"In {', '.join(steps)}: {problem.replace('Input should', 'This must')[:200]}.")
