"""Founding a crew, or a Legacy Crew around the veterans of a retired one."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.arrivals import FROM_THE_FILE, admit, enter_campaign
from rules.engine.changes import in_order
from rules.engine.crew import CONDITION, Crew, Fighter
from rules.engine.deals import Deal
from rules.engine.facts import FoundingFacts
from rules.engine.fields import Check, Input, Option, Pick, Values
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.engine.waivers import IMPORT
from rules.fallout_factions import sheet
from rules.fallout_factions.book import AnyPlay, Book
from rules.fallout_factions.quests import current_quest, take_up_quest
from rules.fallout_factions.recruiting import cannot_join, hire, recruit
from rules.fallout_factions.terms import CAPS, CHAMPION, GAMES, LEADER, MOD, TIER
from rules.fallout_factions.training import make_leader
from rules.fallout_factions.turf import choose_first_home


def found_crew(play: Play[Book, FoundingFacts]) -> None:
    old = play.facts.predecessor

    play.step("Recruit")
    play.adjust(CAPS, play.book.numbers.budget, "Founding budget")
    objection = admit(play, CAPS)
    if not play.crew.count(TIER):
        play.adjust(TIER, 1, "Founding")
    text = "Start with your Leader. Whatever you do not spend is your first Caps."
    text = FROM_THE_FILE if play.crew.roster else text
    recruit(play, "founding", "Recruit your crew", text, [_legacy_deal(play, old)] if old else [])
    play.forbid(IMPORT, objection)
    if not sheet.leader(play.crew):
        raise Refusal("A crew needs a Leader.")

    if play.facts.in_workshop:
        play.skip("Home Turf and a Quest Line are picked when the crew enters a campaign.")
    elif play.book.numbers.settle_after_first_game and not play.crew.count(GAMES):
        play.skip("Home Turf and a Quest Line are picked after the first game.")
    else:
        play.step("Home Turf")
        if not sheet.home_turf(play.crew):
            choose_first_home(play)
        play.step("Quest Line")
        if not current_quest(play.crew):
            take_up_quest(play)

    origin = f"the legacy of {old.name}" if old else play.crew.faction
    enter_campaign(play, origin)


def _legacy_deal(play: AnyPlay, old: Crew) -> Deal:
    def barred(veteran: Fighter) -> str:
        numbers = play.book.numbers
        most = numbers.legacy_champions if veteran.is_a(CHAMPION) else numbers.legacy_grunts
        brought = [m for m in play.crew.roster if "veteran" in m.details and m.kind == veteran.kind]
        if veteran.is_a(LEADER):
            return "The old Leader's story is over"
        if any(model.details["veteran"] == veteran.id for model in brought):
            return "Already brought along"
        if len(brought) >= most:
            return f"At most {most} of the old {veteran.kind}s"
        return cannot_join(play, veteran)

    def inputs() -> Sequence[Input]:
        veterans = tuple(
            Option(m.id, m.name, f"{m.profile} · {sheet.rating(m).value} Caps", barred=barred(m))
            for m in old.roster
        )
        leads = Check("leads", "Becomes the Leader", hint="Only a Champion can.")
        return [Pick("veteran", "Who", veterans), leads]

    def make(line_id: str, values: Values) -> str:
        veteran = old.fighter(values["veteran"])
        if reason := barred(veteran):
            raise Refusal(f"{reason}.", because=reason)
        text = _bring_along(play, old, veteran, line_id)
        if values["leads"]:
            make_leader(play, play.crew.fighter(line_id), "Legacy")
        return text

    text = "They keep their Upgrades, Perks, mods and injuries, and cost their full Rating."
    return Deal("legacy", f"Bring along from {old.name}", inputs, make, "Bring along", text)


def _bring_along(play: AnyPlay, old: Crew, veteran: Fighter, new_id: str) -> str:
    """Copy a model and its weapons under new ids, so that the old roster stays as it ended."""
    weapons = {
        weapon.id: replace(weapon, id=play.new_id(new_id, weapon.id), holder=new_id)
        for weapon in old.gear(veteran.id)
    }
    marks = [
        replace(mark, details=mark.details | {"weapon": weapons[mark.details["weapon"]].id})
        if mark.kind == MOD and mark.details["weapon"] in weapons
        else mark
        for mark in veteran.marks
        if mark.kind != CONDITION
    ]
    details = veteran.details | {"veteran": veteran.id}
    model = replace(veteran, id=new_id, marks=in_order(marks), details=details)
    return hire(play, model, list(weapons.values()), f"From {old.name}")


FOUNDING = Script("Found a crew", ("Recruit", "Home Turf", "Quest Line"), found_crew)
