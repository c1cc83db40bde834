"""Founding a gang."""

from rules.engine.arrivals import FROM_THE_FILE, admit, enter_campaign
from rules.engine.changes import Add
from rules.engine.crew import Holding
from rules.engine.facts import FoundingFacts
from rules.engine.play import Play, Roll
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.engine.waivers import IMPORT
from rules.necromunda import waivable
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.recruiting import composition_problem, recruiting_deals
from rules.necromunda.tactics import gain_tactics_for
from rules.necromunda.terms import CREDITS, LEADER, REPUTATION, TACTIC
from rules.necromunda.trading import list_deals, sets_deal, typed_item_deal


def found_gang(play: Play[Book, FoundingFacts]) -> None:
    numbers = play.book.numbers

    play.step("Recruit and equip")
    play.adjust(CREDITS, numbers.budget, "Founding budget")
    objection = admit(play, CREDITS)
    if not play.crew.count(REPUTATION):
        play.adjust(REPUTATION, numbers.starting_reputation, "Founding")
    *from_list, typed_model = recruiting_deals(play)
    typed_item = typed_item_deal(play, post_is_open=False)
    deals = [*from_list, *list_deals(play), typed_model, typed_item, sets_deal(play)]
    text = "Start with your Leader. Whatever you do not spend goes to the Stash."
    is_empty = not play.crew.roster
    text = text if is_empty else FROM_THE_FILE
    play.shop("founding", "Recruit and equip your gang", deals, [CREDITS], text, required=is_empty)
    play.forbid(IMPORT, objection)
    if not any(model.is_a(LEADER) for model in play.crew.roster):
        raise Refusal("A gang needs a Leader.")
    play.forbid(waivable.COMPOSITION, composition_problem(play.crew))

    play.step("Gang Tactics")
    if play.crew.marked(TACTIC):
        play.skip("The gang brings its Tactics with it.")
    else:
        gain_tactics_for(play, play.crew.roster)

    play.step("Territory")
    if play.crew.holdings:
        play.skip("The gang brings its Territories with it.")
    elif play.facts.is_non_player:
        play.skip("A non-player gang starts with no Territory.")
    else:
        _settle(play)

    enter_campaign(play, play.crew.faction)


def _settle(play: AnyPlay) -> None:
    settlement = Holding(id=play.new_id("settlement"), name=play.book.settlement.name, fixed=True)
    play.change(Add(settlement, "Every gang has one"))
    table, count = play.book.territories, play.book.numbers.starting_territories
    rolls = [
        Roll("territory", "Starting Territory", table, attempt=n, reads=lambda s: table.at(s).name)
        for n in range(1, count + 1)
    ]
    for roll, score in zip(rolls, play.roll_all("Starting Territory", rolls), strict=True):
        territory = Holding(id=play.new_id(roll.key), name=table.at(score).name)
        play.change(Add(territory, "Starting Territory"))


FOUNDING = Script("Found a gang", ("Recruit and equip", "Gang Tactics", "Territory"), found_gang)
