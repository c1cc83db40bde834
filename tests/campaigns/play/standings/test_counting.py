import pytest
from django.core.management import CommandError, call_command

from campaigns.corrections.voiding import void
from campaigns.models import Standing
from tests.week_two import AS_IF


def results(gang):
    return Standing.objects.get(crew=gang).results


def test_a_standing_follows_approval_amendment_and_a_void(club):
    vipers, harpies = club.gangs
    first, second = club.fight(vipers, harpies), club.fight(vipers, harpies)
    club.fight(vipers, harpies, approved=False)
    assert results(vipers) == [[1, "won"], [2, "won"]]

    club.amend(second, harpies, ruling=AS_IF)
    assert results(vipers) == [[1, "won"], [2, "lost"]]

    void(club.arbitrator, first, AS_IF)
    assert (results(vipers), results(harpies)) == ([[2, "lost"]], [[2, "won"]])


@pytest.mark.parametrize(
    ("damage", "named"),
    [({"results": []}, "its results are stored as []"), ({"tallies": {"x": 1}}, "its tallies")],
)
def test_audit_names_a_standing_that_differs_from_a_recount(club, capsys, damage, named):
    club.fight(*club.gangs)
    call_command("audit")
    Standing.objects.filter(crew=club.gangs[0]).update(**damage)

    with pytest.raises(CommandError, match="1 of 2 crews differ"):
        call_command("audit")

    assert f"Vipers: {named}" in capsys.readouterr().out
