"""Necromunda (2026 edition): the core campaign."""

from rules.engine.counters import Counter
from rules.engine.features import Allowance, OpenShop, Season, Stakes
from rules.engine.game import Award, Feat, Game, Measure, Scoring, Words
from rules.necromunda import cards, downtime, reference, season, terms, totals, waivable
from rules.necromunda.actions import ACTIONS
from rules.necromunda.adjustments import ADJUSTING
from rules.necromunda.advancements import RANKS
from rules.necromunda.book import Book
from rules.necromunda.bot import NecromundaBot
from rules.necromunda.challenges import CHALLENGES
from rules.necromunda.details import DETAILS
from rules.necromunda.doc import freed_by_leaving
from rules.necromunda.founding import FOUNDING
from rules.necromunda.importing import IMPORTING
from rules.necromunda.income import INCOME
from rules.necromunda.live import LIVE
from rules.necromunda.mood import UNDERHIVE
from rules.necromunda.post_battle import POST_BATTLE, cross_check
from rules.necromunda.spending import SHOPPING, SPENDING
from rules.necromunda.swaps import TRADING
from rules.necromunda.update_roster import UPDATE_ROSTER, foresee_defaults

COUNTERS = (
    Counter(terms.CREDITS, "credits", debt=terms.DEBT),
    Counter(terms.REPUTATION, "Reputation", floor=1),
    Counter(terms.TRADE_POINTS, "Trade Points"),
    Counter(terms.ALLOWANCE, "Downtime credits"),
    Counter(terms.DEBT, "debt"),
    Counter(terms.XP, "XP", on_fighters=True),
    Counter(terms.TAKEDOWNS, "takedowns", on_fighters=True, echo=True),
    Counter(terms.KILLS, "Kill Count", on_fighters=True),
    Counter(terms.BATTLES, "battles", on_fighters=True, working=True),
    Counter(terms.RANKED_TO, "XP counted toward ranks", on_fighters=True, working=True),
)

OUT_OF_ACTION = Measure(terms.OUT_OF_ACTION, "Enemies Out of Action", "OoA")
SCORING = Scoring(
    columns=(
        Measure("territories", "Territories", "Terr"),
        OUT_OF_ACTION,
        Measure("rating", "Rating", "Rating"),
        Measure("wealth", "Wealth", "Wealth"),
        Measure("reputation", "Reputation", "Rep"),
    ),
    tallies=(OUT_OF_ACTION,),
    ranking=("won", "territories", "wealth"),
    charted=("wealth", "rating", "reputation", "territories"),
    strength="rating",
    feats=(
        Feat("The Reaper", "Takedowns", lambda model: model.count(terms.TAKEDOWNS)),
        Feat("Old Hand", "Battles fought", lambda model: model.count(terms.BATTLES)),
        Feat("Rising Star", "Advancements", lambda model: len(model.marked(terms.ADVANCEMENT))),
        Feat("Scar Tissue", "Lasting Injuries", lambda model: len(model.marked(terms.INJURY))),
    ),
    awards_title="Triumphs",
    awards=(
        Award("Dominator", ("territories", "wealth"), "One more starting Territory"),
        Award("Slaughterer", (terms.OUT_OF_ACTION, "wealth"), "9 XP to share, at most 3 a model"),
        Award("Creditor", ("wealth",), "100 more credits"),
        Award("Warmonger", ("played", "wealth"), "+2 Reputation; attack or defend first"),
        Award("Powerbroker", ("reputation", "wealth"), "A free Hanger-on"),
    ),
)


GAME = Game(
    key="necromunda",
    name="Necromunda",
    accent="amber",
    listed=1,
    mood=UNDERHIVE,
    words=Words(
        crew="gang",
        crews="gangs",
        fighter="model",
        fighters="models",
        faction="gang list",
        battle="battle",
        holding="Territory",
        holdings="Territories",
    ),
    book_type=Book,
    counters={counter.key: counter for counter in COUNTERS},
    scoring=SCORING,
    founding=FOUNDING,
    importing=IMPORTING,
    details=DETAILS,
    waivable=waivable.ALL,
    after_battle=POST_BATTLE,
    adjusting=ADJUSTING,
    factions=reference.gang_lists,
    catalogues=reference.catalogues,
    totals=totals.totals,
    card=cards.card,
    panels=cards.panels,
    oddities=totals.oddities,
    rival_leaves=freed_by_leaving,
    cross_check=cross_check,
    challenges=CHALLENGES,
    trading=TRADING,
    live=LIVE,
    bot=NecromundaBot,
    slip_lines=("Did you have a model on the battlefield at the end?",),
    season=Season(
        phases=season.phases,
        stretched=season.stretched,
        actions=ACTIONS,
        income=INCOME,
        ranks=RANKS,
        update=UPDATE_ROSTER,
        foresee_defaults=foresee_defaults,
        allowance=Allowance(terms.ALLOWANCE, SPENDING, downtime.TERMS),
        shop=OpenShop(SHOPPING, lambda book: book.numbers.shop_stays_open),
    ),
    stakes=Stakes(
        kinds=season.territory_kinds,
        pool_per_crew=season.roll_pool,
        barred=season.stake_barred,
        described=season.territory_rule,
    ),
)
