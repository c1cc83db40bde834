import pytest

from campaigns.site.simulation import sample
from tests.api.caller import Caller
from tests.api.routes.world import World


@pytest.fixture
def visitor():
    return Caller()


@pytest.fixture
def arbitrator(club):
    return Caller(club.arbitrator.user)


@pytest.fixture
def player(club):
    """Plays the first of `club.gangs`."""
    return Caller(club.gangs[0].owner)


@pytest.fixture
def home(club):
    """The campaign's path."""
    return f"campaigns/{club.campaign.pk}/"


@pytest.fixture
def world(db, monkeypatch):
    """The campaign that `ROUTES` are tried on. Its sample has no past, to be quick to make."""
    monkeypatch.setattr(sample, "GUESTS", ())
    monkeypatch.setattr(sample, "PAST_ROUNDS", 0)
    return World()
