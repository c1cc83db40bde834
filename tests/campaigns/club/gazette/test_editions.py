"""Figures are from tests/club.py: each gang is rated 300, and its Queen is worth 135."""

import pytest
from django.urls import reverse

from campaigns.club.chronicle.fallen import deaths_in
from campaigns.club.chronicle.leaderboards import leaderboards
from campaigns.club.gazette import services
from campaigns.club.gazette.editions import editions_of
from campaigns.club.gazette.phrases import PHRASES, Pen
from campaigns.club.gazette.services import Edit
from campaigns.corrections.voiding import void
from campaigns.models import Campaign, Webhook
from campaigns.play.battles import services as battles
from rules.engine.refusal import Conflict
from tests.club import Club
from tests.live import Live
from tests.pictures import photo_of
from tests.week_two import AS_IF

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club("Vipers", "Harpies", "Rats")


def latest(club):
    return editions_of(Campaign.objects.get(pk=club.campaign.pk))[0]


def told(edition):
    return " ".join(f"{story.headline}. {story.text}" for story in edition.stories)


def kill(club, name, approved=True):
    """The Vipers' Sister kills one of the Harpies, who lose."""
    vipers, harpies, _ = club.gangs
    live = Live(club, vipers, harpies)
    live.fell("Vipers Sister", f"Harpies {name}")
    live.send("roll", target=f"Harpies {name}", faces=(6, 6))
    battle = live.finish(vipers)
    for gang in (vipers, harpies):
        live.write_up(battle, gang)
    if approved:
        battles.approve(club.arbitrator, battle)
    return battle


def test_a_leaders_death_leads_with_her_photo_and_who_did_it(club):
    photo = photo_of(club, club.gangs[1], "Queen")
    club.fight(club.gangs[2], club.gangs[0], club.unclaimed())
    kill(club, "Queen")

    edition = latest(club)

    assert "Queen" in edition.headline
    assert "Sister of Vipers struck the blow." in edition.lead.text
    assert edition.picture == photo
    assert not any(line.startswith("Queen of Harpies") for line in edition.briefs)


def test_nothing_is_told_of_a_report_until_it_counts_or_once_it_is_void(club):
    club.fight(club.gangs[2], club.gangs[1])
    before = told(latest(club))

    battle = kill(club, "Kid", approved=False)
    assert (told(latest(club)), deaths_in(club.campaign)) == (before, [])
    battles.approve(club.arbitrator, battle)
    [death] = deaths_in(club.campaign)
    assert (death.fighter.name, death.battle, death.felled_by.name) == ("Kid", battle, "Sister")
    assert "Kid" in told(latest(club))

    void(club.arbitrator, battle, AS_IF)
    assert (told(latest(club)), deaths_in(club.campaign)) == (before, [])


def test_an_upset_gives_both_ratings_as_they_were(club):
    vipers, harpies, _ = club.gangs
    kill(club, "Queen")
    club.fight(harpies, vipers)

    [upset] = [story for story in latest(club).stories if " upset " in story.key]

    assert "165" in upset.text
    assert "300" in upset.text


def test_runs_and_the_table_are_as_they_stood_in_each_edition(club):
    vipers, harpies, rats = club.gangs
    club.fight(harpies, rats)
    club.skip_cycle()
    for loser in (harpies, rats, harpies):
        club.fight(vipers, loser)

    second, first = editions_of(club.campaign)

    assert (first.is_final, second.is_final) == (True, False)
    assert [(row.crew, row.figures["won"]) for row, _ in first.table[:1]] == [(harpies, 1)]
    assert "Vipers" not in told(first)
    assert "Vipers won their last three battles, against Harpies and Rats." in told(second)
    assert "to 1st in the standings, with 3 won of 3" in second.lead.text
    assert first.next_up == ["Cycle 2: Occupation."]


def test_no_phrase_comes_twice_until_all_have_come_once():
    pen, names = Pen("cycle-1"), {"winners": "A", "losers": "B"}

    assert len({pen("win", **names) for _ in PHRASES["win"]}) == len(PHRASES["win"])


def test_the_arbitrators_words_stand_until_the_facts_change(club, visit):
    vipers, harpies, _ = club.gangs
    battle = club.fight(vipers, harpies)
    key = latest(club).lead.key
    services.edit(
        club.arbitrator,
        "cycle-1",
        [Edit(key, "Snakes <b>win</b>"), Edit("editorial", text="*Paint*")],
    )

    page = visit(vipers.owner).get(latest(club).get_absolute_url()).text
    assert "<h1>Snakes &lt;b&gt;win&lt;/b&gt;</h1>" in page
    assert "<em>Paint</em>" in page

    club.amend(battle, harpies, ruling=AS_IF)
    assert "Snakes" not in told(latest(club))
    with pytest.raises(Conflict, match="has changed"):
        services.edit(club.arbitrator, "cycle-1", [Edit(key, is_cut=True)])


def test_cutting_the_lead_on_the_page_promotes_the_next(club, visit):
    kill(club, "Queen")
    lead, runner_up = latest(club).stories
    name = lead.key.replace(" ", "_")

    sent = {f"text.{name}": lead.text, f"is_cut.{name}": "on"}
    visit(club.arbitrator.user).post(
        reverse("edit_gazette", args=[club.campaign.pk, "cycle-1"]), sent
    )

    assert latest(club).stories == [runner_up]


def test_it_goes_to_the_chat_once_when_its_cycle_closes(club):
    Webhook.objects.create(campaign=club.campaign, address="", topics=["gazette"], is_gone=True)
    club.fight(*club.gangs[:2])
    services.post_new()
    assert not club.campaign.deliveries.exists()

    club.skip_cycle()
    for _ in range(2):
        services.post_new()
        club.spend(club.gangs[0], 5)

    [post] = club.campaign.deliveries.all()
    assert latest(club).lead.text in post.text
    assert post.url == latest(club).get_absolute_url()


def test_fighters_are_ranked_and_a_crowd_wins_no_title(club):
    kill(club, "Kid")

    boards = {board.title: board for board in leaderboards(club.campaign)}

    for title in ("The Reaper", "Most Feared"):
        assert [(each.fighter.name, each.figure) for each in boards[title].winners] == [
            ("Sister", 1)
        ]
    assert boards["Old Hand"].winners == []


def test_the_feed_leads_with_the_result_and_the_death_and_folds_the_sums(club, visit):
    kill(club, "Kid")
    for _ in range(2):
        club.spend(club.gangs[0], 5)

    page = visit(club.gangs[0].owner).get(reverse("feed", args=[club.campaign.pk])).text

    assert "2 changes by hand</summary>" in page
    assert page.index("Vipers beat Harpies.") < page.index("<em>Kid of Harpies")
