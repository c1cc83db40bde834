"""Changes made by hand, for whatever the Story Phase does not cover. All are free and logged."""

from collections.abc import Sequence

from rules.engine.adjusting import common_deals, leader_deal, pick_fighter, strike_off_deal
from rules.engine.changes import Remove
from rules.engine.conditions import BEFORE_ANY_GAME
from rules.engine.crew import Crew
from rules.engine.deals import Deal
from rules.engine.fields import Count, Input, Option, Pick, Text, Values, options
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.fallout_factions import chems, quests, sheet, training, turf, weapons
from rules.fallout_factions.absence import mark_absent
from rules.fallout_factions.book import AnyPlay
from rules.fallout_factions.terms import (
    ABSENT,
    CHAMPION,
    CONTROL,
    GOALS,
    LAST_TIER,
    PENALTY,
    PERK,
    TIER,
)
from rules.fallout_factions.wounded import penalize, strike_off


def adjust_by_hand(play: AnyPlay) -> None:
    own = [_harm, _perk, _mod, _chem, _drop_chem, _home, _goal, _lead, _strike_off]
    before = play.crew
    play.shop("adjust", "Adjust by hand", [*common_deals(play), *(deal(play) for deal in own)])
    home = sheet.home_turf(play.crew)
    if _lacks_control_at_home(play.crew) and not (
        _lacks_control_at_home(before) and home == sheet.home_turf(before)
    ):
        raise Refusal(f"{home} is the Home Turf, so it must keep 1 Control.")
    total, most = (
        sum(sheet.control(play.crew).values()),
        sheet.limit(play.crew, "control", play.book),
    )
    if total > max(most, sum(sheet.control(before).values())):
        raise Refusal(f"That is {total} Control, and the limit at this Tier is {most}.")
    if play.crew.count(TIER) > LAST_TIER:
        raise Refusal(f"Tier {LAST_TIER} is the highest.")
    if sheet.home_turf(before) and not home:
        raise Refusal("Move the Home Turf instead of clearing it.")


def _lacks_control_at_home(crew: Crew) -> bool:
    """A correction can leave a crew like this, which must not block its other adjustments."""
    home = sheet.home_turf(crew)
    return bool(home) and not crew.count(CONTROL[home])


def _harm(play: AnyPlay) -> Deal:
    injuries = {row.name: row for row in play.book.serious_injury.rows if row.stat}

    def inputs() -> Sequence[Input]:
        return [pick_fighter(play.crew.roster), Pick("harm", "What", options([ABSENT, *injuries]))]

    def make(_: str, values: Values) -> str:
        model, name = play.crew.fighter(values["fighter"]), values["harm"]
        if model.marked(PENALTY, name) or (name == ABSENT and sheet.is_absent(model)):
            raise Refusal(f"{model.name} is already {name}.")
        if name == ABSENT:
            mark_absent(play, model, "", game=BEFORE_ANY_GAME)
        else:
            penalize(play, model, injuries[name], game=BEFORE_ANY_GAME)
        return f"{model.name}: {name}"

    return Deal("harm", "Mark a model Absent or injured", inputs, make)


def _perk(play: AnyPlay) -> Deal:
    def make(_: str, values: Values) -> str:
        model, name = play.crew.fighter(values["fighter"]), values["perk"]
        if model.marked(PERK, name):
            raise Refusal(f"{model.name} already has {name}.")
        training.learn(play, model, name, "")
        return f"{model.name} gains {name}"

    return Deal(
        "perk", "Add a Perk", lambda: [pick_fighter(play.crew.roster), Text("perk", "Perk")], make
    )


def _mod(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        crew = play.crew
        carried = tuple(
            Option(w.id, w.name, group=m.name) for m in crew.roster for w in crew.gear(m.id)
        )
        rating = Count("rating", "Rating added", high=99)
        return [Pick("weapon", "Weapon", carried), Text("name", "Mod", longest=40), rating]

    def make(line_id: str, values: Values) -> str:
        weapon = play.crew.item(values["weapon"])
        weapons.fit(play, line_id, weapon, values["name"], values["rating"])
        return f"{weapon.name}: {values['name']}"

    return Deal("mod", "Add a weapon mod", inputs, make)


def _chem(play: AnyPlay) -> Deal:
    def make(line_id: str, values: Values) -> str:
        listed = {chem.casefold(): chem for chem in play.book.chems}
        typed: str = values["name"]
        chem = listed.get(typed.casefold(), typed)
        if full := chems.is_full(play.crew, chem, play.book):
            raise Refusal(f"{chem}: {full}.")
        chems.add_dose(play, line_id, chem, "")
        return f"A dose of {chem}"

    name = Text("name", "Chem", hint="One that is not in the catalogue counts as Rare.")
    return Deal("chem", "Add a dose of a Chem", lambda: [name], make)


def _drop_chem(play: AnyPlay) -> Deal:
    def make(_: str, values: Values) -> str:
        dose = play.crew.item(values["dose"])
        play.change(Remove(dose))
        return f"One less dose of {dose.name}"

    def inputs() -> Sequence[Input]:
        return [Pick("dose", "Dose", tuple(Option(d.id, d.name) for d in play.crew.stash))]

    return Deal("drop_chem", "Remove a dose of a Chem", inputs, make)


def _home(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        places = tuple(
            Option(at, at, barred="" if held else "No Control there")
            for at, held in sheet.control(play.crew).items()
        )
        return [Pick("location", "To", places)]

    def make(_: str, values: Values) -> str:
        turf.set_home(play, values["location"])
        return f"Home Turf is {values['location']}"

    return Deal("home", "Move the Home Turf", inputs, make)


def _goal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        slots = [Option(goal.counter, goal.text) for goal in quests.goals(play.crew)]
        slots += [Option(counter, "A further Goal") for counter in GOALS[len(slots) :][:1]]
        times = Count("target", "Times", low=1, high=99, default=1)
        return [Pick("goal", "Which", tuple(slots)), Text("text", "Goal", longest=100), times]

    def make(_: str, values: Values) -> str:
        quest, index = quests.current_quest(play.crew), GOALS.index(values["goal"])
        listed = list(quest.details["goals"]) if quest else []
        listed[index : index + 1] = [{"text": values["text"], "target": values["target"]}]
        quests.write_quest(play, quest.name if quest else "Unnamed Quest Line", listed)
        return f"Goal {index + 1} is: {values['text']} ×{values['target']}"

    return Deal("goal", "Reword or add a Goal", inputs, make)


def _lead(play: AnyPlay) -> Deal:
    label = "Make a Champion the Leader"
    return leader_deal(play, CHAMPION, lambda model: training.make_leader(play, model, ""), label)


def _strike_off(play: AnyPlay) -> Deal:
    return strike_off_deal(
        play,
        "Take a model off the roster",
        lambda model, fate, _: strike_off(play, model, fate, ""),
        retired="Out to Pasture",
    )


ADJUSTING = Script("Adjust by hand", (), adjust_by_hand)
