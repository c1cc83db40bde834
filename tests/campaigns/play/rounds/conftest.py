import pytest

from tests.blightmeer import SIX, Blightmeer


@pytest.fixture
def six(db):
    """Two warbands of each Faction, before the set-up."""
    return Blightmeer(*SIX)


@pytest.fixture
def four(db):
    """Two of Law, one of Chaos and one of the Underworld, before the set-up."""
    return Blightmeer("Law", "Law", "Chaos", "Underworld")


@pytest.fixture
def duel(db):
    """Law against Chaos, before the set-up."""
    return Blightmeer("Law", "Chaos")
