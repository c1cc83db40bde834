from django.urls import reverse

from tests.club import Club
from tests.pages.test_queries import grow


def test_a_public_link_previews_the_leaders_to_anyone(db, visit):
    club = Club("Vipers", "Harpies", is_public=True)
    club.fight(*club.gangs)

    page = visit(None).get(reverse("standings", args=[club.campaign.pk])).text

    assert 'property="og:description" content="1. Vipers (1 win) 2. Harpies (0 wins)"' in page
    assert "Ranked by Won, then Territories, then Wealth" in page


def test_the_table_sorts_by_any_column_and_ignores_an_unknown_one(club, visit):
    club.fight(*club.gangs)
    client, url = visit(club.arbitrator.user), reverse("standings", args=[club.campaign.pk])

    def order(sort):
        return [row.crew.name for row in client.get(url, {"sort": sort}).context["rows"]]

    assert order("lost") == ["Harpies", "Vipers"]
    assert order("nonsense") == ["Vipers", "Harpies"]


def test_the_chart_follows_each_gang_from_its_founding(club, visit):
    club.fight(*club.gangs)
    club.skip_cycle()
    club.found("Strays")

    url = reverse("standings", args=[club.campaign.pk])
    chart = visit(club.arbitrator.user).get(url, {"chart": "wealth"}).context["chart"]

    # A cycle pays 15 for the Settlement, 20 for the Tunnels and 10 for each Reputation.
    assert {line.crew.name: line.values for line in chart.lines} == {
        "Vipers": [1000, 1000 + 20 + 55, 1075],
        "Harpies": [1000, 1000 + 10 + 45, 1055],
        "Strays": [1000, 1000],
    }


def test_the_site_reports_its_health(db, client):
    assert client.get("/healthz").status_code == 200


def test_a_big_campaigns_front_page_shows_the_leaders_and_you(club, visit):
    vipers, harpies = club.gangs
    grow(club, to=30)
    for name in ("Sump Sea", "Sump Sea", "Vents"):
        club.unclaimed(name)

    page = visit(harpies.owner).get(club.campaign.get_absolute_url())

    shown = [row.crew for row in page.context["rows"]]
    assert (len(shown), shown[-1], vipers in shown) == (13, harpies, False)
    assert "See all 30 gangs" in page.text
    assert "Sump Sea ×2" in page.text
