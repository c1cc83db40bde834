"""What importing a roster would create. The page, the API and the command all show this."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal
from uuid import UUID

from rosters.files import (
    battlescribe,
    crew_codes,
    matching,
    own_format,
    roster_rows,
    roster_sheet,
    statuses,
)
from rosters.files.layouts import Layout, Pointers
from rosters.files.matching import TypeMatch
from rosters.files.opening import WANTED, Opened, from_json
from rosters.files.roster_columns import roster_layout
from rules.engine import arrivals
from rules.engine.crew import CONDITION, Crew, Fighter, FighterStatus
from rules.engine.facts import Arrival
from rules.engine.game import AnyGame
from rules.engine.listings import LONGEST_NAME, Listed, Listing
from rules.engine.loose_text import Health, folded, health_in, quoted, tidy
from rules.engine.play import Play
from rules.engine.refusal import Refusal, refused_at
from rules.engine.rulebook import Rulebook
from rules.games import all_games
from rules.site.one_off import run_once, warnings_in

MOST_WARNINGS = 200
MOST_ROWS = 400


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What somebody has said about a roster. The rest is guessed.

    The catalogue's stats are taken by default only for an older edition's file. `left_out` are
    numbers of `rows`. Starting `afresh` keeps the models and gear, but not the money or what the
    crew has won. `funds` stand in for the file's.
    """

    faction: str = ""
    profiles: Mapping[str, str] = field(default_factory=dict)
    leader: str = ""
    catalogue_stats: bool | None = None
    afresh: bool = False
    left_out: Collection[int] = ()
    funds: int | None = None


@dataclass(frozen=True)
class Row:
    """A row of a table, or a model of any other file."""

    number: int
    text: str


@dataclass(frozen=True)
class PreviewedFighter:
    """One who is `recovering` may have another `condition` that keeps them out."""

    name: str
    profile: str
    cost: int
    xp: int
    status: Literal["active", "recovering", "dead"]
    condition: str
    gear: list[str]


@dataclass(frozen=True, kw_only=True)
class Preview:
    """`approval` says why the arbitrator must agree, if so. `standing` is what it has won.

    `holdings` are as the file names them, known or not. Aftermath's own file has None.
    """

    name: str
    faction: str
    funds: int
    worth: int
    budget: int
    fighters: list[PreviewedFighter]
    warnings: list[str]
    approval: str
    matches: list[TypeMatch]
    leader: str
    player: str
    standing: list[str]
    catalogue_stats: bool
    holdings: Sequence[str] | None
    arrival: Arrival

    @property
    def digest(self) -> str:
        return hashlib.sha256(arrivals.ARRIVAL.dump_json(self.arrival)).hexdigest()[:16]


def layout_of(opened: Opened, game: AnyGame, pointers: Pointers) -> Layout | None:
    return roster_layout(opened.sheets, game, pointers) if opened.sheets else None


def preview(
    opened: Opened, layout: Layout | None, game: AnyGame, book: Rulebook, choices: Choices
) -> Preview:
    if choices.faction and choices.faction not in {option.key for option in game.factions(book)}:
        raise Refusal(f"{choices.faction} is not a known {game.words.faction}.", field="faction")
    draft, questions = _Draft(game, book, choices, list(opened.warnings)), opened.questions
    if opened.tree.get("format") == own_format.FORMAT:
        return draft.finished(*draft.restored(opened.tree))
    if layout is None:
        listing = _listing(opened.tree)
        models = (
            replace(model, health=statuses.said(model.status, questions))
            for n, model in enumerate(listing.models, start=1)
            if n not in choices.left_out
        )
        return draft.finished(*draft.enrolled(replace(listing, models=tuple(models))))
    name, lines = roster_rows.one_crew(layout, game.words.crew, questions)
    lines = list(roster_rows.kept(lines, choices.left_out))
    draft.player = next(filter(None, (line.text("player") for line in lines)), "")
    if code := next(filter(None, (line.text("code") for line in lines)), ""):
        cells = (roster_rows.without(line, "code").filled for line in lines)
        if text := crew_codes.read(code, cells):
            return draft.finished(*draft.restored(from_json(text)))
        draft.warnings.append(
            "The rows have changed since Aftermath wrote them, so only they count."
        )
    return draft.finished(*draft.enrolled(roster_sheet.read(layout, name, lines, questions)))


def of_each_crew(opened: Opened, layout: Layout, game: AnyGame, book: Rulebook) -> list[Preview]:
    each = []
    for name in roster_rows.crews_in(layout):
        with refused_at(name), opened.questions.supposing(roster_rows.CREW, name):
            each.append(preview(opened, layout, game, book, Choices()))
    return each


def rows(opened: Opened, layout: Layout | None, game: AnyGame) -> list[Row]:
    """What can be left out, even of a file that is refused as it stands."""
    with suppress(Refusal):
        if layout is None:
            return [Row(n, each.name) for n, each in enumerate(_listing(opened.tree).models, 1)]
        _, lines = roster_rows.one_crew(layout, game.words.crew, opened.questions)
        shown = (roster_rows.without(line, roster_rows.CREW, "code") for line in lines[:MOST_ROWS])
        return [Row(s.number, f"{s.place}: {', '.join(s.filled)[:60]}") for s in shown if s.filled]
    return []


def _listing(tree: Mapping[str, Any]) -> Listing:
    readers = [read for game in all_games().values() for read in game.importing.readers]
    for read in (battlescribe.read, *readers):
        if listing := read(tree):
            return listing
    raise Refusal(f"This is not a roster that Aftermath knows. {WANTED}")


@dataclass
class _Draft:
    game: AnyGame
    book: Rulebook
    choices: Choices
    warnings: list[str]
    matches: Sequence[TypeMatch] = ()
    leader: str = ""
    player: str = ""
    catalogue_stats: bool = False
    holdings: Sequence[str] | None = None

    def restored(self, tree: Mapping[str, Any]) -> tuple[Crew, int | None]:
        crew, purse = own_format.read(tree, self.game, self.book, self.warnings), self.game.purse
        self._check_anyone_lives(bool(crew.roster))
        faction = self._faction(Listing(faction=crew.faction, models=()))
        counters = {key: n for key, n in crew.counters.items() if not purse or key != purse.key}
        funds = crew.count(purse.key) if purse else None
        crew = replace(crew, name=tidy(crew.name)[:60], faction=faction, counters=counters)
        if self.choices.afresh:
            crew = replace(crew, counters={}, marks=(), holdings={})
        return crew, funds

    def enrolled(self, listing: Listing) -> tuple[Crew, int | None]:
        game, warnings = self.game, self.warnings
        if listing.system and folded(game.name) not in folded(listing.system):
            warnings.append(
                f"This is another game’s roster: {quoted(listing.system)}, not {game.name}. "
                "Check its costs and stats."
            )
        warnings += listing.warnings
        if listing.holdings and not game.stakes:
            warnings.append(
                f"This game has no holdings, so {listing.holdings[0][:40]} is left out."
            )
        self.holdings = listing.holdings
        listing = matching.within_limits(listing, warnings)
        self._check_anyone_lives(any(model.health != Health.DEAD for model in listing.models))
        faction = self._faction(listing)
        profiles = game.importing.profiles(self.book, faction)
        models, self.matches = matching.matched(
            listing.models, game, profiles, faction, self.choices.profiles, warnings
        )
        if game.importing.ranks:
            models = matching.led(models, profiles, self.choices.leader, warnings)
            self.leader = next(model.name for model in models if model.leads)
        ready = replace(listing, models=tuple(self._with_stats(models)))
        if self.choices.afresh:
            ready = replace(ready, standing={}, holdings=())
        blank = Crew(id="crew", name=listing.name, faction=faction)
        run = run_once(lambda play: self._enrol(play, ready), blank, game, self.book, UUID(int=0))
        warnings += warnings_in(run)
        return run.crew, listing.funds

    def _with_stats(self, models: Sequence[Listed]) -> Iterator[Listed]:
        outdated = [self.game.importing.outdated(model, self.book) for model in models]
        asked = self.choices.catalogue_stats
        self.catalogue_stats = any(outdated) if asked is None else asked
        if any(outdated):
            done = "the catalogue’s are taken" if self.catalogue_stats else "check them"
            self.warnings.append(
                "These are the older edition’s stats, some of which have changed meaning or are "
                f"missing, so {done}."
            )
        for model, stale in zip(models, outdated, strict=True):
            kept = {key: n for key, n in model.stats.items() if folded(key) not in stale}
            stats = {} if model.profile else kept
            yield replace(model, stats=stats) if self.catalogue_stats else model

    def _enrol(self, play: Play[Rulebook, Any], listing: Listing) -> None:
        self.game.importing.enrol(play, listing)
        counters = {folded(label): key for key, label in self.book.prizes.counters.items()}
        usual = self.game.importing.usual_standing(self.book)
        for label, amount in listing.standing.items():
            if label not in counters:
                play.warn(f"The file’s {label} of {amount} is not one that this game keeps.")
            elif amount != usual.get(counters[label]):
                play.adjust(counters[label], amount, "")

    def finished(self, crew: Crew, funds: int | None) -> Preview:
        importing, purse = self.game.importing, self.game.purse
        funds = funds if self.choices.funds is None else self.choices.funds
        if purse and funds is None:
            rest = "it has what is left of" if importing.keeps_change else "it pays from"
            self.warnings.append(f"The file gives no {purse.label}, so {rest} the founding budget.")
        elif funds and not purse:
            self.warnings.append(f"This game has no money, so the file’s {funds} is left out.")
        funds = None if self.choices.afresh or not purse else funds
        objections = list(importing.objections(crew, self.book))
        if crew.counters or crew.marks or crew.holdings:
            objections.insert(0, "it keeps its standing from another campaign")
        if purse and funds and not importing.keeps_change:
            objections.append(f"it keeps {funds} {purse.label}, which a new one would lose")
        arrival, budget = Arrival(crew, funds, tuple(objections)), importing.budget(self.book)
        warnings, prizes = list(dict.fromkeys(self.warnings)), self.book.prizes.counters
        if more := len(warnings[MOST_WARNINGS:]):
            warnings[MOST_WARNINGS:] = [f"And {more} more warnings."]
        return Preview(
            name=crew.name,
            faction=crew.faction,
            funds=arrivals.funds_of(arrival, budget) if importing.keeps_change else funds or 0,
            worth=arrivals.worth(crew),
            budget=budget,
            fighters=[self._previewed(fighter, crew) for fighter in crew.everyone],
            warnings=warnings,
            approval=arrivals.needs_approval(arrival, budget, purse),
            matches=list(self.matches),
            leader=self.leader,
            player=self.player[:LONGEST_NAME],
            standing=[
                *(f"{n} {label}" for key, label in prizes.items() if (n := crew.count(key))),
                *(holding.name for holding in crew.held),
            ],
            catalogue_stats=self.catalogue_stats,
            holdings=self.holdings,
            arrival=arrival,
        )

    def _faction(self, listing: Listing) -> str:
        return self.choices.faction or matching.likeliest_faction(
            listing, self.game, self.book, self.warnings
        )

    def _check_anyone_lives(self, anyone: bool) -> None:
        if not anyone:
            raise Refusal(f"No living {self.game.words.fighters} were found in this file.")

    def _previewed(self, fighter: Fighter, crew: Crew) -> PreviewedFighter:
        is_gone = fighter.status not in (FighterStatus.ACTIVE, FighterStatus.STASHED)
        kept_out = [
            mark.name
            for mark in fighter.marked(CONDITION)
            if not is_gone and (mark.passes or health_in(mark.name))
        ]
        return PreviewedFighter(
            name=fighter.name,
            profile=fighter.profile,
            cost=arrivals.value_of(fighter, crew),
            xp=fighter.count(self.book.prizes.xp),
            status="dead" if is_gone else "recovering" if kept_out else "active",
            condition=", ".join(kept_out),
            gear=[item.name for item in crew.gear(fighter.id)],
        )
