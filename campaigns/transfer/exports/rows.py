"""Plain JSON into the file's shapes, refusing what no database could store or page could show."""

import json
import math
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import ValidationError

from campaigns.core.api.parsing import UNSTORABLE
from campaigns.transfer.exports.format import CampaignFile
from campaigns.transfer.exports.packing import lines_in
from campaigns.transfer.exports.parts import PARTS_BY_NAME
from campaigns.transfer.exports.shapes import Shape
from rules.engine.refusal import Refusal, refused_at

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
ShapeT = TypeVar("ShapeT", bound=Shape)


def rows_in(file: CampaignFile, name: str) -> Iterator[tuple[str, Any]]:
    """Each row of a part, after the words that say where it is. A packed one is read afresh."""
    part, shape = getattr(file, name), PARTS_BY_NAME[name].shape
    if isinstance(part, str):
        part = (shaped(shape, row, name, n) for n, row in enumerate(unpacked(name, part)))
    return ((f"In {name}, no. {n}", row) for n, row in enumerate(part, start=1))


def unpacked(name: str, text: str) -> Iterator[object]:
    for number, line in enumerate(lines_in(name, text), start=1):
        with refused_at(f"In {name}, no. {number}"):
            row = parsed(line)
        yield row


def parsed(raw: bytes) -> object:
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


def check_values(name: str, part: object) -> None:
    level: list[Any] = [name, part]
    for _ in range(MOST_DEPTH):
        level = [inner for value in level for inner in inside(value, name[:40])]
    if level:
        raise Refusal(f"The file is nested more than {MOST_DEPTH} deep.")


def inside(value: object, where: str) -> list[Any]:
    """Check one value, and give those that it holds."""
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


def shaped(shape: type[ShapeT], value: object, *within: str | int) -> ShapeT:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
    path = (step for step in (*within, *fault["loc"]) if step != "rows")
    steps = (f"no. {step + 1}" if isinstance(step, int) else step[:40] for step in path)
    problem = PLAINER.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
    raise Refusal(f"In {', '.join(steps)}: {problem.replace('Input should', 'This must')[:200]}.")
