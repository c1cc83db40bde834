from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.play.standings.table import standings


def figures(club, name, *keys):
    return club.standings()[name].scores(keys)


def triumphs(club):
    return {
        leaders.award.name: [row.crew.name for row in leaders.rows]
        for leaders in standings(club.campaign).awards
    }


def test_a_report_counts_only_once_approved(club):
    vipers, harpies = club.gangs
    keys = ("played", "won", "wealth", "reputation", "territories", "out_of_action")
    battle = club.report(vipers, harpies, winner=vipers, stake=club.unclaimed())
    club.write_up(battle, vipers, record={"Queen": {"takedowns": 1}})
    club.write_up(battle, harpies, [21], {"Kid": {"ended": "out"}})

    assert club.standings()["Vipers"].pending
    assert figures(club, "Vipers", *keys) == (0, 0, 1000, 1, 2, 0)

    battles.approve(club.arbitrator, battle)
    assert not club.standings()["Vipers"].pending
    assert figures(club, "Vipers", *keys) == (1, 1, 1020, 2, 3, 1)
    assert figures(club, "Harpies", "played", "lost") == (1, 1)

    void(club.arbitrator, battle, Ruling("Wrong"))
    assert figures(club, "Vipers", *keys) == (0, 0, 1000, 1, 2, 0)


def test_official_totals_are_from_before_the_earliest_pending_entry(club):
    first, _ = (club.fight(*club.gangs, approved=False) for _ in range(2))
    assert figures(club, "Vipers", "wealth") == (1000,)

    battles.approve(club.arbitrator, first)

    assert figures(club, "Vipers", "wealth") == (1020,)


def test_a_void_comes_off_the_official_totals_while_a_later_report_is_pending(club):
    first = club.fight(*club.gangs)
    club.fight(*club.gangs, approved=False)

    void(club.arbitrator, first, Ruling("Wrong"))

    assert figures(club, "Vipers", "wealth", "reputation") == (1000, 1)


def test_wins_rank_first_and_level_gangs_share_a_place(club):
    vipers, harpies = club.gangs
    club.found("Wyrms")
    club.found("Furies")
    crews.found(club.arbitrator, crews.Founding("Unfinished", "House Escher", None, "Sam"))
    club.fight(vipers, harpies)
    club.spend(vipers, 500)

    places = [(name, row.place) for name, row in club.standings().items()]

    assert places == [("Vipers", 1), ("Harpies", 2), ("Furies", 3), ("Wyrms", 3)]


def test_a_tied_triumph_goes_to_wealth_and_is_then_shared(club):
    club.fight(*club.gangs)
    assert triumphs(club)["Warmonger"] == ["Vipers"]

    club.spend(club.gangs[0], 10)

    assert triumphs(club) == {
        "Dominator": ["Vipers", "Harpies"],
        "Slaughterer": [],
        "Creditor": ["Vipers", "Harpies"],
        "Warmonger": ["Vipers", "Harpies"],
        "Powerbroker": ["Vipers"],
    }


def test_the_table_takes_three_queries(club, django_assert_num_queries):
    club.fight(*club.gangs)
    club.fight(*club.gangs, approved=False)

    with django_assert_num_queries(3):
        standings(club.campaign)
