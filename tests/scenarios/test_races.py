"""Real threads at one library."""

import pytest

from scenarios import services
from tests.campaigns.play.test_races import race
from tests.rules.urban_manhunt.hunts import a_crim, slots
from tests.tables import NOBODY

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_card_from_a_request_that_is_sent_four_times():
    library = services.start("crim-cards", None)

    assert race(*[(services.move, library, NOBODY, 0, "add_card_19", slots())] * 4) == 1
    assert library.steps.count() == 1


def test_one_of_several_edits_to_a_field():
    library = services.start("crim-cards", None)
    edits = [(services.move, library, NOBODY, 0, "edit_crim_1", {"points": n}) for n in (5, 6, 7)]

    assert race(*edits) == 1


def test_several_hunts_save_to_one_library():
    library, names = services.start("crim-cards", None), {"Crook", "Thug", "Bully"}
    hunts = {name: services.start("manhunt", None, library) for name in names}

    race(*[(services.move, hunts[n], NOBODY, 0, "add_crim", a_crim(name=n)) for n in names])

    library.refresh_from_db()
    assert {crim.name for crim in library.scene().state.crims[6:]} == names
