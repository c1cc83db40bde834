"""Founding a gang."""

from dataclasses import replace

from rules.engine.arrivals import FROM_THE_FILE, admit, enter_campaign
from rules.engine.changes import Add
from rules.engine.crew import Holding
from rules.engine.facts import FoundingFacts
from rules.engine.play import Play, Roll
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.engine.waivers import IMPORT
from rules.necromunda import allegiance, composition, hiring, shops
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.ground import home_of
from rules.necromunda.tactics import gain_tactics_for
from rules.necromunda.terms import CREDITS, LEADER, REPUTATION, TACTIC


def found_gang(play: Play[Book, FoundingFacts]) -> None:
    numbers = play.book.numbers

    play.step("Recruit and equip")
    arrival = play.facts.arrival
    allegiance.ask(play, replace(play.crew, marks=arrival.crew.marks) if arrival else play.crew)
    play.adjust(CREDITS, numbers.budget, "Founding budget")
    blank, objection = play.crew, admit(play, CREDITS)
    if not play.crew.count(REPUTATION):
        play.adjust(REPUTATION, numbers.starting_reputation, "Founding")
    before = play.crew

    def outstanding() -> list[str]:
        return [
            *_leaderless(play),
            *composition.problems(play.crew, blank, play.book),
            *hiring.still_owed(play, before),
        ]

    text = "Start with your Leader. Whatever you do not spend goes to the Stash."
    if by_hand := play.book.list_of(play.crew).by_hand:
        text += f" Not run by the app: {' '.join(by_hand)}"
    play.shop(
        *("founding", "Recruit and equip your gang"),
        [*shops.buying(play, before), *shops.arranging(play)],
        [CREDITS],
        FROM_THE_FILE if before.roster else text,
        required=not before.roster,
        outstanding=outstanding,
    )
    play.forbid(IMPORT, objection)
    for problem in _leaderless(play):
        raise Refusal(problem)
    composition.check_hiring(play, blank)
    hiring.finish(play, before, may_roll=not play.facts.in_workshop)
    if play.facts.in_workshop:
        play.skip("Gang Tactics and a Territory are rolled when the gang enters a campaign.")
    else:
        _roll_for_the_campaign(play)
    enter_campaign(play, play.crew.faction)


def _leaderless(play: AnyPlay) -> list[str]:
    return [] if any(m.is_a(LEADER) for m in play.crew.roster) else ["A gang needs a Leader."]


def _roll_for_the_campaign(play: Play[Book, FoundingFacts]) -> None:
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


def _settle(play: AnyPlay) -> None:
    settlement = Holding(
        id=play.new_id("settlement"), name=home_of(play.crew, play.book).name, fixed=True
    )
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
