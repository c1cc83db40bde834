from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.core.locking import locked
from campaigns.models import Battle, Side
from campaigns.play.standings.counting import recount
from rosters.models import Crew, Holding
from tests.club import Club
from tests.factories import UserFactory

MOST_QUERIES = 12


def grow(club, to):
    """Add copies of the first gang, each with a player, a Territory and an approved battle."""
    campaign, model, have = club.campaign, club.gangs[0], club.campaign.crews.count()
    copied = {name: getattr(model, name) for name in ("faction", "colour", "status", "totals")}
    gangs = Crew.objects.bulk_create(
        Crew(campaign=campaign, name=f"Gang {n}", owner=UserFactory(), **copied)
        for n in range(have, to)
    )
    Holding.objects.bulk_create(Holding(campaign=campaign, holder=g, name="Tunnels") for g in gangs)
    battles = Battle.objects.bulk_create(
        Battle(campaign=campaign, number=100 + n, cycle_number=1, status="approved")
        for n in range(have, to)
    )
    frozen = model.frozen.first()
    Side.objects.bulk_create(
        Side(battle=battle, crew=crew, result=result, before=frozen, finished=True)
        for battle, gang in zip(battles, gangs, strict=True)
        for crew, result in ((gang, "won"), (model, "lost"))
    )
    with locked(campaign):
        recount([model, *gangs])


def test_the_main_pages_take_few_queries_and_no_more_for_ten_times_the_gangs(db, visit):
    club = Club("Harpies")
    (harpies,), vipers = club.gangs, club.found("Vipers", club.arbitrator)
    club.fight(vipers, harpies, club.unclaimed(), approved=False)
    battle = club.report(vipers, harpies, winner=vipers, stake=club.unclaimed())
    club.fill(club.confirm(battle, harpies))
    sequence = club.confirm(battle, vipers)
    client = visit(club.arbitrator.user)
    pages = {
        "home": reverse("home"),
        "campaign": club.campaign.get_absolute_url(),
        "standings": reverse("standings", args=[club.campaign.pk]),
        "roster": vipers.get_absolute_url(),
        "wizard": sequence.get_absolute_url(),
    }

    def count():
        counts = {}
        for name, url in pages.items():
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[name] = len(queries)
        return counts

    grow(club, to=12)
    small = count()
    grow(club, to=120)

    assert count() == small
    assert max(small.values()) <= MOST_QUERIES, small
