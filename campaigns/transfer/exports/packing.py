"""A long part of the file as one text: a line of JSON for each row, gzipped, in base 64.

It is written and read a row at a time, so memory does not grow with a campaign's history.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from functools import partial
from gzip import BadGzipFile, GzipFile
from io import BytesIO

from campaigns.transfer.exports.limits import MB, MOST_ROW_MB
from rules.engine.refusal import Refusal


def packed(lines: Iterable[bytes]) -> str:
    zipped = BytesIO()
    with GzipFile(fileobj=zipped, mode="wb", compresslevel=6, mtime=0) as file:
        file.writelines(lines)
    return b64encode(zipped.getvalue()).decode()


def lines_in(name: str, text: str) -> Iterator[bytes]:
    """A line that is past the limit is cut off just past it."""
    try:
        with GzipFile(fileobj=BytesIO(b64decode(text, validate=True))) as file:
            yield from iter(partial(file.readline, MOST_ROW_MB * MB + 1), b"")
    except (BadGzipFile, EOFError, ValueError, zlib.error):
        raise Refusal(f"In {name}: this is damaged, or is not gzip in base 64.") from None
