"""Changes made by hand, for whatever the sequences do not cover. All are free and logged."""

from collections.abc import Sequence

from rules.engine.adjusting import common_deals, pick_fighter, strike_off_deal
from rules.engine.changes import AddMark, edit
from rules.engine.crew import Fighter, FighterStatus, Mark
from rules.engine.deals import Deal
from rules.engine.fields import Check, Count, Input, Option, Pick, Picks, Text, Values, options
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.necromunda import gear, hiring, shops, skills, trading
from rules.necromunda.book import AnyPlay
from rules.necromunda.catalogue import Gear
from rules.necromunda.conditions import has, impose
from rules.necromunda.injuries import lasting_table, scar
from rules.necromunda.leaving import strike_off
from rules.necromunda.re_equipping import item_options
from rules.necromunda.recruiting import check_subtypes
from rules.necromunda.rows import Effect
from rules.necromunda.terms import (
    CRITICAL_DAMAGE,
    CRITICAL_INJURY,
    IN_RECOVERY,
    LEADER,
    PET,
    SKILL,
    SPECIALISATION,
    SPECIALIST,
    SPYRER,
    SUBTYPES,
    TACTIC,
)


def adjust_by_hand(play: AnyPlay) -> None:
    own = [_harm, _teach, _specialise, _upgrade, _subtypes, _strike_off, _tactic, _give, _take]
    deals = [*common_deals(play), *(deal(play) for deal in own), *shops.redistributing(play)]
    play.shop("adjust", "Adjust by hand", deals)


def _harm(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        harms = [Option(name, name) for name in (IN_RECOVERY, CRITICAL_INJURY, CRITICAL_DAMAGE)]
        tables = [play.book.lasting_injury, play.book.lasting_damage]
        tables += [play.book.rig_glitch] * any(model.is_a(SPYRER) for model in play.crew.roster)
        for table in tables:
            lasting = (row for row in table.rows if row.effect is Effect.LASTS)
            harms += [Option(row.name, row.name, group=table.name) for row in lasting]
        return [pick_fighter(play.crew.roster), Pick("harm", "What", tuple(harms))]

    def make(line_id: str, values: Values) -> str:
        model, name = play.crew.fighter(values["fighter"]), values["harm"]
        fates = {row.name: row for row in lasting_table(model, play.book).rows}
        if name != IN_RECOVERY and name not in fates:
            raise Refusal(f"A {model.kind} cannot suffer {name}.")
        if has(model, name):
            raise Refusal(f"{model.name} already has that.")
        if name in fates and fates[name].effect is Effect.LASTS:
            scar(play, model, fates[name], mark_id=line_id)
        else:
            impose(play, model, name, "")
        return f"{model.name}: {name}"

    return Deal("harm", "Add an injury or condition", inputs, make)


def _teach(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        value = Count("value", "Value it adds", high=999)
        return [pick_fighter(play.crew.roster), Text("skill", "Skill"), value]

    def make(_: str, values: Values) -> str:
        model, name = play.crew.fighter(values["fighter"]), values["skill"]
        if model.marked(SKILL, name):
            raise Refusal(f"{model.name} already has {name}.")
        skills.learn(play, model, name, "", values["value"])
        return f"{model.name} learns {name}"

    return Deal("skill", "Add a skill", inputs, make)


def _specialise(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        models = [
            m for m in play.crew.roster if m.is_a(SPECIALIST) and not m.marked(SPECIALISATION)
        ]
        choices = tuple(skills.specialisations(play.book))
        return [pick_fighter(models), Pick("specialisation", "Specialisation", choices)]

    def make(_: str, values: Values) -> str:
        model = play.crew.fighter(values["fighter"])
        skills.specialise(play, model, values["specialisation"])
        return f"{model.name} is a {values['specialisation']} Specialist"

    return Deal("specialise", "Give a Specialist their specialisation", inputs, make)


def _upgrade(play: AnyPlay) -> Deal:
    """For a model that was imported, or hired before its list had options."""

    def inputs() -> Sequence[Input]:
        choices = tuple(
            Option(f"{model.id}|{each.key}", each.label, each.detail, model.name)
            for model in play.crew.roster
            for each in hiring.upgrade_options(play, model)
        )
        return [Pick("option", "Option", choices)]

    def make(_: str, values: Values) -> str:
        model_id, name = values["option"].split("|")
        hiring.add_upgrade(play, model := play.crew.fighter(model_id), name)
        return f"{name} for {model.name}"

    return Deal("upgrade", "Add one of a profile’s options", inputs, make)


def _subtypes(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        picks = Picks("subtypes", "All the model's Subtypes", options(SUBTYPES))
        return [pick_fighter(play.crew.roster), picks]

    def make(_: str, values: Values) -> str:
        model = play.crew.fighter(values["fighter"])
        peculiar_to_its_list = [tag for tag in model.tags if tag not in SUBTYPES]
        tags = (*values["subtypes"], *peculiar_to_its_list)
        check_subtypes(model.kind, tags)
        if model not in gear.carriers(play.crew) and PET not in tags:
            raise Refusal(f"{model.name} was bought as wargear, so stays a Pet.")
        rivals = [m.name for m in play.crew.roster if m.is_a(LEADER) and m.id != model.id]
        if LEADER in tags and rivals:
            raise Refusal(f"{rivals[0]} is the Leader.")
        play.change(edit(model, "tags", tags))
        return f"{model.name} is now: {', '.join(tags) or 'of no Subtype'}"

    return Deal("subtypes", "Change Subtypes", inputs, make)


def _strike_off(play: AnyPlay) -> Deal:
    def leave(model: Fighter, fate: FighterStatus, values: Values) -> None:
        strike_off(play, model, fate, "", gear_saved=values["gear_saved"])

    saved = Check("gear_saved", "Their equipment goes to the Stash", default=True)
    text = "A new Leader steps up at the next Clean House."
    return strike_off_deal(play, "Take a model off the roster", leave, saved, text=text)


def _tactic(play: AnyPlay) -> Deal:
    def make(line_id: str, values: Values) -> str:
        if play.crew.marked(TACTIC, values["name"]):
            raise Refusal(f"The gang already has {values['name']}.")
        play.change(AddMark(play.crew.id, Mark(id=line_id, kind=TACTIC, name=values["name"])))
        return f"Gang Tactic: {values['name']}"

    return Deal("tactic", "Add a Gang Tactic", lambda: [Text("name", "Tactic")], make)


def _give(play: AnyPlay) -> Deal:
    def make(line_id: str, values: Values) -> str:
        stock = Gear(cost=values["cost"], category="", slots=values["slots"])
        item = gear.new_item(line_id, values["name"], stock)
        return f"{item.name} ({item.value}) to {trading.acquire(play, item, values['holder'], '')}"

    return Deal("give", "Add equipment", lambda: trading.item_inputs(play.crew), make)


def _take(play: AnyPlay) -> Deal:
    def make(_: str, values: Values) -> str:
        item = play.crew.item(values["item"])
        gear.discard(play, item, "")
        return f"{item.name} removed"

    def inputs() -> Sequence[Input]:
        return [Pick("item", "Item", item_options(play.crew))]

    return Deal("take", "Remove equipment", inputs, make)


ADJUSTING = Script("Adjust by hand", (), adjust_by_hand)
