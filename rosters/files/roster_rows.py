"""Which of a sheet's rows are one crew's, and which of those are about the crew as a whole."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from rosters.files.layouts import IGNORE, Layout, SheetRow
from rosters.files.questions import Questions
from rosters.files.sheets import parted
from rules.engine.fields import Option, options
from rules.engine.loose_text import folded, number_in
from rules.engine.refusal import Refusal

CREW, AS_ONE = "crew", "*"
MOST_CREWS = 100
ABOUT_A_MODEL = ("gear", "skills", "injuries", "xp", "status")
FUNDS = re.compile(
    r"((spare|unspent|remaining|stash) )?(credits|caps|gold|funds|cash|money|treasury|stash|bank)"
    r"( (left|remaining|in stash|in hand))?|left( to spend| over)?|unspent|remaining"
)
FIGURE = re.compile(
    r"((gang|crew|warband|games?|battles?|total|starting) )?(rep|reputation|won|lost|drawn|wins|"
    r"losses|draws|played|games|rating|wealth|value|budget|spent|territor(y|ies)|meat|parts|tier)"
)
HOLDINGS = re.compile(r"(territor(y|ies)|holdings)( held)?")
GROUP = re.compile(
    r"(the )?(leader|champion|ganger|juve|prospect|hero|hench|grunt|dead|fallen|stash|hanger|"
    r"brute|vehicle|specialist|fighter|model|reserve)"
)


def crews_in(layout: Layout) -> dict[str, list[SheetRow]]:
    """The rows below the headings, by the crew that a column or a title gives them to."""
    lines = list(layout.below())
    above = [line.filled[0] for line in layout.above() if len(set(line.filled)) == 1]
    titles = {
        line.number: line.filled[0]
        for line, following in pairwise(lines)
        if len(set(line.filled)) == 1 and following.repeats_headings and above
    }
    if any(GROUP.match(folded(title)) for title in titles.values()):
        titles = {}
    crews: dict[str, list[SheetRow]] = {}
    spellings: dict[str, str] = {}
    name = above[-1] if titles else next(filter(None, (each.text(CREW) for each in lines)), "")
    for line in lines:
        if line.text("name") or line.text("type") or layout.sheet.headings or line.text("gear"):
            name = name if line.repeats_headings else line.text(CREW) or name
        name = titles.get(line.number, name)
        crews.setdefault(spellings.setdefault(name.casefold(), name), []).append(line)
    if len(crews) > MOST_CREWS:
        raise Refusal(f"This holds more than {MOST_CREWS} rosters. Check what each column holds.")
    return crews


def one_crew(layout: Layout, crew_word: str, questions: Questions) -> tuple[str, list[SheetRow]]:
    crews = crews_in(layout)
    if len(crews) < 2:
        return next(iter(crews.items()), ("", []))
    text = f"This file holds {len(crews)} {crew_word}s. Which is to be imported?"
    name = questions.ask(CREW, text, [*options(crews), Option(AS_ONE, f"They are one {crew_word}")])
    return ("", list(layout.below())) if name == AS_ONE else (name, crews[name])


def kept(lines: Iterable[SheetRow], left_out: Collection[int]) -> Iterator[SheetRow]:
    """A model's own rows of gear are left out with it."""
    is_out = False
    for line in lines:
        is_named = (line.text("name") or line.text("type")) and not has_merged_name(line)
        if is_named or not any(map(line.text, ABOUT_A_MODEL)):
            is_out = bool(is_named) and line.number in left_out
        if not (is_out or line.number in left_out):
            yield line


def has_merged_name(line: SheetRow) -> bool:
    return any(column.meaning == "name" and column.letter in line.merged for column in line.columns)


def without(line: SheetRow, *meanings: str) -> SheetRow:
    gone = {column.letter for column in line.columns if column.meaning in meanings}
    return replace(line, cells={key: "" if key in gone else c for key, c in line.cells.items()})


def figure_in(line: SheetRow) -> tuple[str, int] | None:
    """The label and the number of a row such as `Reputation | 4`."""
    for filled in (line.filled, without(line, IGNORE).filled):
        cells = [part.strip() for cell in filled for part in cell.split(":", 1) if part]
        for label, value in permutations(cells) if len(cells) == 2 else ():
            if (number := number_in(value)) is not None:
                return folded(label), number
    return None


def holdings_in(line: SheetRow) -> list[str]:
    """The names in a row such as `Territories | Tunnels, Old Ruins`. A count is a figure."""
    label, _, rest = (line.filled or [""])[0].partition(":")
    names = [name for cell in (rest, *line.filled[1:]) for name in parted(cell)]
    is_a_list = HOLDINGS.fullmatch(folded(label)) and any(number_in(name) is None for name in names)
    return [name for name in names if number_in(name) is None] if is_a_list else []


def footer_of(lines: Sequence[SheetRow], questions: Questions) -> set[int]:
    """The rows that give a figure about the crew. A model may be called Wealth, or have no type."""
    is_typed = any(line.has_a_type for line in lines)
    figures = {line.number: found[0] for line in lines if (found := figure_in(line))}
    known = {n for n, label in figures.items() if FUNDS.fullmatch(label) or FIGURE.fullmatch(label)}
    blocks: list[list[SheetRow]] = []
    for before, line in pairwise([None, *lines]):
        assert line
        if before is None or line.number > before.number + 1 or before.is_total:
            blocks.append([])
        blocks[-1].append(line)

    footer: set[int] = set()
    for block in blocks:
        is_apart = block is not blocks[0] and any(line.number in known for line in block)
        is_apart = is_apart and not any(line.has_a_type for line in block)
        for line in (each for each in block if each.number in figures and not each.is_total):
            is_known = line.number in known
            is_clear = is_typed or is_apart or not line.text("name") or not _has_a_cost(line)
            if is_known and (is_clear or FUNDS.fullmatch(figures[line.number])):
                footer.add(line.number)
            elif is_known or (is_apart and line.text("name")):
                is_last = all(each.number in known for each in lines if each.number > line.number)
                is_last = is_last and block is blocks[-1]
                key, guess = f"row-{line.number}", not (is_apart or is_last)
                if not questions.whether(key, f"Is {line} one of the roster?", guess=guess):
                    footer.add(line.number)
    return footer


def _has_a_cost(line: SheetRow) -> bool:
    return any(map(line.text, ("cost", "total", "part")))
