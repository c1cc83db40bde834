"""Broken Contract: the Act "Escape Route", and Episodes of three Acts."""

from rules.broken_contract import report
from rules.broken_contract.act import MOST_A_SIDE
from rules.broken_contract.book import Book
from rules.broken_contract.bot import BrokenContractBot
from rules.broken_contract.escape_route import ESCAPE_ROUTE, USUAL_SEATS
from rules.broken_contract.tools import TOOLS
from rules.engine.cards import Total
from rules.engine.counters import Counter
from rules.engine.fields import options
from rules.engine.game import Game, Measure, Scoring, Series, Words
from rules.engine.lineup_imports import importing
from rules.engine.lineups import SCORED, LineUp, cross_check_points

LINE_UP = LineUp("character", "crew", MOST_A_SIDE, report.PLAYED, "Acts")
COUNTERS = (
    Counter(report.VP, "Victory Points", floor=-1_000_000),
    Counter(report.PLAYED, "Acts", on_fighters=True),
    Counter(report.ESCAPED, "escapes", on_fighters=True),
)

EPISODES = Measure("episodes", "Episodes won", "Ep")
ESCAPES = Measure(report.ESCAPES, "Escapes", "Escapes")
POINTS = Measure(SCORED, "Victory Points", "VP")
SCORING = Scoring(
    columns=(EPISODES, Measure(report.VP, "Victory Points", "VP"), ESCAPES),
    tallies=(POINTS, ESCAPES),
    ranking=(EPISODES.key, "won", report.VP),
    charted=(report.VP,),
    series=Series("Episode", EPISODES, POINTS, lambda book: book.numbers.acts_in_episode),
)

GAME: Game[Book] = Game(
    key="broken-contract",
    name="Broken Contract",
    accent="yellow",
    listed=4,
    words=Words(
        crew="crew",
        crews="crews",
        fighter="character",
        fighters="characters",
        faction="allegiance",
        battle="Act",
    ),
    book_type=Book,
    counters={counter.key: counter for counter in COUNTERS},
    scoring=SCORING,
    founding=LINE_UP.founding,
    importing=importing(LINE_UP),
    after_battle=report.WRITE_UP,
    adjusting=LINE_UP.adjusting,
    factions=lambda book: options(USUAL_SEATS),
    totals=lambda crew, book: {
        report.VP: Total("Victory Points", (("Scored in its Acts", crew.count(report.VP)),))
    },
    card=LINE_UP.card,
    cross_check=cross_check_points,
    bot=BrokenContractBot,
    companion=ESCAPE_ROUTE,
    tools=TOOLS,
    most_sides=2,
)
