"""Spending Downtime credits that waited for their player."""

from dataclasses import replace

from rules.engine.fields import Values
from rules.engine.play import Deal
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.necromunda import downtime, trading, waivable
from rules.necromunda.book import AnyPlay
from rules.necromunda.recruiting import composition_problem, recruiting_deals, too_many_elites
from rules.necromunda.tactics import gain_tactics_for
from rules.necromunda.terms import ALLOWANCE, CREDITS


def spend_downtime_credits(play: AnyPlay) -> None:
    before = play.crew

    play.step("Recruit and equip")
    *from_list, typed_model = recruiting_deals(play)
    typed_item = trading.typed_item_deal(play, post_is_open=False)
    buying = [*from_list, *trading.list_deals(play), typed_model, typed_item]
    deals = [*(_while_they_last(play, deal) for deal in buying), trading.sets_deal(play)]
    text = f"Spend your Downtime credits. {downtime.TERMS} The Stash can top up the last purchase."
    play.shop("spend", "Recruit and buy", deals, [ALLOWANCE, CREDITS], text)
    if too_many_elites(play.crew) > too_many_elites(before):
        play.forbid(waivable.COMPOSITION, composition_problem(play.crew))

    play.step("Gang Tactics")
    gain_tactics_for(play, [m for m in play.crew.roster if m.id not in before.fighters])


def _while_they_last(play: AnyPlay, deal: Deal) -> Deal:
    def make(line_id: str, values: Values) -> str:
        if not play.crew.count(ALLOWANCE):
            raise Refusal("The Downtime credits are spent. The rest must wait for the cycle's end.")
        return deal.make(line_id, values)

    return replace(deal, make=make)


SPENDING = Script(
    "Spend Downtime credits", ("Recruit and equip", "Gang Tactics"), spend_downtime_credits
)
