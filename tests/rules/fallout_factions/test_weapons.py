import pytest

from rules.engine.armoury import bare
from rules.fallout_factions import GAME
from tests.rules.fallout_factions.crews import (
    a_crew,
    grunt,
    leader,
)
from tests.rules.fallout_factions.table import (
    deal,
    fit,
    refused,
    story_phase,
)


def modify(crew, *deals, **more):
    return story_phase(crew, action="Modify Weapons", modify=list(deals), **more)


def test_one_action_mods_many_weapons_for_parts_and_raises_ratings():
    crew = a_crew(grunt(weapons="Machete + Laser Rifle"), parts=6)

    after = modify(crew, fit("Sturges Machete", "Test 5S"), fit("Sturges Laser Rifle", "Fast"))

    assert after["Sturges"].weapons == {"Machete": "Test 5S", "Laser Rifle": "Fast"}
    assert (after.parts, after.reputation) == (1, 60 + 6 + 8)
    assert after.barred("modify")["Aim(1)"] == "Needs 2 Parts"


def test_a_weapon_takes_one_mod_a_phase_however_many_actions_are_spent():
    crew = a_crew(grunt(weapons="Machete"), parts=9)

    after = story_phase(
        crew, action=("Modify Weapons",) * 2, modify=[fit("Boss Pipe Pistol", "Aim(1)")]
    )

    assert after.barred("modify")["Suppress(1)"] == "Already modded in this phase"


def test_a_champions_weapon_takes_each_mod_once():
    once = modify(a_crew(parts=9), fit("Boss Pipe Pistol", "Suppress(1)"))

    twice = modify(once, fit("Boss Pipe Pistol", "Aim(1)"))

    assert twice.barred("modify", 0) == {"Suppress(1)": "Already fitted"}
    assert twice["Boss"].rating == 46


def test_a_grunts_weapon_holds_a_single_mod():
    once = modify(a_crew(grunt(weapons="Hand Weapon"), parts=9), fit("Sturges Hand Weapon", "Maim"))

    assert modify(once).barred("modify")["Test 4S"] == "A Grunt's weapon holds 1"


def test_grenades_take_no_mods():
    after = modify(a_crew(grunt(weapons="Frag Grenades"), parts=9))

    assert after.barred("modify") == {"Sturges's Frag Grenades": "Grenades take no mods"}


@pytest.mark.parametrize(("absent", "sat_out"), [(True, []), (False, ["Sturges"])])
def test_a_model_that_missed_the_game_gets_no_mod(absent, sat_out):
    with refused("not one of the choices"):
        modify(
            a_crew(grunt(absent=absent), parts=9),
            fit("Sturges Pipe Pistol", "Aim(1)"),
            sat_out=sat_out,
        )


def test_a_mod_can_be_typed_in():
    typed = deal("custom_mod", weapon="Boss's Deliverer", name="Long barrel", parts=4, rating=7)

    after = modify(a_crew(leader(weapons="Deliverer"), parts=4), typed)

    assert (after.parts, after["Boss"].rating) == (0, 47)


BOOK = GAME.rulebook()


def test_a_card_shows_a_weapon_as_its_mod_leaves_it():
    crew = a_crew(grunt(weapons="Pipe Rifle"), parts=3)

    def line(crew):
        model = next(each for each in crew.roster if each.name == "Sturges")
        return GAME.card(model, crew, BOOK).weapons[0].profiles[0]

    modded = modify(crew, fit("Sturges Pipe Rifle", "Test 4P")).crew

    assert line(crew).stats == {"Range": 'Rifle 20"', "Test": "3P", "Critical": "Suppress(1)"}
    assert line(modded).stats == line(crew).stats | {"Test": "4P"}


def test_every_weapon_has_a_profile_and_every_trait_a_reminder_or_is_named_as_unknown():
    profiles = (each for faction in BOOK.factions.values() for each in faction.profiles.values())
    carried = {name for each in profiles for kit in each.sets for name in kit.split(" + ")}
    lines = BOOK.weapons.values()
    terms = {term for line in lines for term in (*line.traits, *line.critical.split(", "))} - {"-"}
    reminders = {bare(term): BOOK.armoury.reminder(term, "Traits").text for term in terms}

    assert {name for name in carried if not BOOK.armoury.weapon(name).profiles} == set()
    unknown = {name for name, text in reminders.items() if "see your rulebook" in text}
    assert unknown <= {"Beam", "Flush Out", "Grisly"}
