"""A crew's whole roster file in one cell of our own spreadsheet, so that it reads back exactly.

The code is tied to the crew's other cells. If any is edited, those are read instead.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from hashlib import sha256

from rosters.files.limits import MOST_BYTES
from rules.engine.loose_text import folded, tidy

CODE, FUNDS = "Aftermath code", "Money in hand"
PREFIX = "am"
Rows = Iterable[Iterable[str]]


def written(roster_file: bytes, rows: Rows) -> str:
    return f"{PREFIX}{_digest(rows)}.{urlsafe_b64encode(zlib.compress(roster_file)).decode()}"


def read(code: str, rows: Rows) -> str:
    """The roster file's text, or nothing if the code is damaged or the rows are not its own."""
    digest, _, packed = code.removeprefix(PREFIX).partition(".")
    if digest != _digest(rows):
        return ""
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(urlsafe_b64decode(packed), MOST_BYTES).decode()
    except (ValueError, zlib.error):
        return ""
    return text if unpacker.eof else ""


def _digest(rows: Rows) -> str:
    """It outlasts sorting, and whatever a spreadsheet does to punctuation."""
    plain = sorted(sorted(filter(None, (folded(tidy(cell)) for cell in row))) for row in rows)
    return sha256(json.dumps(plain).encode()).hexdigest()[:12]
