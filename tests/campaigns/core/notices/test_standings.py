from campaigns.play.standings import posting
from tests.boston import Boston


def posted(campaign):
    return [each.text.splitlines() for each in campaign.deliveries.order_by("pk")]


def test_the_top_of_the_table_is_posted_once_somebody_has_played(club, connect, monkeypatch):
    vipers, harpies = club.gangs
    monkeypatch.setattr(posting, "PLACES", 1)
    campaign = connect(club, ["standings"])

    posting.post_standings(campaign)
    club.fight(vipers, harpies)
    posting.post_standings(campaign)

    [(heading, first, rest)] = posted(campaign)
    assert (heading, rest) == ("Standings", "and 1 more")
    assert first.startswith(f"1. Vipers ({vipers.player}): ")


def test_a_game_with_no_cycles_gets_them_daily_if_they_changed(db, connect, sweep):
    club = Boston("Minutemen", "Gunners")
    campaign = connect(club, ["standings"])
    club.fight(*club.gangs)

    for hours, posts in ((23, 0), (2, 1), (25, 1)):
        sweep(hours=hours)
        assert len(posted(campaign)) == posts
