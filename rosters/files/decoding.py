"""A file's bytes as text."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

from rosters.files.questions import Questions
from rules.engine.fields import Option
from rules.engine.loose_text import tidy

ENCODING = "encoding"
UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
WESTERN, MAC = "cp1252", "mac_roman"
ENCODINGS = {
    WESTERN: "Western European",
    MAC: "Western European, from a Mac",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
MOST_CHAOS = 0.2
NOT_WESTERN = re.compile(r"(?i)[ýþðšžÿ¡-¿](?<![«»°·\xa0£])|[à-ÿ]{3}|\b[à-ÿ]{2}\b")
DECLARATION = re.compile(rb"\s*<\?xml[^>]*encoding=[\"'](?!utf)([\w.-]{1,20})", re.IGNORECASE)


def decoded(raw: bytes, questions: Questions) -> str | None:
    """A roster has too few letters to tell most code pages apart, so the player may be asked."""
    if declared := DECLARATION.match(raw):
        with suppress(LookupError, ValueError):
            return raw.decode(declared[1].decode())
    matches = from_bytes(raw, cp_isolation=[*UNICODE, *ENCODINGS], threshold=1)
    for match in matches:
        is_unicode = bool({*match.could_be_from_charset} & {*UNICODE})
        if is_unicode and (match is matches.best() or "utf_8" in match.could_be_from_charset):
            return str(match)
    readings = {key: text for key in ENCODINGS if (text := _read_as(raw, key))}
    if not readings or b"\0" in raw:
        return None
    likely = [str(each) for each in matches if each.chaos < MOST_CHAOS and each.encoding != MAC]
    if (western := readings.get(WESTERN, "")) in likely and not NOT_WESTERN.search(western):
        likely = [western]
    names = {text: key for key, text in reversed(readings.items())}
    wanted = questions.answers.get(ENCODING)
    options = [
        Option(key, ENCODINGS[key], _odd_words(text))
        for key, text in readings.items()
        if key in (names[text], wanted)
    ]
    text = "The file does not say how its letters are encoded. Which of these looks right?"
    return readings[
        questions.ask(ENCODING, text, options, names.get(likely[0], "") if len(likely) == 1 else "")
    ]


def _read_as(raw: bytes, encoding: str) -> str:
    with suppress(UnicodeDecodeError):
        return raw.decode(encoding)
    return ""


def _odd_words(text: str) -> str:
    cells = (cell for cell in re.split(r"[\r\n\t;,|<>\"]", text[:50_000]) if not cell.isascii())
    return tidy(", ".join(list(dict.fromkeys(cell[:30] for cell in cells))[:3]))
