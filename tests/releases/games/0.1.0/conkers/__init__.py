"""Conkers: a made-up game, as small as one can be. docs/adding-a-game.md walks through it."""

from rules.conkers.after_bout import AFTER_BOUT, BOUTS, GLORY
from rules.conkers.book import Book

from rules.engine.cards import Total
from rules.engine.counters import Counter
from rules.engine.game import Game, Measure, Scoring, Words
from rules.engine.lineup_bots import LineUpBot, SampleCrew
from rules.engine.lineup_imports import importing
from rules.engine.lineups import LineUp

LINE_UP = LineUp(member="kid", crew="team", most=5, counter=BOUTS, counter_label="Bouts")
COUNTERS = (Counter(GLORY, "Glory"), Counter(BOUTS, "bouts", on_fighters=True))


class ConkersBot(LineUpBot):
    crews = {"Bike Sheds": SampleCrew(("Ada", "Bo")), "Top Field": SampleCrew(("Cy", "Di"))}


GAME: Game[Book] = Game(
    key="conkers",
    name="Conkers",
    words=Words(
        crew="team", crews="teams", fighter="kid", fighters="kids", faction="school", battle="bout"
    ),
    book_type=Book,
    counters={counter.key: counter for counter in COUNTERS},
    totals=lambda crew, book: {GLORY: Total.plain("Glory", crew.count(GLORY))},
    scoring=Scoring(
        columns=(Measure(GLORY, "Glory", "Glory"),), ranking=(GLORY, "won"), charted=(GLORY,)
    ),
    after_battle=AFTER_BOUT,
    founding=LINE_UP.founding,
    adjusting=LINE_UP.adjusting,
    importing=importing(LINE_UP),
    card=LINE_UP.card,
    bot=ConkersBot,
)
