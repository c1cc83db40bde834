"""axe-core finds nothing serious on the main pages, light or dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse

from campaigns.site.simulation.sample import sample_campaign
from rules.games import all_games
from scenarios import services as tables
from tests.browser.test_live import blow, tap
from tests.busy_week import BusyWeek
from tests.club import Club
from tests.factories import UserFactory
from tests.live import Live
from tests.own_crews import own_gang
from tests.tables import begun, move

pytestmark = pytest.mark.usefixtures("transactional_db")

# WCAG 2.2's rule on the size of targets is off unless asked for.
OPTIONS = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def serious_violations(page):
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page, options=OPTIONS).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def check(visitor, text, at=None):
    """`text` shows that this is the page meant, since an error page would pass too."""
    if at:
        visitor.page.goto(at)
    visitor.sees(text)
    for scheme in ("light", "dark"):
        visitor.page.emulate_media(color_scheme=scheme)
        violations = serious_violations(visitor.page)
        assert not violations, "\n".join([f"{visitor.page.title()}, {scheme}", *violations])


def test_the_way_in(phone):
    visitor = phone()
    check(visitor, "The battle is over", at="/")
    check(visitor, "Password (again)", at=reverse("account_signup"))
    visitor.sign_in(UserFactory())
    check(visitor, "Start a campaign")


@pytest.mark.parametrize("key", all_games())
def test_a_campaign_in_each_games_colours(phone, key):
    user, visitor = UserFactory(), phone()
    campaign = sample_campaign(user, all_games()[key])
    crew = campaign.crews.get(owner=user)
    visitor.sign_in(user)
    check(visitor, "What needs you")
    check(visitor, "Latest", at=campaign.get_absolute_url())
    check(visitor, "Ranked by", at=reverse("standings", args=[campaign.pk]))
    check(visitor, crew.name, at=crew.get_absolute_url())


def test_a_battle_from_its_report_to_its_approval(phone):
    club, player, arbitrator = Club("Vipers", "Harpies"), phone(), phone()
    vipers, harpies = club.gangs
    player.sign_in(vipers.owner)
    check(player, "Report it", at=reverse("report", args=[club.campaign.pk]))
    player.field("Won").check()
    player.field("Territory at stake").select_option(label="Nothing was staked")
    player.press("Report it")
    check(player, "Who fought")
    player.field("How it went", player.row("Kid")).select_option(label="Out of Action")
    player.press("Continue")
    check(player, "Lasting Injuries")
    player.roll(5, 2)
    player.roll(3, 2)
    check(player, "Check and finish")
    player.press("Finish")

    battle = club.campaign.battles.get()
    club.write_up(battle, harpies)
    arbitrator.sign_in(club.arbitrator.user)
    check(arbitrator, "To approve", at=reverse("desk", args=[club.campaign.pk]))
    check(arbitrator, "Hand Injury", at=battle.get_absolute_url())


def test_the_shop(phone):
    club, player = Club(), phone()
    player.sign_in(club.join().user)
    player.follow("Found your gang")
    player.field("Gang name").fill("Vipers")
    player.field("Gang list").select_option("House Escher")
    player.press("Start recruiting")
    player.hire("Escher Gang Queen", "Vesna")
    check(player, "Lasgun")


def test_an_escape_route_table(phone):
    player = phone()
    player.page.goto(begun().get_absolute_url())
    player.main.locator(".cast a").first.click()
    check(player, "By exit 1")


def test_an_urban_manhunt_table(phone):
    table, player = tables.start("manhunt", None), phone()
    move(table, "join", name="Bo")
    check(player, "Bo joins the hunt", at=table.get_absolute_url())
    player.press("Begin the hunt")
    check(player, "Hunter 1 is the First Player")


def test_the_arbitrators_week(phone):
    club, arbitrator = BusyWeek(), phone()
    arbitrator.sign_in(club.arbitrator.user)
    check(arbitrator, "Who is coming", at=club.night.get_absolute_url())
    check(arbitrator, "Accept", at=club.offer.get_absolute_url())
    check(arbitrator, "Or paste the rosters", at=reverse("move_in"))
    pages = {"week": "This week", "season": "Blackout", "points": "Lovely", "standings": "Law"}
    for name, text in pages.items():
        check(arbitrator, text, at=reverse(name, args=[club.campaign.pk]))


def test_the_builder_my_crews_and_the_reference(phone):
    moths, visitor = own_gang(UserFactory()), phone()
    check(visitor, "Spyre Hunt Master", at=reverse("reference", args=["necromunda"]) + "?q=spyre")
    visitor.sign_in(moths.owner)
    check(visitor, "Outside any campaign", at=reverse("my_crews"))
    check(visitor, "Lasgun", at=moths.get_absolute_url())
    visitor.press("Change it")
    check(visitor, "Duplicate")
    visitor.follow("+ Hire")
    check(visitor, "Escher Death-Maiden")


def test_a_live_battle(phone):
    club, player = Club("Vipers", "Harpies"), phone()
    vipers, harpies = club.gangs
    player.sign_in(vipers.owner)
    check(player, "across the table", at=reverse("start_live", args=[club.campaign.pk]))
    live = Live(club, vipers, harpies, fielded=False)
    live.pick(harpies, "Queen", "Kid")
    check(player, "Who plays for Vipers?", at=live.row.get_absolute_url())
    player.press("Ready")
    blow(player, "Out of Action", ("Harpies", "Queen"), ("Vipers", "Sister"))
    check(player, "Bottle check")
    tap(player, "Out of Action")
    check(player, "Who did it?")
    tap(player, "Cancel")
    player.follow("Finish")
    check(player, "Who won?")


def test_the_map_the_gazette_and_the_gallery(phone):
    club, arbitrator = BusyWeek(), phone()
    arbitrator.sign_in(club.arbitrator.user)
    pages = {
        "latest_gazette": "Stop press",
        "gallery": "The photo of Queen",
        "leaderboards": "Old Hand",
        "hall": "The map",
        "edit_map": "House rule",
        "map": "Who holds what",
    }
    for name, text in pages.items():
        check(arbitrator, text, at=reverse(name, args=[club.campaign.pk]))
    arbitrator.page.locator(".map a").first.click()
    check(arbitrator, "History")


def test_an_invite_and_the_owners_page(phone):
    club, visitor = Club(), phone()
    check(visitor, "Create an account", at=club.campaign.invites.get().get_absolute_url())
    check(visitor, "Just looking?", at=reverse("account_login"))
    visitor.sign_in(UserFactory(is_superuser=True))
    check(visitor, "Download a backup", at=reverse("site"))
