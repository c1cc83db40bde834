from uuid import uuid4

import pytest

from campaigns.club.mercenaries.services import Mercenary, hire
from campaigns.corrections.voiding import void
from rosters import audit
from rules.engine.refusal import Refusal
from tests.each_game import in_each_game
from tests.week_two import AS_IF


def serving(club, crew):
    return [model.name for model in club.roster(crew).roster]


@in_each_game
def test_a_mercenary_leaves_after_one_battle_and_is_back_if_that_is_void(db, start):
    club = start()
    own, other, *_ = club.gangs
    before = serving(club, own)
    hired = Mercenary(uuid4(), "Grub", value=50)

    hire(club.arbitrator, own, hired)
    hire(club.arbitrator, own, hired)

    assert serving(club, own) == [*before, "Grub"]
    battle = club.fight(own, other)
    assert serving(club, own) == before
    void(club.arbitrator, battle, AS_IF)
    assert serving(club, own) == [*before, "Grub"]
    assert list(audit.differences(club.campaign.crews.get(pk=own.pk))) == []


def test_their_fee_is_paid_and_their_gear_goes_with_them_even_if_they_die(club):
    vipers, harpies = club.gangs
    grub = Mercenary(uuid4(), "Grub", "Escher Gang Sister", fee=30, gear=["Lasgun"])
    hire(club.arbitrator, vipers, grub)
    assert club.credits(vipers) == 670

    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers, [66], {"Grub": {"ended": "out"}})

    assert club.model(vipers, "Grub").status == "dead"
    assert (club.totals(vipers)["rating"], club.roster(vipers).items) == (300, {})


def test_they_do_no_work_between_cycles(club):
    vipers, harpies = club.gangs
    hire(club.arbitrator, vipers, Mercenary(uuid4(), "Grub", "Escher Gang Sister"))

    club.skip_cycle()

    assert club.credits(vipers) == club.credits(harpies)
    assert "Grub" in serving(club, vipers)


def test_a_fee_that_cannot_be_paid_hires_nobody(club):
    with pytest.raises(Refusal, match="Vipers have 700 credits"):
        hire(club.arbitrator, club.gangs[0], Mercenary(uuid4(), "Grub", fee=701))
    assert "Grub" not in serving(club, club.gangs[0])
