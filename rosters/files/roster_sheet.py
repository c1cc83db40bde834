"""A roster kept in a table, one model or group of models to a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rosters.files import statuses
from rosters.files.layouts import Layout, SheetRow
from rosters.files.questions import Questions
from rosters.files.roster_columns import STAT
from rosters.files.roster_costs import Costs
from rosters.files.roster_rows import (
    ABOUT_A_MODEL,
    CREW,
    FUNDS,
    figure_in,
    footer_of,
    has_merged_name,
    holdings_in,
    without,
)
from rosters.files.sheets import parted
from rules.engine.listings import (
    MOST_MODELS,
    MOST_ON_A_MODEL,
    Kit,
    Listed,
    Listing,
    check_item_count,
    copies,
)
from rules.engine.loose_text import Health, counted_name, folded, is_blank, number_in, quoted
from rules.engine.refusal import Refusal
from rules.engine.rulebook import UNKNOWN

CREW_NAME = re.compile(r"(gang|crew|warband|stable|team|roster)( name)?|name")
FACTION = re.compile(r"faction|house|allegiance|(gang|crew|warband) (type|list)")
STANDING = re.compile(r"(gang |crew )?(rep|reputation|parts)")
ABOUT_THE_CREW = (CREW, "faction", "player", "funds", "code")
DASHES = ("-", "–", "—")


def read(layout: Layout, name: str, lines: Sequence[SheetRow], questions: Questions) -> Listing:
    if not (layout.has("name") or layout.has("type")):
        raise Refusal(
            "No column is headed Name or Type, so this may not be a roster. "
            "If it is, say which column holds the names."
        )
    layout.check(lines)
    return _Reader(layout, name, questions).listing(lines)


class _Reader:
    def __init__(self, layout: Layout, name: str, questions: Questions) -> None:
        self.layout, self.questions = layout, questions
        self.has_costs = any(map(layout.has, ("cost", "total", "part")))
        self.name, self.faction, self.group = name, "", ""
        self.funds: int | None = None
        self.standing: dict[str, int] = {}
        self.models: list[Listed] = []
        self.latest = 0
        self.stash: list[Kit] = []
        self.warnings = list(layout.warnings())

    def listing(self, lines: Sequence[SheetRow]) -> Listing:
        above, own = list(self.layout.above()), [_own_part(line) for line in lines]
        holdings = [name for line in (*above, *own) for name in holdings_in(line)]
        for line in (each for each in above if not holdings_in(each)):
            self._take_heading(line)
        for line in (each for each in lines if not each.repeats_headings):
            self.faction = self.faction or line.text("faction")
            self.funds = line.whole("funds") if self.funds is None else self.funds
        rows = [row for row in own if row.filled and not (row.is_rule or holdings_in(row))]
        footer = footer_of(rows, self.questions)
        repeated = {line.number for line in lines if line.repeats_headings}
        counts = {
            row.number: row.whole("count") if row.text("count") else counted_name(_name_in(row))[0]
            for row in rows
            if row.number not in footer | repeated and self._is_a_model(row)
        }
        models = [(row, counts[row.number] or 0) for row in rows if row.number in counts]
        self.costs = Costs(self.layout, models, self.questions)
        for row in rows:
            if row.number in counts:
                self._add_models(row, 1 if (count := counts[row.number]) is None else count)
            elif row.number in repeated:
                self.warnings.append(row.skipped("it repeats the headings"))
            elif row.number in footer:
                self._take_figure(row)
            else:
                self._take_other(row)
            check_item_count(len(self.stash) + sum(len(model.gear) for model in self.models))
        return Listing(
            name=self.name,
            faction=self.faction,
            funds=self.funds,
            standing=self.standing,
            holdings=tuple(holdings),
            models=tuple(self.models),
            stash=tuple(self.stash),
            warnings=tuple(self.warnings),
        )

    def _is_a_model(self, line: SheetRow) -> bool:
        is_note = len(set(line.filled)) == 1 and self.has_costs
        return bool(_name_in(line)) and not (is_note or line.is_total or _is_stash(line))

    def _take_heading(self, line: SheetRow) -> None:
        """Read such as `Gold | 24` or `Gang: Rust Saints`, or else a title."""
        cells = [part.strip() for cell in line.filled for part in cell.split(":", 1) if part]
        is_read = line.is_rule
        for label, value in zip(map(folded, cells), cells[1:], strict=False):
            if FACTION.fullmatch(label):
                self.faction, is_read = value, True
            elif CREW_NAME.fullmatch(label):
                self.name, is_read = self.name or value, True
            elif (number := number_in(value)) is not None:
                is_read |= self._keep(label, number)
        if is_read:
            return
        if not self.name and len(set(line.filled)) == 1 and ": " not in line.filled[0]:
            self.name = line.filled[0].lstrip("# ")
        elif line.filled[0] != self.name:
            self.warnings.append(line.skipped("it is above the headings"))

    def _keep(self, label: str, number: int) -> bool:
        if FUNDS.fullmatch(label) and self.funds is None:
            self.funds = number
        elif standing := STANDING.fullmatch(label):
            self.standing["reputation" if standing[2] == "rep" else standing[2]] = number
        else:
            return False
        return True

    def _take_figure(self, line: SheetRow) -> None:
        figure = figure_in(line)
        if figure and self._keep(*figure):
            self.warnings.append(f"{line} is read as the whole roster’s.")
        else:
            self.warnings.append(line.skipped("it is a figure about the whole roster"))

    def _take_other(self, line: SheetRow) -> None:
        if line.is_total:
            self._check_total(line)
        elif _is_stash(line):
            self.stash += _gear(line)
        elif line.text("gear") and folded(self.group) == "stash":
            self.stash += self._priced_gear(line)
        elif any(map(line.text, ABOUT_A_MODEL)) and self.models and not _name_in(line):
            self._add_to_latest(line)
        elif len(set(line.filled)) == 1:
            self.group = line.filled[0]
            self.warnings.append(line.skipped("it looks like a heading or a note"))
        else:
            self.warnings.append(line.skipped("it has no name"))

    def _check_total(self, line: SheetRow) -> None:
        stated = number_in(line.text("total") or line.text("cost"))
        sums = [
            sum(model.cost or 0 for model in self.models if model.health != left_out)
            for left_out in (None, Health.DEAD)
        ]
        but = f", though the rows above come to {sums[0]}" * (stated not in (None, *sums))
        self.warnings.append(line.skipped(f"it is a total{but}"))

    def _priced_gear(self, line: SheetRow) -> list[Kit]:
        line.check_for_errors()
        gear, price = _gear(line), self.costs.of_one(line)
        if price is not None and len(set(gear)) == 1:
            return [replace(kit, price=price // len(gear)) for kit in gear]
        return gear

    def _add_to_latest(self, line: SheetRow) -> None:
        gear, price = self._priced_gear(line), self.costs.of_one(line) or 0
        text = "Where gear has a row and a cost of its own, is that on top of its model’s cost?"
        extra = price if price and self.questions.whether("gear-rows", text, guess=True) else 0
        self.models[self.latest :] = [
            replace(
                model,
                cost=None if model.cost is None else model.cost + extra,
                xp=line.whole("xp") if model.xp is None else model.xp,
                health=statuses.worst([model.health, self._health(line)]),
                gear=(*model.gear, *gear),
                skills=(*model.skills, *_names(line, "skills")),
                injuries=(*model.injuries, *_names(line, "injuries")),
            )
            for model in self.models[self.latest :]
        ]

    def _add_models(self, line: SheetRow, count: int) -> None:
        line.check_for_errors()
        name = _name_in(line) if line.text("count") else counted_name(_name_in(line))[1]
        is_grouping = any(c.meaning == "role" and not c.heading for c in line.columns)
        if is_grouping and line.text("role"):
            self.group = line.text("role")
        if not count:
            self.warnings.append(line.skipped("its count is 0"))
            return
        if len(self.models) + count > MOST_MODELS:
            raise Refusal(f"{line.where('count')}: a roster can have at most {MOST_MODELS} models.")
        model = Listed(
            name=name,
            type="" if is_blank(line.text("type")) else line.text("type"),
            role=line.text("role") or self.group,
            cost=self.costs.of_one(line, count),
            xp=line.whole("xp"),
            health=self._health(line),
            stats=dict(self._stats(line)),
            gear=tuple(_gear(line)),
            skills=_names(line, "skills"),
            injuries=_names(line, "injuries"),
        )
        self.latest = len(self.models)
        self.models += [model] * count

    def _health(self, line: SheetRow) -> Health:
        ticks = (Health.DEAD, Health.RECOVERING)
        words = (word for text in line.texts("status") for word in parted(text))
        return statuses.worst(
            [
                *(statuses.ticked(line.text(each), each, self.questions) for each in ticks),
                *(statuses.said(word, self.questions) for word in words),
            ]
        )

    def _stats(self, line: SheetRow) -> Iterator[tuple[str, int]]:
        for meaning in (c.meaning for c in line.columns if c.meaning.startswith(STAT)):
            text = line.text(meaning)
            number = UNKNOWN if text in DASHES else number_in(text.rstrip("*"))
            if number is not None:
                yield meaning.removeprefix(STAT), number
            elif not is_blank(text):
                self.warnings.append(f"{line.where(meaning)}: {quoted(text)} is not a stat.")


def _own_part(line: SheetRow) -> SheetRow:
    """Under a name that is merged down the page, only what is not merged is new."""
    line = without(line, *ABOUT_THE_CREW)
    if has_merged_name(line):
        return replace(
            line, cells={k: "" if k in line.merged else c for k, c in line.cells.items()}
        )
    return line


def _name_in(line: SheetRow) -> str:
    return line.text("name") or line.text("type")


def _is_stash(line: SheetRow) -> bool:
    return folded(line.filled[0].split(":")[0]) == "stash" and bool(line.text("gear"))


def _gear(line: SheetRow) -> list[Kit]:
    return [kit for text in line.texts("gear") for kit in kits_in(text)]


def _names(line: SheetRow, meaning: str) -> tuple[str, ...]:
    return tuple(kit.name for text in line.texts(meaning) for kit in kits_in(text))


def kits_in(text: str) -> Iterator[Kit]:
    entries = parted(text)
    if len(entries) > MOST_ON_A_MODEL:
        raise Refusal(f"{quoted(text)} lists more than {MOST_ON_A_MODEL} things.")
    for entry in entries:
        count, name = counted_name(entry)
        bare, _, bracketed = name.removesuffix(")").rpartition(" (")
        price = number_in(bracketed) if bare and "slot" not in bracketed else None
        yield from copies(Kit(name) if price is None else Kit(bare, price), count)
