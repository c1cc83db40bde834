"""Changes made by hand, for whatever the post-game sequence does not cover. All are logged."""

from collections.abc import Sequence

from rules.blightmeer import gear, sheet, support, units
from rules.blightmeer.book import AnyPlay
from rules.blightmeer.founding import type_inputs, write_type
from rules.blightmeer.rewards import grant_discount
from rules.blightmeer.scars import afflict
from rules.blightmeer.spending import name_skill_deal
from rules.blightmeer.terms import (
    BLIGHTED,
    DEATHTOUCHED,
    HALF_PRICE,
    HELD,
    HERO,
    INNATE,
    RECOVERING,
    SCAR,
    SKILL,
)
from rules.engine.adjusting import common_deals, leader_deal, pick_fighter, strike_off_deal
from rules.engine.changes import AddMark, Remove
from rules.engine.conditions import BEFORE_ANY_GAME
from rules.engine.crew import Mark
from rules.engine.deals import Deal
from rules.engine.fields import Input, Option, Pick, Text, Values, options
from rules.engine.refusal import Refusal
from rules.engine.script import Script


def adjust_by_hand(play: AnyPlay) -> None:
    deals = [
        *common_deals(play),
        *(deal(play) for deal in (_condition, _skill, name_skill_deal, _promote, _lead)),
        gear.typed_gear_deal(play, free=True),
        *(deal(play) for deal in (gear.move_deal, _drop_gear, _discount, _type, _strike_off)),
    ]
    play.shop("adjust", "Adjust by hand", deals)


def _condition(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        conditions = options([BLIGHTED, DEATHTOUCHED, RECOVERING, HELD])
        return [pick_fighter(play.crew.roster), Pick("condition", "What", conditions)]

    def make(_: str, values: Values) -> str:
        unit, name = play.crew.fighter(values["fighter"]), values["condition"]
        if sheet.has(unit, name):
            raise Refusal(f"{unit.name} already has that.")
        afflict(play, unit, name, "", game=BEFORE_ANY_GAME)
        return f"{unit.name}: {name}"

    return Deal("condition", "Give a unit a condition", inputs, make)


def _skill(play: AnyPlay) -> Deal:
    kinds = (
        Option(SKILL, "A learned skill or spell"),
        Option(INNATE, "A special rule", "Does not count toward the cap"),
        Option(SCAR, "A scar"),
    )

    def inputs() -> Sequence[Input]:
        kind = Pick("kind", "Kind", kinds, default=SKILL)
        return [pick_fighter(play.crew.roster), Text("name", "Called"), kind]

    def make(line_id: str, values: Values) -> str:
        unit, name = play.crew.fighter(values["fighter"]), values["name"]
        if unit.marked(values["kind"], name):
            raise Refusal(f"{unit.name} already has {name}.")
        play.change(AddMark(unit.id, Mark(id=line_id, kind=values["kind"], name=name)))
        return f"{unit.name} gains {name}"

    return Deal("skill", "Add a skill, rule or scar", inputs, make)


def _promote(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        return [pick_fighter(unit for unit in play.crew.roster if not unit.is_a(HERO))]

    def make(_: str, values: Values) -> str:
        unit, most = play.crew.fighter(values["fighter"]), play.book.numbers.most_heroes
        if unit.is_a(HERO):
            raise Refusal(f"{unit.name} is already a hero.")
        if len(sheet.heroes(play.crew)) >= most:
            raise Refusal(f"A warband has at most {most} heroes.")
        units.make_hero(play, unit, "")
        return f"{unit.name} is a hero"

    return Deal("promote", "Promote a henchman", inputs, make)


def _lead(play: AnyPlay) -> Deal:
    return leader_deal(
        play, HERO, lambda hero: units.make_leader(play, hero, ""), "Make a hero the Leader"
    )


def _drop_gear(play: AnyPlay) -> Deal:
    def make(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        play.change(Remove(item))
        return f"{item.name} is gone"

    return Deal("drop_gear", "Use up or lose gear", lambda: [gear.pick_item(play)], make)


def _discount(play: AnyPlay) -> Deal:
    known = support.agents(play.crew, play.book)

    def make(line_id: str, values: Values) -> str:
        agent = values["agent"]
        if agent not in known or play.crew.marked(HALF_PRICE, agent):
            raise Refusal(f"There is no discount on {agent} left to give.")
        grant_discount(play, line_id, agent, known[agent], "")
        return f"A discount on {agent}"

    return Deal(
        "discount",
        "Give an Agent's discount",
        lambda: [Pick("agent", "Agent", options(known))],
        make,
    )


def _type(play: AnyPlay) -> Deal:
    def make(line_id: str, values: Values) -> str:
        write_type(play, line_id, values)
        return f"{values['name']}: {values['most_units']} units, rout threshold {values['rout']}"

    return Deal("type", "Change the warband's type", lambda: type_inputs(play), make)


def _strike_off(play: AnyPlay) -> Deal:
    label = "Take a unit off the roster"
    return strike_off_deal(
        play, label, lambda unit, fate, _: units.strike_off(play, unit, fate, "")
    )


ADJUSTING = Script("Adjust by hand", (), adjust_by_hand)
