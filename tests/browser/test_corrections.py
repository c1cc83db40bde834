from playwright.sync_api import expect

from rosters.audit import differences
from rosters.models import Crew
from tests.week_two import WeekTwo


def test_the_wrong_winner_of_week_two_is_put_right(phone, transactional_db):
    week, arbitrator, player = WeekTwo(), phone(), phone()
    arbitrator.sign_in(week.arbitrator.user)
    arbitrator.page.goto(week.battle.get_absolute_url())
    arbitrator.follow("Amend")
    arbitrator.field("Harpies", arbitrator.row("Winner")).check()
    arbitrator.field("Why is it changing?").fill("We swapped the names")
    arbitrator.press("Preview")

    expect(arbitrator.page.get_by_role("radio", name="As if it had never")).to_be_checked()
    arbitrator.sees("Gave up Flamer")
    arbitrator.open("Vipers").get_by_label("no Flamer").select_option("keep")
    # The win's 10 more credits and two incomes of 30 are gone, and all of it was spent.
    arbitrator.sees("+70 debt")
    assert week.holder() == week.rats
    arbitrator.press("Amend it")

    arbitrator.sees("Harpies beat Vipers and took the Old Ruins")
    assert [row[:5] for row in arbitrator.standings()] == [
        ("Harpies", 1, 1, 0, 0),
        ("Rats", 1, 1, 0, 0),
        ("Vipers", 2, 0, 0, 2),
    ]
    assert (week.holder(), week.stash()) == (week.harpies, ["Flamer"])
    assert [differences(crew) for crew in Crew.objects.all()] == [[], [], []]
    player.sign_in(week.vipers.owner)
    player.follow("Notices")
    player.sees("We swapped the names")
    player.sees("+70 debt")
