"""The shipped catalogue. Every other rule test has a small one of its own."""

import pytest

from rules.necromunda import GAME

BOOK = GAME.rulebook()


def test_all_seventeen_gang_lists_are_offered_with_room_for_another():
    groups = [option.group for option in GAME.factions(BOOK)]

    assert (len(groups), groups.count("In the catalogue")) == (17 + 1, 7)


@pytest.mark.parametrize("faction", BOOK.profiles)
def test_catalogue_hangs_together(faction):
    profiles = BOOK.profiles[faction]
    pets = {name for name, gear in BOOK.equipment_lists[faction].items() if gear.category == "Pets"}

    assert pets == {name for name, profile in profiles.items() if "Pet" in profile.subtypes}
    for profile in profiles.values():
        assert (profile.equipment_list or faction) in BOOK.equipment_lists
        assert all(len(BOOK.skill_sets[name]) == 6 for name in profile.primary + profile.secondary)
        for stat, base in zip(BOOK.stats, profile.stats, strict=True):
            assert stat.limits[0] <= base <= stat.limits[1]
