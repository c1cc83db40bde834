"""Update Roster, the last step of the Post-cycle Sequence."""

from collections.abc import Sequence
from functools import partial

from rules.engine.changes import DropMark
from rules.engine.conditions import lift
from rules.engine.crew import Crew
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.necromunda import downtime, hiring, shops, trading, waivable
from rules.necromunda.advancements import advance_models
from rules.necromunda.book import Book, CyclePlay
from rules.necromunda.composition import too_few_gangers, too_many_elites
from rules.necromunda.conditions import has
from rules.necromunda.doc import settle_bills
from rules.necromunda.leaving import appoint_leader, heirs, offer_retirement
from rules.necromunda.re_equipping import fitting_deal, selling_deal
from rules.necromunda.tactics import gain_tactics_for
from rules.necromunda.terms import ALLOWANCE, CHAMPION, CREDITS, IN_RECOVERY, OFFER, TRADE_POINTS


def update_roster(play: CyclePlay) -> None:
    recovering = {model.id for model in play.crew.everyone if has(model, IN_RECOVERY)}

    play.step("Doc and ransoms")
    settle_bills(play)

    play.step("Advance Models")
    advance_models(play)

    play.step("Trading Post")
    _trade(play)

    play.step("Redistribute Equipment")
    if play.crew.items and not play.book.numbers.trade_in_any_order:
        play.shop("redistribute", "Redistribute equipment", shops.redistributing(play))
    else:
        play.skip("There is no separate equipment step this time.")

    play.step("Clean House")
    for model in play.crew.everyone:
        if model.id in recovering or not play.book.numbers.late_recovery_lasts:
            lift(play, model, IN_RECOVERY, "Clean House")
    _retire(play)
    appoint_leader(play)


def _trade(play: CyclePlay) -> None:
    before = play.crew
    closed = (
        "" if before.count(TRADE_POINTS) else play.bar(waivable.POST_CLOSED, trading.POST_CLOSED)
    )
    deals = [*shops.buying(play, before, closed), selling_deal(play)]
    is_free = play.book.numbers.trade_in_any_order
    deals += shops.redistributing(play) if is_free else [fitting_deal(play)]
    purse = [CREDITS, *(key for key in (ALLOWANCE, TRADE_POINTS) if before.count(key))]
    owed = partial(shops.outstanding, play, before)
    play.shop("trade", "Recruit, buy and sell", deals, purse, outstanding=owed)
    hiring.finish(play, before)
    play.adjust(TRADE_POINTS, -play.crew.count(TRADE_POINTS), "Unspent, so lost")
    downtime.close_the_trip(play, before.count(ALLOWANCE))
    for offer in play.crew.marked(OFFER):
        if play.facts.unattended:
            play.foretell(f"A Boon waits for the player's next recruits: {offer.name}.")
        else:
            play.change(DropMark(before.id, offer, "Not used"))
    gain_tactics_for(play, [m for m in play.crew.roster if m.id not in before.fighters])


def _retire(play: CyclePlay) -> None:
    """A gang that breaks its limits must mend that now; an absent player is only flagged."""
    offer_retirement(play)
    if problem := play.bar(waivable.COMPOSITION, _breach(play.crew, play.book)):
        if not play.facts.unattended:
            raise Refusal(f"{problem} Retire some, or go back and recruit.", because=problem)
        play.warn(problem)


def _breach(gang: Crew, book: Book) -> str:
    """A Champion about to step up as Leader moves from one side of the count to the other."""
    steps_up = any(heir.is_a(CHAMPION) for heir in heirs(gang, book))
    elites, gangers = too_many_elites(gang, book), too_few_gangers(gang, book)
    leeways = ((elites, 2), (gangers, book.list_of(gang).gangers_per_champion))
    return " ".join(each.text for each, leeway in leeways if each.by > leeway * steps_up)


def foresee_defaults(gang: Crew, book: Book, actions_chosen: bool) -> Sequence[str]:
    return [
        *([] if actions_chosen else ["Territories pay credits, unless a Boon has been chosen."]),
        "Nothing more is bought, and Advancements not yet chosen wait for the next cycle.",
    ]


UPDATE_ROSTER = Script(
    "Update Roster",
    ("Doc and ransoms", "Advance Models", "Trading Post", "Redistribute Equipment", "Clean House"),
    update_roster,
)
