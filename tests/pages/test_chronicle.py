from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from tests.api.caller import Caller
from tests.pages.test_queries import grow


def test_an_announcement_is_previewed_limited_and_then_shown(club, visit):
    client, url = visit(club.arbitrator.user), reverse("announce", args=[club.campaign.pk])
    news = {"title": "<i>Friday</i>", "text": "**Dice** <b>now</b>"}

    assert "<strong>Dice</strong>" in client.post(url, news | {"preview": ""}).text
    long = client.post(url, news | {"text": "x" * 4001})
    assert (long.status_code, "x" * 4001 in long.text) == (400, True)
    assert not club.campaign.announcements.exists()

    home = client.post(url, news, follow=True).text
    assert "<strong>Dice</strong> &lt;b&gt;now" in home
    assert "<i>Friday" not in home


def test_a_story_is_on_its_battles_page_and_line_ends_count_once(club, visit):
    vipers = club.gangs[0]
    url = reverse("tell_tale", args=[club.report(*club.gangs).pk, vipers.pk])

    battle = visit(vipers.owner).post(url, {"text": "a\r\n" * 1995 + "*Over*"}, follow=True)

    assert "<em>Over</em>" in battle.text


def test_chosen_standings_reach_the_page_and_the_api_and_can_be_reset(club, visit):
    club.fight(*club.gangs)
    client, url = visit(club.arbitrator.user), reverse("standings_layout", args=[club.campaign.pk])
    chosen = {"columns": ["league_points"], "rank0": "-won", "win_points": 2, "draw_points": 1}

    standings = client.post(url, chosen, follow=True)
    row = Caller(club.arbitrator.user).get(f"campaigns/{club.campaign.pk}/standings/")["rows"][1]

    assert "Ranked by lowest Won (the arbitrator’s order" in standings.text
    assert "League points are 2 for a win and 1 for a draw." in standings.text
    assert standings.context["chart"].lines
    assert [row[key] for key in ("league_points", "played", "won", "drawn", "lost")] == [
        2,
        1,
        1,
        0,
        0,
    ]
    assert "Ranked by Won, then" in client.post(url, {"reset": ""}, follow=True).text


def test_bad_filters_are_named_and_an_unknown_moment_is_not_found(club, visit):
    client, url = visit(club.arbitrator.user), reverse("history", args=[club.campaign.pk])

    for field, value in (("crew", "x"), ("cycle", "9"), ("since", "0001-01-01"), ("kind", "\0")):
        response = client.get(url, {field: value})
        assert (response.status_code, list(response.context["form"].errors)) == (400, [field])
    past = reverse("past_roster", args=[club.gangs[0].pk])
    assert client.get(past, {"at": "battle-1"}).status_code == 404


def test_these_pages_take_no_more_queries_for_more_gangs(club, visit):
    club.fight(*club.gangs)
    client = visit(club.arbitrator.user)
    urls = [reverse(name, args=[club.campaign.pk]) for name in ("history", "awards", "booklet")]
    urls.append(reverse("past_roster", args=[club.gangs[0].pk]) + "?at=battle-1")

    def count(url):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    few = [*map(count, urls)]
    grow(club, to=12)

    assert [*map(count, urls)] == few


def test_the_chronicle_is_read_a_chapter_at_a_time(club, visit):
    first = club.fight(*club.gangs)
    club.skip_cycle()
    second = club.fight(*club.gangs)
    club.skip_cycle()
    client, url = visit(club.arbitrator.user), reverse("chronicle", args=[club.campaign.pk])

    def told(query=""):
        text = client.get(url + query).text
        return [each for each in (first, second) if each.get_absolute_url() in text]

    assert [told(), told("?chapter=1"), told("booklet/")] == [[second], [first], [first, second]]
    assert [told("?chapter=99"), told("?chapter=one")] == [[second], [first]]
    assert "Chapter 2 of 2" in client.get(url).text
    Campaign.objects.update(finished_at=timezone.now())
    assert told() == [first]


def test_a_chronicle_with_nothing_to_tell_says_when_it_will_begin(club, visit):
    page = visit(club.arbitrator.user).get(reverse("chronicle", args=[club.campaign.pk]))

    assert "The story begins when the first battle is approved" in page.text
