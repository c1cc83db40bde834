import pytest
from django.urls import reverse

from campaigns.club.week import reminders, selectors
from rules.engine.refusal import Conflict


def reminded(user):
    return [notice.text for notice in user.notices.filter(text__contains="is waiting for you")]


def test_only_those_who_can_act_are_holding_things_up(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.end_cycle()

    def late():
        return [(each.crew, each.task) for each in selectors.holding_up(club.cycle)]

    assert late() == [(harpies, "report battle 1")]
    club.write_up(battle, harpies)
    assert late() == [(None, "approve battle 1")]


def test_the_sweep_reminds_daily_and_stops_after_a_fortnight(club, chat, connect, sweep):
    vipers, harpies = club.gangs
    club.found("Strays", guest="Sam")
    connect(club, ["hold_ups"])
    club.end_cycle()
    club.play(club.turn(vipers))
    club.run_jobs()
    club.play(club.turn(vipers))

    for hours, reminders_so_far in ((23, 0), (2, 1), (23, 1), (2, 2), (14 * 24, 2)):
        sweep(hours=hours)
        sweep()
        assert len(reminded(harpies.owner)) == len(chat.posts) == reminders_so_far

    assert chat.posts[0].splitlines()[2:4] == [
        f"• Harpies ({harpies.player}) to choose actions",
        "• Strays (Sam) to choose actions",
    ]
    assert reminded(vipers.owner) == []
    assert "Strays (Sam)" in reminded(club.arbitrator.user)[0]


def test_a_nudge_counts_as_the_days_reminder(club, sweep):
    club.end_cycle()
    sweep(hours=20)

    reminders.nudge(club.arbitrator)
    with pytest.raises(Conflict, match="less than an hour ago"):
        reminders.nudge(club.arbitrator)
    sweep(hours=20)

    assert len(reminded(club.gangs[0].owner)) == 1


def test_a_nudge_says_that_it_did_not_reach_guests(club, visit):
    club.found("Strays", guest="Sam")
    club.end_cycle()

    url = reverse("nudge", args=[club.campaign.pk])
    sent, unreached = visit(club.arbitrator.user).post(url, follow=True).context["messages"]

    assert str(sent) == "A reminder has gone out for Vipers, Harpies."
    assert "act for them: Strays (Sam) to choose actions" in str(unreached)
