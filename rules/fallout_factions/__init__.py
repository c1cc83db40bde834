"""Fallout: Factions, Battle for Boston: the Control Campaign."""

from rules.engine.counters import Counter
from rules.engine.features import Meeting, Trading
from rules.engine.fields import Option
from rules.engine.game import Feat, Game, Measure, Scoring, Words
from rules.fallout_factions import cards, chems, leg_up, meeting, terms, waivable
from rules.fallout_factions.adjustments import ADJUSTING
from rules.fallout_factions.book import Book
from rules.fallout_factions.boston import BOSTON, COMMONWEALTH
from rules.fallout_factions.bot import FalloutBot
from rules.fallout_factions.details import DETAILS
from rules.fallout_factions.founding import FOUNDING
from rules.fallout_factions.importing import IMPORTING
from rules.fallout_factions.live import LIVE
from rules.fallout_factions.preparing import PREPARING
from rules.fallout_factions.recruiting import catalogues
from rules.fallout_factions.story_phase import STORY_PHASE, cross_check

COUNTERS = (
    Counter(terms.CAPS, "Caps", debt=terms.DEBT),
    Counter(terms.XP, "XP"),
    Counter(terms.PARTS, "Parts"),
    *(Counter(key, f"Control in {at}") for at, key in terms.CONTROL.items()),
    *(Counter(key, f"Scouting in {at}") for at, key in terms.SCOUTING.items()),
    *(Counter(key, f"progress on Goal {n}") for n, key in enumerate(terms.GOALS, start=1)),
    Counter(terms.TIER, "Tier", floor=1),
    Counter(terms.GAMES, "Games Played"),
    Counter(terms.DEBT, "debt"),
    Counter(terms.CHEM_BUDGET, "Leg-Up Caps", working=True),
    Counter(terms.XP_SPENT, "XP spent", working=True),
)

SCORING = Scoring(
    columns=(
        Measure("tier", "Tier", "Tier"),
        Measure("control", "Control", "Control"),
        Measure("reputation", "Reputation", "Rep"),
    ),
    ranking=("tier", "won", "control", "reputation"),
    charted=("reputation", "control", "tier"),
    feats=(
        Feat("Best Trained", "Upgrades", lambda model: len(model.marked(terms.UPGRADE))),
        Feat("Full of Tricks", "Perks", lambda model: len(model.marked(terms.PERK))),
        Feat("Scar Tissue", "Injuries", lambda model: len(model.marked(terms.PENALTY))),
    ),
    map=BOSTON,
)


def factions(book: Book) -> list[Option]:
    return [
        Option(name, name, group="In the catalogue" if faction.profiles else "Type your own")
        for name, faction in book.factions.items()
    ]


GAME = Game(
    key="fallout-factions",
    name="Fallout: Factions",
    accent="green",
    listed=2,
    mood=COMMONWEALTH,
    words=Words(
        crew="crew",
        crews="crews",
        fighter="model",
        fighters="models",
        faction="faction",
        battle="game",
    ),
    book_type=Book,
    counters={counter.key: counter for counter in COUNTERS},
    scoring=SCORING,
    founding=FOUNDING,
    importing=IMPORTING,
    details=DETAILS,
    waivable=waivable.ALL,
    after_battle=STORY_PHASE,
    adjusting=ADJUSTING,
    factions=factions,
    totals=cards.totals,
    card=cards.card,
    panels=cards.panels,
    oddities=cards.oddities,
    catalogues=catalogues,
    cross_check=cross_check,
    bot=FalloutBot,
    meeting=Meeting(meeting.questions, meeting.check, PREPARING, leg_up.briefing),
    trading=Trading((terms.CAPS, terms.PARTS), chems.give_up),
    live=LIVE,
    most_sides=2,
    slip_lines=("Scouting Points used", "Rare Chems used", "New marks on each Goal"),
    shared_marks=(terms.QUEST,),
    successor="Legacy Crew",
)
