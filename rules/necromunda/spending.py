"""Shopping outside a turn: with Downtime credits that waited, or in a shop that stays open."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.engine.deals import Deal
from rules.engine.fields import Values
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.necromunda import downtime, hiring, shops
from rules.necromunda.book import AnyPlay
from rules.necromunda.re_equipping import selling_deal
from rules.necromunda.tactics import gain_tactics_for
from rules.necromunda.terms import ALLOWANCE, CREDITS

STEPS = ("Recruit and equip", "Gang Tactics")


def spend_downtime_credits(play: AnyPlay) -> None:
    choices = {choice.key for choice in hiring.CHOICES}
    buying = shops.buying(play, play.crew)
    deals = [deal if deal.key in choices else _while_they_last(play, deal) for deal in buying]
    text = f"Spend your Downtime credits. {downtime.TERMS} The Stash can top up the last purchase."
    _trip(play, [*deals, *shops.arranging(play)], text)


def shop_between_cycles(play: AnyPlay) -> None:
    deals = [*shops.buying(play, play.crew), selling_deal(play), *shops.redistributing(play)]
    _trip(play, deals, "The Trading Post itself still needs a visit, at the end of the cycle.")


def _trip(play: AnyPlay, deals: Sequence[Deal], text: str) -> None:
    before = play.crew
    play.step("Recruit and equip")
    purse = [ALLOWANCE, CREDITS] if before.count(ALLOWANCE) else [CREDITS]
    owed = partial(shops.outstanding, play, before)
    play.shop("spend", "Recruit and buy", deals, purse, text, outstanding=owed)
    hiring.finish(play, before)
    play.step("Gang Tactics")
    gain_tactics_for(play, hiring.new_models(play, before))


def _while_they_last(play: AnyPlay, deal: Deal) -> Deal:
    def make(line_id: str, values: Values) -> str:
        if not play.crew.count(ALLOWANCE):
            raise Refusal("The Downtime credits are spent. The rest must wait for the cycle's end.")
        return deal.make(line_id, values)

    return replace(deal, make=make)


SPENDING = Script("Spend Downtime credits", STEPS, spend_downtime_credits)
SHOPPING = Script("Recruit and re-equip", STEPS, shop_between_cycles)
