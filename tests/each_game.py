"""A campaign of each game that has rosters, with two crews that can play at once."""

import pytest

from tests.blightmeer import Blightmeer
from tests.boston import Boston
from tests.club import Club


def _blightmeer():
    club = Blightmeer("Law", "Chaos", "Underworld")
    club.draw_up(2)
    return club


in_each_game = pytest.mark.parametrize(
    "start",
    [lambda: Club("A", "B"), lambda: Boston("A", "B"), _blightmeer],
    ids=["necromunda", "fallout", "blightmeer"],
)
