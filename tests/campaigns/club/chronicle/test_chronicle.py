from campaigns.club.chronicle.awards import awards
from campaigns.club.chronicle.chapters import chapters, contents, rosters
from campaigns.club.posts.services import tell_tale
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from tests.blightmeer import Blightmeer


def test_honours_come_from_approved_reports(club):
    vipers, harpies = club.gangs
    assert (awards(club.campaign).champions, awards(club.campaign).honours) == ([], [])
    club.fight(vipers, harpies)
    club.fight(vipers, harpies)
    club.fight(harpies, vipers)
    club.report(vipers, harpies, winner=vipers)

    won = awards(club.campaign)

    assert [row.crew for row in won.champions] == [vipers]
    assert {honour.name: (honour.figure, honour.crews) for honour in won.honours} == {
        "Unstoppable": (2, [vipers]),
        "Old enemies": (3, [vipers, harpies]),
    }


def test_a_finale_decides_the_champion_whatever_the_table_says(db):
    club = Blightmeer("Law", "Chaos")
    law, chaos = club.gangs
    club.draw_up(2)
    club.fight(law, chaos)
    club.fight(law, chaos)
    club.draft(3)
    club.fight(chaos, law)

    won = awards(club.campaign)

    assert (won.table.rows[0].crew, [row.crew for row in won.champions]) == (law, [chaos])
    assert [c.title for c in chapters(club.campaign, contents(club.campaign))] == [
        "Round 1",
        "Round 2",
        "Round 3",
    ]


def test_the_story_has_what_counts_and_ends_with_todays_rosters(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=harpies)
    club.write_up(battle, vipers, [66], {"Kid": {"ended": "out"}})
    club.write_up(battle, harpies)
    battles.approve(club.arbitrator, battle)
    tale = tell_tale(club.arbitrator, battle, vipers, "We mourn.")
    void(club.arbitrator, club.report(vipers, harpies), Ruling("Never played"))

    (cycle,) = chapters(club.campaign, contents(club.campaign))
    ((_, sheet),) = rosters(club.campaign, [vipers])

    (account,) = cycle.accounts
    assert (account.headline, account.tales) == ("Harpies beat Vipers.", [tale])
    assert account.news[0].startswith("Kid of Vipers")
    assert {key: total.value for key, total in sheet.sums.items()} == club.totals(vipers)
