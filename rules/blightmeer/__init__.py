"""Blightmeer, faction edition (v0.90 to v0.98)."""

from rules.blightmeer import cards, schedule, terms, waivable
from rules.blightmeer.adjustments import ADJUSTING
from rules.blightmeer.book import Book
from rules.blightmeer.bot import BlightmeerBot
from rules.blightmeer.briefing import briefing
from rules.blightmeer.details import DETAILS
from rules.blightmeer.founding import FOUNDING
from rules.blightmeer.importing import IMPORTING
from rules.blightmeer.live import LIVE
from rules.blightmeer.post_game import POST_GAME, cross_check
from rules.blightmeer.preparing import PREPARING
from rules.engine.counters import Counter
from rules.engine.features import Meeting, Specials, Trading
from rules.engine.fields import options
from rules.engine.game import Feat, Game, Measure, Scoring, Words
from rules.engine.moods import Mood

COUNTERS = (
    Counter(terms.GOLD, "gold", debt=terms.DEBT),
    Counter(terms.HERO_SLOTS, "hero slots"),
    Counter(terms.GAMES, "games"),
    Counter(terms.DEBT, "debt"),
    Counter(terms.SUPPORT, "Faction Support", working=True),
    Counter(terms.GAMES_HELD, "games in the Pits", on_fighters=True, working=True),
)

SPECIAL_WINS = Measure(terms.SPECIAL_WINS, "Special Scenario wins", "Specials")
TREASURES = Measure(terms.TREASURES, "Treasures", "Treasures")
SCORING = Scoring(
    columns=(SPECIAL_WINS, TREASURES, Measure("value", "Warband value", "Value")),
    tallies=(
        SPECIAL_WINS,
        TREASURES,
        Measure(terms.KILLS, "Enemies taken out", "Kills"),
        Measure(terms.FALLEN, "Units incapacitated", "Fallen"),
    ),
    ranking=("won", terms.SPECIAL_WINS, terms.TREASURES, "value"),
    charted=("value",),
    feats=(
        Feat("Rising Star", "Improvements", lambda unit: len(unit.marked(terms.IMPROVEMENT))),
        Feat("Most Learned", "Skills", lambda unit: len(unit.marked(terms.SKILL))),
        Feat("Scar Tissue", "Scars", lambda unit: len(unit.marked(terms.SCAR))),
    ),
)

GAME: Game[Book] = Game(
    key="blightmeer",
    name="Blightmeer",
    accent="violet",
    listed=3,
    mood=Mood(paper="The Plague Bell"),
    words=Words(
        crew="warband",
        crews="warbands",
        fighter="unit",
        fighters="units",
        faction="Faction",
        battle="game",
    ),
    book_type=Book,
    counters={counter.key: counter for counter in COUNTERS},
    scoring=SCORING,
    founding=FOUNDING,
    importing=IMPORTING,
    details=DETAILS,
    waivable=waivable.ALL,
    after_battle=POST_GAME,
    adjusting=ADJUSTING,
    factions=lambda book: options(book.factions),
    totals=cards.totals,
    card=cards.card,
    panels=cards.panels,
    oddities=cards.oddities,
    cross_check=cross_check,
    bot=BlightmeerBot,
    meeting=Meeting(
        questions=lambda sides, played: [],
        check=lambda details: None,
        preparing=PREPARING,
        briefing=briefing,
    ),
    specials=Specials(
        name="Special Scenario",
        most_rounds=3,
        kinds=schedule.KINDS,
        required=schedule.required,
        uneven=schedule.uneven,
        lengths=schedule.lengths,
        scenarios=schedule.scenarios,
        opening_rules=schedule.draw_agents,
        draft_note=schedule.four_player_rule,
        wins=terms.SPECIAL_WINS,
    ),
    trading=Trading((terms.GOLD,)),
    live=LIVE,
    most_sides=3,
    has_draws=False,
)
