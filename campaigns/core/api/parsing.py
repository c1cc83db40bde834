"""Reading a request's body. What no database could store is refused before any view sees it."""

import re
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser
from rest_framework.utils import json

MOST_BYTES = 256 * 1024
MOST_DEPTH = 10
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class ObjectParser(BaseParser):
    """DRF would hold a `JSONParser` to Django's limit on a body, whatever its `most_bytes`."""

    media_type = "application/json"
    most_bytes = MOST_BYTES

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        raw = stream.read(self.most_bytes + 1)
        if len(raw) > self.most_bytes:
            raise ParseError(f"A body can be at most {self.most_bytes // 1024} KB.")
        try:
            body = json.loads(raw.decode())
        except (ValueError, RecursionError):
            raise ParseError("The body is not valid JSON in UTF-8.") from None
        if not isinstance(body, dict):
            raise ParseError("The body must be a JSON object.")
        for key, value in body.items():
            if fault := _fault(key):
                raise ParseError(fault)
            if fault := _fault(value):
                raise ParseError({key: [fault]})
        return body


def _fault(value: object, depth: int = 1) -> str:
    if depth > MOST_DEPTH:
        return "This is nested too deeply."
    if isinstance(value, str) and UNSTORABLE.search(value):
        return "This holds a character that cannot be stored."
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return next(filter(None, (_fault(inner, depth + 1) for inner in value)), "")
    return ""
