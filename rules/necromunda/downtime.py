"""Downtime's credits: what they buy, what cannot be sold afterwards, and when they lapse."""

from dataclasses import replace

from rules.engine.crew import Crew, Item
from rules.necromunda.book import BattlePlay, CyclePlay
from rules.necromunda.terms import ALLOWANCE, BATTLES, DOWNTIME, TAKEOVER

TERMS = (
    "They buy recruits and Equipment List gear. By our ruling they wait until the gang's next "
    "battle, and what they buy cannot be sold before it."
)


def subsidised(item: Item, gang: Crew) -> Item:
    """Keep an item from being sold until the gang has fought again."""
    return replace(item, details=item.details | {"kept_until": _outings(gang) + 1})


def must_be_kept(item: Item, gang: Crew) -> bool:
    return bool(_outings(gang) < item.details.get("kept_until", 0))


def _outings(gang: Crew) -> int:
    """A figure that rises with each battle, and falls again if that battle is voided."""
    return sum(model.count(BATTLES) for model in gang.everyone)


def close_the_trip(play: CyclePlay, at_first: int) -> None:
    """A player who was there loses what is left of this cycle's credits. Any others wait."""
    left = play.crew.count(ALLOWANCE)
    if play.facts.phase == DOWNTIME and not play.facts.unattended:
        waiting = max(0, at_first - play.book.numbers.downtime_allowance)
        if (lost := left - waiting) > 0:
            play.adjust(ALLOWANCE, -lost, "Unspent, so lost")
            play.highlight(f"{lost} Downtime credits are not spent, and so are lost.")
    if left := play.crew.count(ALLOWANCE):
        kept = f"{left} Downtime credits wait for the player, until the gang's next battle."
        play.highlight(kept)
        play.foretell(kept)


def lapse(play: BattlePlay) -> None:
    """A late report of a battle from before Downtime takes nothing."""
    left = play.crew.count(ALLOWANCE)
    if left and (play.facts.phase == TAKEOVER or play.facts.own.crew.count(ALLOWANCE)):
        play.adjust(ALLOWANCE, -left, "Not spent before this battle")
        play.highlight(f"{left} Downtime credits were not spent before this battle, and are lost.")
