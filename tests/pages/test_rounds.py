import pytest
from django.urls import reverse

from campaigns.play.rounds import drafting, planning
from campaigns.site.simulation import scheduling
from tests.blightmeer import Blightmeer


def test_the_calculator_works_for_anyone_and_says_where_it_leaves_the_book(client):
    seven = {"law": 2, "chaos": 3, "underworld": 2, "rounds": 2}

    page = client.get(reverse("calculator"), seven)

    assert [(name, total) for name, _, total in page.context["needed"]] == [
        ("Law vs Chaos", 2),
        ("Chaos vs Underworld", 2),
        ("Underworld vs Law", 0),
        ("All Factions", 2),
    ]
    assert "We differ from the book" in page.text


def test_the_calculator_refuses_players_who_cannot_be_seated(client):
    page = client.get(reverse("calculator"), {"law": 5, "chaos": 1, "underworld": 0, "rounds": 1})

    assert page.status_code == 400
    assert "needed" not in page.context


def test_nothing_is_reported_before_the_set_up_is_finished(db, visit):
    club = Blightmeer("Law", "Chaos")

    page = visit(club.gangs[0].owner).get(reverse("report", args=[club.campaign.pk]))

    assert "until the campaign&#x27;s set-up is finished" in page.text


def test_a_player_evens_the_factions_by_moving(db, visit):
    club = Blightmeer("Law", "Law", "Chaos")
    mover = club.gangs[1]
    client = visit(mover.owner)
    assert client.get(reverse("schedule", args=[club.campaign.pk])).context["now"].uneven

    url = reverse("change_faction", args=[mover.pk])
    assert not client.post(url, {"faction": "Underworld"}, follow=True).context["now"].uneven


@pytest.mark.parametrize(("role", "may"), [("player", True), ("spectator", False)])
def test_only_players_are_offered_the_picks_and_a_proposal(db, visit, role, may):
    club = Blightmeer("Law", "Chaos")
    planning.set_length(club.arbitrator, [1], head_to_head=False)

    page = visit(club.join(role).user).get(reverse("schedule", args=[club.campaign.pk]))

    assert ("Save picks" in page.text) is may
    assert ("Propose it" in page.text) is may
    assert ("<fieldset disabled>" not in page.text) is may


@pytest.fixture
def finale(db):
    """Three warbands whose only round is the finale, with its draft open."""
    club = Blightmeer("Law", "Chaos", "Underworld")
    scheduling.draw_up(club.arbitrator, [0])
    round_ = club.campaign.rounds.get()
    drafting.open_draft(club.arbitrator, round_)
    return club, round_


def pick_form(round_):
    (choice,) = drafting.draft_of(round_).choices()
    seats = {f"seat{n}": free[0].id for n, free in enumerate(choice.opponents.values())}
    return {"version": round_.version, "match": choice.fixture.pk, **seats}


def test_a_pick_sent_by_two_people_is_made_once_and_the_second_is_told(finale, visit):
    club, round_ = finale
    url, form = reverse("pick", args=[club.campaign.pk, 1]), pick_form(round_)

    visit(round_.picker.owner).post(url, form)
    second = visit(club.arbitrator.user).post(url, form, follow=True)

    assert "this pick was not made" in second.text
    assert round_.pairings.count() == 3


def test_a_three_way_finale_is_set_up_from_its_round_and_crowns_its_winner(finale, visit):
    club, round_ = finale
    client = visit(club.arbitrator.user)
    client.post(reverse("pick", args=[club.campaign.pk, 1]), pick_form(round_))
    ((_, query),) = client.get(round_.get_absolute_url()).context["matches"]
    url = reverse("set_up", args=[club.campaign.pk])
    form = client.get(f"{url}?{query}").context["form"]

    briefed = client.post(url, {field.name: field.value() for field in form}, follow=True)
    assert briefed.text.count("Rout threshold") == 3

    winner = club.gangs[2]
    club.fight(winner, *club.gangs[:2])
    page = client.get(reverse("standings", args=[club.campaign.pk])).context
    assert [row.crew for row in page["champions"]] == [winner]
    assert (page["factions"][0].name, page["factions"][0].won) == ("Underworld", 1)


def test_any_campaign_can_draw_up_a_round_robin(club, visit):
    client = visit(club.arbitrator.user)
    club.found("Strays")

    client.post(reverse("set_length", args=[club.campaign.pk]), {"block0": 2})
    page = client.post(reverse("start_schedule", args=[club.campaign.pk]), follow=True)

    byes = [crew for line in page.context["lines"] for crew in line.byes]
    assert sorted(byes, key=str) == sorted(planning.players(club.campaign), key=str)
