"""A list as people post it in a chat, made into a table with a row for each of its lines."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from rosters.files.sheets import Shape, Sheet, parted
from rules.engine.loose_text import Health, folded, health_in, tidy

HEADINGS = ["Crew", "Faction", "Name", "Type", "Cost", "XP", "Status", "Gear", "Skills", "Injuries"]
MARKER = re.compile(r"(\s*)(?:>\s)?(?:([-*+•·–—▪◦●○‣⁃∙►→])\s*|(\d{1,3}[.)]|#\d{1,3})\s+)?")
EMPHASIS = re.compile(r"\*\*|__|`|^#+ ")
UNIT = r"(?:c|cr|creds?|credits?|p|pts?|points?|g|gc|gold|caps?|¢)"
PRICE = re.compile(rf"(?:cost |[¢$])?(\d{{1,5}}|\d\d?[,.]\d{{3}}) ?{UNIT}?\.?", re.IGNORECASE)
PRICE_AT_THE_END = re.compile(rf"(.+?)[ .]+(\d{{1,5}} ?{UNIT}\.?|\d{{2,4}})", re.IGNORECASE)
XP = re.compile(r"(\d{1,3}) ?(?:xp|exp)|(?:xp|exp) ?(\d{1,3})", re.IGNORECASE)
BREAK = re.compile(r"\s[-−‒]\s?|[-−‒]\s|[–—―;|@=\t()\[\]]|,(?!\d{3}\b)")
LABELS = {
    "Gear": "gear|wargear|equipment|weapons?|armou?r|kit",
    "Skills": "skills?|perks?|abilities",
    "Injuries": "(lasting )?injur(y|ies)|scars?",
    "XP": "xp|exp|experience",
    "Status": "status",
}
LONGEST_LINE = 600


@dataclass
class _Line:
    """`bullet` is blank for a numbered line. `words` are its parts that say nothing else."""

    indent: int
    bullet: str
    is_numbered: bool
    text: str
    words: list[str] = field(default_factory=list)
    cells: dict[str, str] = field(default_factory=dict)

    @property
    def cost(self) -> int:
        return int(re.sub(r"\D", "", self.cells.get("Cost", "").split(", ")[0]) or 0)


def as_table(sheet: Sheet, factions: Collection[str]) -> Sheet:
    lines = [_parsed(text[:LONGEST_LINE]) for text in sheet.text.splitlines()[: len(sheet.rows)]]
    written = [line for line in lines if line.text]
    is_priced = any(line.cost for line in written)
    rows: list[dict[str, str]] = []
    above: _Line | None = None
    follows = False
    for line in lines:
        faction = _faction_in(line, factions)
        if not line.text:
            row = {}
        elif above and (more := _more_about(above, line, is_priced=is_priced, follows=follows)):
            row = more
        elif faction or (line is written[0] and _is_title(line, written[1:])):
            name = next((word for word in line.words if word != faction), "")
            row, above = {"Crew": name, "Faction": faction}, None
        else:
            row = _model(line)
            above = line if line.cost or not is_priced or line.words[1:] else None
        follows = bool(line.text)
        rows.append(row)
    cells = [[row.get(heading, "") for heading in HEADINGS] for row in rows]
    return Sheet(sheet.name, cells or [[]], shape=Shape.LIST, headings=HEADINGS)


def looks_like_one(sheet: Sheet) -> bool:
    lines = [_parsed(text[:LONGEST_LINE]) for text in sheet.text.splitlines()[:200]]
    return any(line.words and (line.cost or line.bullet or line.is_numbered) for line in lines)


def _parsed(raw: str) -> _Line:
    marker = MARKER.match(raw := EMPHASIS.sub("", raw))
    assert marker
    text = raw[marker.end() :].strip(" \t*_")
    line = _Line(len(marker[1].expandtabs(4)), marker[2] or "", bool(marker[3]), tidy(text))
    head, _, gear = re.sub(r"(?i)\b(cost|xp|exp): ?", r"\1 ", text).partition(":")
    head, _, total = head.partition("=")
    gear, _, total = gear.partition("=") if "=" in gear else (gear, "", total)
    if PRICE.fullmatch(tidy(gear)):
        gear, total = "", gear
    prices: list[str] = []
    for part in filter(None, (tidy(each).strip('"') for each in BREAK.split(head))):
        if xp := XP.fullmatch(part):
            line.cells["XP"] = xp[1] or xp[2]
        elif price := PRICE.fullmatch(part):
            if prices and len(line.words) > 2:
                line.words[-1] += f" ({price[1]})"
            else:
                prices.append(price[1])
        elif line.words and health_in(part) not in (None, Health.ACTIVE):
            line.cells["Status"] = part
        else:
            line.words.append(part)
    if price := PRICE.fullmatch(tidy(total)):
        prices = [price[1]]
    if not prices and line.words and (last := PRICE_AT_THE_END.fullmatch(line.words[-1])):
        line.words[-1], prices = last[1], [re.sub(r"\D", "", last[2])]
    line.cells |= {"Cost": ", ".join(prices), "Gear": _priced(gear)}
    return line


def _model(line: _Line) -> dict[str, str]:
    name, kind, *gear = [*line.words, "", ""]
    carried = ", ".join(filter(None, [*gear, line.cells["Gear"]]))
    return line.cells | {"Name": name, "Type": kind, "Gear": carried}


def _more_about(model: _Line, line: _Line, *, is_priced: bool, follows: bool) -> dict[str, str]:
    """The cells of a line that goes on about the model above it, if it does."""
    label, colon, rest = line.text.partition(":")
    for heading, words in LABELS.items():
        if colon and re.fullmatch(words, folded(label)):
            return {heading: _priced(rest)}
    is_like = (line.bullet, line.is_numbered) == (model.bullet, model.is_numbered)
    is_item = bool(line.bullet or line.is_numbered)
    if line.indent > model.indent + 1 or (line.indent > model.indent and not is_like):
        is_gear = not (line.is_numbered and model.is_numbered)
    elif not follows or colon or line.is_numbered or (is_like and is_item):
        is_gear = False
    elif line.cost:
        is_gear = bool(line.bullet) and (not line.words[1:] or ")," in line.text)
    else:
        has_a_type = bool(re.search(r"\s[-–—]\s|\[", line.text))
        is_gear = not has_a_type and (is_priced or not is_like)
    return {"Gear": _priced(line.text)} if is_gear else {}


def _priced(gear: str) -> str:
    """Write each price as a table's cell does: `Boltgun (55)`."""
    price = rf"(.+?)\s*(?:[-–—:=@]\s*|[\[(]|\s(?=\d+ ?{UNIT}))\+?(\d{{1,5}}) ?{UNIT}?[\])]?"
    found = ((re.fullmatch(price, each, re.IGNORECASE), each) for each in parted(tidy(gear)))
    return ", ".join(f"{match[1]} ({match[2]})" if match else each for match, each in found)


def _faction_in(line: _Line, factions: Collection[str]) -> str:
    if line.bullet or line.is_numbered:
        return ""
    known = [set(folded(faction).split()) for faction in factions]
    said = ((word, set(folded(word).split()) - {"house", "the"}) for word in line.words[1:2])
    return next((word for word, own in said if own and any(own <= each for each in known)), "")


def _is_title(first: _Line, rest: list[_Line]) -> bool:
    """It is the only one with no price or no bullet, or its price is that of all the others."""
    peers = [line for line in rest if line.indent <= first.indent or line.words[1:]]
    costs = [line.cost for line in peers if line.cost and line.words and ":" not in line.text]
    if first.bullet or first.is_numbered or not rest:
        return False
    if first.cost:
        is_round = first.cost >= 500 and first.cost % 50 == 0
        return bool(costs) and (first.cost == sum(costs) or (is_round and not first.words[1:]))
    return bool(costs) or bool(rest[0].bullet or rest[0].is_numbered)
