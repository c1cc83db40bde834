"""Typed reports whose sides do not fit are put before both players and the arbitrator."""

import pytest

from campaigns.play.battles.selectors import review
from tests.club import Club

pytestmark = pytest.mark.django_db
OUT = {"ended": "out"}


def typed(claims, casualties):
    club = Club("Vipers", "Harpies")
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers, record={"Queen": claims})
    club.write_up(battle, harpies, [21, 21], casualties)
    warned = club.campaign.notices.filter(text__contains="do not fit")
    return review(battle).unusual, {notice.user for notice in warned}, club


@pytest.mark.parametrize(
    ("claims", "casualties", "warning"),
    [
        ({"takedowns": 2}, {"Kid": OUT}, "Vipers claim 2 Out of Action, but their enemies lost 1."),
        (
            {"takedowns": 1},
            {"Kid": OUT, "Sister": OUT},
            "Harpies lost 2, but their enemies claim 1.",
        ),
        ({"elite_takedowns": 1}, {"Kid": OUT}, "Vipers claim 1 of theirs as elite"),
    ],
)
def test_everyone_concerned_is_warned(claims, casualties, warning):
    (flag,), warned, club = typed(claims, casualties)

    assert flag.startswith(warning)
    assert warned == {club.arbitrator.user, *(gang.owner for gang in club.gangs)}


def test_reports_that_fit_warn_nobody():
    assert typed({"elite_takedowns": 1}, {"Matriarch": OUT})[:2] == ([], set())
