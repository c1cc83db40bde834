"""The shipped catalogue. Every other rule test has a small one of its own."""

import pytest

from rules.necromunda import GAME

BOOK = GAME.rulebook()
ROLLED = -99  # A Spawn moves by a roll.


def test_all_seventeen_gang_lists_are_offered_with_room_for_another():
    groups = [option.group for option in GAME.factions(BOOK)]

    assert (len(groups), groups.count("In the catalogue")) == (17 + 1, 17)


@pytest.mark.parametrize("faction", BOOK.profiles)
def test_catalogue_hangs_together(faction):
    profiles = BOOK.profiles[faction]
    own = BOOK.equipment_lists.get(faction, {})
    pets = {name for name, gear in own.items() if gear.category == "Pets"}

    assert pets <= {name for name, profile in profiles.items() if "Pet" in profile.subtypes}
    for profile in profiles.values():
        assert profile.equipment_list in ("", *BOOK.equipment_lists)
        assert all(len(BOOK.skill_sets[name]) == 6 for name in profile.primary + profile.secondary)
        for stat, base in zip(BOOK.stats, profile.stats, strict=True):
            assert stat.limits[0] <= base <= stat.limits[1] or (stat.key, base) == ("M", ROLLED)


def test_everything_sold_has_a_profile_or_a_reminder():
    sold = {name: gear for listed in BOOK.equipment_lists.values() for name, gear in listed.items()}
    sold |= BOOK.trading_post
    built_in = {n for listed in BOOK.profiles.values() for p in listed.values() for n in p.built_in}
    unprofiled = {name for name in {*sold, *built_in} if not BOOK.armoury.weapon(name).profiles}
    pets = {name for name, gear in sold.items() if gear.category == "Pets"}

    assert {name for name, gear in sold.items() if gear.slots} & unprofiled == set()
    assert {name for name in unprofiled - pets if not BOOK.armoury.reminder(name)} == set()


def test_every_trait_and_skill_has_a_reminder():
    traits = {trait for line in BOOK.weapons.values() for trait in line.traits}
    skills = {skill.name for listed in BOOK.skill_sets.values() for skill in listed}

    assert {each for each in traits if not BOOK.armoury.reminder(each, "Traits")} == set()
    assert {each for each in skills if not BOOK.armoury.reminder(each)} == set()
