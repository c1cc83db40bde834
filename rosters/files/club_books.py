"""All that a club keeps of a campaign, from one workbook or from many files."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from rosters.files import crew_figures, limits, previews, result_lists, roster_rows
from rosters.files.crew_figures import Figures
from rosters.files.layouts import Layout, Pointers
from rosters.files.opening import Opened, open_file
from rosters.files.previews import Choices, Preview
from rosters.files.questions import Question, Questions, Unanswered
from rosters.files.roster_columns import roster_layout
from rules.engine.game import AnyGame
from rules.engine.listings import LONGEST_NAME
from rules.engine.loose_text import quoted, tidy
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook

MOST_CREWS, MOST_FILES = 40, 50


@dataclass(frozen=True)
class Source:
    name: str
    raw: bytes


@dataclass(frozen=True)
class Roster:
    """`seen` is how it reads with nothing said. `key` is its place among the files."""

    key: str
    name: str
    seen: Preview
    read: Callable[[Choices], Preview]


@dataclass(frozen=True)
class Problem:
    """A file or a sheet that cannot be read. It must be mended, or left out by its `key`."""

    key: str
    text: str


@dataclass
class ClubBook:
    """`figures` go by a crew's name. `results` are lines of text."""

    rosters: list[Roster] = field(default_factory=list)
    figures: dict[str, Figures] = field(default_factory=dict)
    results: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read(
    sources: Sequence[Source],
    game: AnyGame,
    book: Rulebook,
    answers: Mapping[str, str],
    left_out: Collection[str] = (),
) -> ClubBook:
    """The keys of `answers` start with those of the files and sheets that they are about."""
    if len(sources) > MOST_FILES or sum(len(each.raw) for each in sources) > limits.MOST_BYTES:
        most = f"{MOST_FILES} files, of {limits.MOST_BYTES / limits.MEGABYTE} MB in all"
        raise Refusal(f"Send at most {most}.", field="files")
    reader = _Reader(game, book, answers, left_out)
    for number, source in enumerate(sources, start=1):
        reader.take_file(str(number), source)
    return reader.found


class _Reader:
    def __init__(
        self, game: AnyGame, book: Rulebook, answers: Mapping[str, str], left_out: Collection[str]
    ) -> None:
        self.game, self.book, self.answers, self.left_out = game, book, answers, left_out
        self.found = ClubBook()

    def take_file(self, key: str, source: Source) -> None:
        place, title = tidy(source.name)[:80], tidy(PurePath(source.name).stem.replace("_", " "))
        with self._reading(key, place) as questions:
            opened = open_file(source.raw, questions.answers)
            self._keep(key, place, opened.questions.asked)
            self.found.warnings += [f"{place}: {warning}" for warning in opened.warnings]
            if not opened.sheets:
                self._take_roster(key, title, Opened(questions, tree=opened.tree), None)
            for number, sheet in enumerate(opened.sheets, start=1):
                is_alone = len(opened.sheets) == 1
                own = place if is_alone else f"{place}, sheet {quoted(sheet.name)}"
                if sheet.is_hidden and not is_alone:
                    self.found.warnings.append(f"{own} is hidden, so it is not read.")
                    continue
                with self._reading(f"{key}-{number}", own) as asking:
                    named = title if is_alone else sheet.name
                    self._take_sheet(f"{key}-{number}", own, named, Opened(asking, [sheet]))

    def _take_sheet(self, key: str, place: str, title: str, opened: Opened) -> None:
        (sheet,), found = opened.sheets, self.found
        if table := result_lists.table_in(sheet):
            found.results += [line for _, line in result_lists.as_lines(table)]
        elif table := crew_figures.table_in(sheet, self.game):
            warnings: list[str] = []
            crew_figures.read(table, self.game, found.figures, warnings)
            found.warnings += [f"{place}: {warning}" for warning in warnings]
        elif (layout := roster_layout([sheet], self.game, Pointers())).has("name") or layout.has(
            "type"
        ):
            for number, name in enumerate(roster_rows.crews_in(layout), start=1):
                self._take_roster(f"{key}-{number}", title, opened, layout, name)
        else:
            found.warnings.append(
                f"{place} is not read: no column is headed Name, Winner or Player."
            )

    def _take_roster(
        self, key: str, title: str, opened: Opened, layout: Layout | None, name: str = ""
    ) -> None:
        def read(choices: Choices) -> Preview:
            with opened.questions.supposing(roster_rows.CREW, name):
                return previews.preview(opened, layout, self.game, self.book, choices)

        if len(self.found.rosters) >= MOST_CREWS:
            raise Refusal(f"At most {MOST_CREWS} move in at once. Import the rest afterwards.")
        seen = read(Choices())
        self.found.rosters.append(Roster(key, seen.name or title[:LONGEST_NAME], seen, read))

    @contextmanager
    def _reading(self, key: str, place: str) -> Iterator[Questions]:
        """Whatever the block asks or refuses is kept, under the key of what it reads."""
        own = {
            k.removeprefix(f"{key}."): v for k, v in self.answers.items() if k.startswith(f"{key}.")
        }
        questions = Questions(own)
        try:
            yield questions
        except Unanswered as unanswered:
            self._keep(key, place, dict.fromkeys([*questions.asked, unanswered.question]))
        except Refusal as refusal:
            if key not in self.left_out:
                self.found.problems.append(Problem(key, f"{place}: {refusal.message}"))
        else:
            self._keep(key, place, questions.asked)

    def _keep(self, key: str, place: str, asked: Collection[Question]) -> None:
        self.found.questions += [
            replace(each, key=f"{key}.{each.key}", text=f"{place}: {each.text}") for each in asked
        ]
