"""Telling what a file is from its contents, and unpacking it within the limits."""

import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from rosters.files import limits, sheets
from rosters.files.decoding import decoded
from rosters.files.limits import MEGABYTE, MOST_DEPTH
from rosters.files.questions import Questions
from rosters.files.sheets import Sheet
from rules.engine.refusal import Refusal

OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
# As text comes when it is copied out of a chat.
FENCED = re.compile(r"```\w*\r?\n(.*)```", re.DOTALL)
WANTED = "Send CSV, xlsx, ods, or a roster file from Aftermath or a list builder."
TOO_DEEP = f"This file is nested more than {MOST_DEPTH} levels deep."
TOO_MANY = f"This file has more than {limits.MOST_ELEMENTS:,} parts."


@dataclass
class Opened:
    """A file holds `sheets`, or else a `tree`: JSON, or XML in the same shape."""

    questions: Questions
    sheets: list[Sheet] = field(default_factory=list)
    tree: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def open_file(raw: bytes, answers: Mapping[str, str] | None = None) -> Opened:
    questions = Questions(answers)
    if len(raw) > limits.MOST_BYTES:
        raise Refusal(f"A file can be at most {limits.MOST_BYTES / MEGABYTE} MB.")
    if raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if (packed := _unzipped(raw)) is None:
            warnings: list[str] = []
            return Opened(questions, sheets.from_workbook(raw, warnings), warnings=warnings)
        raw = packed
    for start, kind in OTHER_KINDS.items():
        if raw.startswith(start):
            raise Refusal(f"This is {kind}. {WANTED}")
    text = decoded(raw, questions)
    if text is None or "\0" in (text := text.lstrip("\ufeff")):
        raise Refusal(f"This file is not text or a workbook. {WANTED}")
    if fenced := FENCED.fullmatch(text.strip()):
        text = fenced[1]
    if not (bare := text.strip()):
        raise Refusal("This file is empty.")
    opened = Opened(questions)
    if bare.startswith("<"):
        opened.tree = _from_xml(bare)
    elif bare.startswith("{") or bare.lstrip("[ \r\n\t").startswith("{") or bare[:2] == "[[":
        opened.tree = from_json(bare)
    else:
        opened.sheets = [sheets.from_text(text)]
    return opened


def _unzipped(raw: bytes) -> bytes | None:
    """The one file in an archive, or None if the archive is a workbook."""
    try:
        with ZipFile(BytesIO(raw)) as archive:
            parts = [part for part in archive.infolist() if not part.filename.endswith("/")]
            if sum(part.file_size for part in parts) > limits.MOST_UNPACKED:
                most = limits.MOST_UNPACKED // MEGABYTE
                raise Refusal(f"This file unpacks to more than {most} MB.")
            if len(parts) > limits.MOST_ZIPPED_FILES:
                raise Refusal(f"This archive holds more than {limits.MOST_ZIPPED_FILES} files.")
            if {"xl/workbook.xml", "content.xml"} & {part.filename for part in parts}:
                return None
            parts = [part for part in parts if not part.filename.startswith("__MACOSX/")]
            # The other methods unpack without regard to the size that is asked for.
            if len(parts) != 1 or parts[0].compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refusal(f"This archive is neither a workbook nor one zipped roster. {WANTED}")
            with archive.open(parts[0]) as packed:
                return packed.read(parts[0].file_size + 1)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Refusal("This file is cut off, damaged or locked. Save it again.") from None


def from_json(text: str) -> dict[str, Any]:
    if text.count("{") + text.count("[") > limits.MOST_ELEMENTS or text[limits.MOST_BYTES :]:
        raise Refusal(TOO_MANY)
    try:
        tree = json.loads(text, strict=False)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This JSON is cut off or damaged at {where}.") from None
    except ValueError:
        raise Refusal("This JSON holds a number that is too long.") from None
    level, parts = [tree], 0
    for _ in range(MOST_DEPTH):
        nests = (each for each in level if isinstance(each, dict | list))
        level = [inner for n in nests for inner in (n.values() if isinstance(n, dict) else n)]
        if (parts := parts + len(level)) > limits.MOST_ELEMENTS:
            raise Refusal(TOO_MANY)
    if level:
        raise Refusal(TOO_DEEP)
    if not isinstance(tree, dict):
        raise Refusal(f"This JSON is a bare list, not a roster. {WANTED}")
    return tree


def _from_xml(text: str) -> dict[str, Any]:
    depth = 0
    try:
        events = iterparse(StringIO(text), ("start", "end"), forbid_dtd=True)
        for seen, (event, element) in enumerate(events):
            depth += 1 if event == "start" else -1
            if depth > MOST_DEPTH:
                raise Refusal(TOO_DEEP)
            if seen > 2 * limits.MOST_ELEMENTS:
                raise Refusal(TOO_MANY)
            root = element
    except DefusedXmlException:
        raise Refusal(f"This is a web page, or XML with a DOCTYPE. {WANTED}") from None
    except ParseError as error:
        line, column = error.position
        raise Refusal(f"This XML is cut off or damaged at line {line}, column {column}.") from None
    return {_tag(root): _as_object(root)}


def _as_object(element: Element) -> dict[str, Any]:
    """Roster XML alternates between things and lists of things, as its JSON twin does."""
    lists = {_tag(group): [_as_object(each) for each in group] for group in element if len(group)}
    texts = {_tag(each): each.text.strip() for each in element if each.text and not len(each)}
    return {**texts, **element.attrib, **lists, "$text": element.text}


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
