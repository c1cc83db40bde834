"""Past results, as people type them or keep them in a table."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from rosters.files import sheets
from rosters.files.layouts import Layout, Meaning, Pointers, SheetRow, headings, lay_out
from rosters.files.sheets import Sheet
from rules.engine.listings import LONGEST_NAME
from rules.engine.loose_text import folded, quoted, tidy
from rules.engine.refusal import Refusal, refused_at

MOST_RESULTS, LONGEST_LINE = 1000, 500
EXAMPLE = "Write it as “Vipers beat Rats” or “Vipers drew with Rats”."

WHEN = re.compile(r"(?:cycle|week|round|wk|c|w|r) ?(\d{1,3})\b[ :.,)–—-]*", re.IGNORECASE)
BULLET = re.compile(r"(?:[-*•–]|\d{1,4}[.)]) +")
VERB = re.compile(
    r" (?:(?P<won>beats?|defeat(?:s|ed)?|def\.?|won against|>)|(?P<lost>los[te]s? to|<)"
    r"|(?P<drew>(?:drew|draws?|tied?)(?: with| against)?|=)"
    r"|(?P<own>\d{1,3}) ?[-–:] ?(?P<theirs>\d{1,3})|(?P<met>vs?\.?|versus|against))(?= )",
    re.IGNORECASE,
)
ALL_DREW = re.compile(r" (?:drew|tied)$", re.IGNORECASE)
AND = re.compile(r", and |, | and | & | \+ ", re.IGNORECASE)
REMARK = re.compile(r"(.+) \((\d{1,3}|npc|non-player)\)", re.IGNORECASE)

SIDES = "gang, crew, warband, team, player, attacker, defender, challenger, challenged, opponent"
COLUMNS = [
    Meaning("cycle", "Cycle", headings("cycle, week, round")),
    Meaning("winner", "Winner", headings("winner, winners, won by, victor")),
    Meaning("loser", "Loser", headings("loser, losers")),
    Meaning("result", "Result", headings("result, outcome")),
    Meaning("side", "Side", headings(SIDES, "gang a, gang b, home, away, side"), many=True),
]


@dataclass(frozen=True)
class Named:
    """One side. Its `name` is as the campaign spells it, unless it is a new non-player."""

    name: str
    score: int | None = None
    is_new: bool = False


@dataclass(frozen=True)
class Line:
    """With no `winners`, it was a draw."""

    place: str
    cycle: int | None
    sides: list[Named]
    winners: list[Named]


def read(text: str, names: Mapping[str, str], word: str) -> list[Line]:
    """`names` give a crew's name for each way of calling it. `word` is the game's for crews."""
    known = {_key(called): name for called, name in names.items()}
    lines = _from_table(text) or text.splitlines()
    if sum(map(bool, lines)) > MOST_RESULTS:
        raise Refusal(f"A list can have at most {MOST_RESULTS:,} lines.")
    found, cycle = [], None
    for number, line in enumerate(map(tidy, lines), start=1):
        place = f"Line {number}"
        with refused_at(place):
            if len(line) > LONGEST_LINE:
                raise Refusal("It is too long to be one result.")
            line = line[bullet.end() :] if (bullet := BULLET.match(line)) else line
            if (when := WHEN.match(line)) and not _starts_with_a_name(line, known):
                cycle, line = int(when[1]), line[when.end() :]
            if folded(line):
                sides, winners = _result(line, lambda part: _sides(part, known, word))
                found.append(Line(place, cycle, sides, winners))
    return found


def table_in(sheet: Sheet) -> Layout | None:
    layout = lay_out([sheet], sheet, COLUMNS, Pointers())
    sides = sum(column.meaning == "side" for column in layout.columns)
    has_verdict = layout.has("winner") or layout.has("result")
    return layout if has_verdict and (layout.has("loser") or sides > 1) else None


def as_lines(table: Layout) -> Iterator[tuple[int, str]]:
    """Each row's number, and its result in words. One with no verdict says only who met."""
    for row in (each for each in table.below() if not (each.is_rule or each.repeats_headings)):
        row.check_for_errors()
        when = re.fullmatch(r"[a-z ]*(\d{1,3})", folded(row.text("cycle")))
        if said := _in_words(row):
            yield row.number, f"Cycle {when[1]}: {said}" if when else said


def _in_words(row: SheetRow) -> str:
    verdict = row.text("winner") or row.text("result")
    sides = [*filter(None, row.texts("side"))] or [
        *filter(None, [row.text("winner"), row.text("loser")])
    ]
    said = {folded(row.text("result")), folded(verdict)}
    if len(sides) < 2:
        return " ".join(sides)
    if said & {"draw", "drew", "drawn", "tie", "tied", "d"}:
        return f"{sides[0]} drew with {' and '.join(sides[1:])}"
    winners = [side for side in sides if _key(side) in map(_key, [verdict, *AND.split(verdict)])]
    if not winners and folded(verdict) in ("win", "won", "w", "loss", "lost", "l"):
        winners = sides[:1] if folded(verdict)[0] == "w" else sides[1:2] * (len(sides) == 2)
    losers = [side for side in sides if side not in winners]
    return f"{' and '.join(winners)} beat {' and '.join(losers)}" if winners else " vs ".join(sides)


def _from_table(text: str) -> list[str]:
    """Pasted cells as lines, each under the number of its row."""
    with suppress(Refusal):
        if text.strip() and (table := table_in(sheets.from_text(text))):
            said = dict(as_lines(table))
            return [said.get(number, "") for number in range(1, len(table.sheet.rows) + 1)]
    return []


def _result(line: str, sides_in: Callable[[str], list[Named]]) -> tuple[list[Named], list[Named]]:
    """A name may itself hold a word such as "beat", so each reading is tried."""
    line, refusals, readings = line.rstrip(".!"), [], []
    for verb in [*VERB.finditer(line), *ALL_DREW.finditer(line)]:
        try:
            own = sides_in(line[: verb.start()])
            theirs = sides_in(line[verb.end() :]) if verb.re is VERB else []
            readings.append(([*own, *theirs], _winners(verb, own, theirs)))
        except Refusal as refusal:
            refusals.append(refusal)
    if len(readings) > 1:
        raise Refusal(f"{quoted(line)} can be read in two ways.")
    if not readings:
        raise refusals[-1] if refusals else Refusal(f"{quoted(line)} is not a result. {EXAMPLE}")
    return readings[0]


def _winners(verb: re.Match[str], own: list[Named], theirs: list[Named]) -> list[Named]:
    said = verb.groupdict()
    if said.get("met"):
        raise Refusal(f"It does not say who won. {EXAMPLE}")
    lead = int(said["own"]) - int(said["theirs"]) if said.get("own") else 0
    return own if said.get("won") or lead > 0 else theirs if said.get("lost") or lead < 0 else []


def _sides(text: str, known: Mapping[str, str], word: str) -> list[Named]:
    """The longest run of parts that is a name is taken first, since a name may hold an "and"."""
    parts, sides = re.split(f"({AND.pattern})", text.strip(), flags=re.IGNORECASE), []
    while parts:
        runs = (("".join(parts[:end]), end) for end in range(len(parts), 0, -2))
        side, end = next(
            ((s, end) for run, end in runs if (s := _side(run, known, end == 1))), (None, 0)
        )
        if side is None:
            raise Refusal(f"{quoted(parts[0])} is not one of the {word}.")
        sides.append(side)
        del parts[: end + 1]
    return sides


def _side(text: str, known: Mapping[str, str], may_be_new: bool) -> Named | None:
    if name := known.get(_key(text)):
        return Named(name)
    if not (remarked := REMARK.fullmatch(text)):
        return None
    called, remark = remarked.groups()
    if name := known.get(_key(called)):
        return Named(name, int(remark) if remark.isdecimal() else None)
    is_new = may_be_new and not remark.isdecimal() and len(called) <= LONGEST_NAME
    return Named(called, is_new=True) if is_new else None


def _starts_with_a_name(line: str, known: Mapping[str, str]) -> bool:
    """A crew may be called "Round 2 Rebels"."""
    return any(WHEN.match(key) and f"{_key(line)} ".startswith(f"{key} ") for key in known)


def _key(name: str) -> str:
    return folded(name).removeprefix("the ") or name
