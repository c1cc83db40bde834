"""A stake is reserved when it is claimed, and checked again when it moves."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles.reporting import Outcome, edit_result, report
from campaigns.play.battles.selectors import review
from campaigns.play.challenges import selectors
from campaigns.play.challenges import services as challenges
from campaigns.play.crews import holdings
from rules.engine.refusal import Conflict, Refusal
from tests.api.caller import Caller
from tests.club import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    club = Club("Vipers", "Harpies", "Rats", "Wyrms")
    club.campaign.holdings.filter(holder=None).delete()
    return club


@pytest.fixture
def ruins(club):
    return club.unclaimed()


def holder(holding):
    holding.refresh_from_db()
    return holding.holder


def challenge(club, challenger, challenged, stake):
    call = challenges.Call(uuid4(), challenger, challenged, stake, waiver="Keen")
    return challenges.issue(club.arbitrator, call)


def send_report(club, client, crew, opponent, **fields):
    form = {"id": uuid4(), "crew": crew.pk, "opponent": opponent.pk, "result": "won", **fields}
    return client.post(reverse("report", args=[club.campaign.pk]), form)


def test_the_second_to_claim_a_free_territory_is_told_at_once_and_picks_another(club, ruins, visit):
    vipers, harpies, rats, wyrms = club.gangs
    shack, client = club.unclaimed("Mess Shack"), visit(rats.owner)
    club.report(vipers, harpies, winner=vipers, stake=ruins)

    form = send_report(club, client, rats, wyrms, stake=ruins.pk).context["form"]

    assert form.errors == {
        "stake": ["The Old Ruins is spoken for: it was won in battle 1. Pick another."]
    }
    assert str(ruins.pk) not in str(form["stake"])
    assert send_report(club, client, rats, wyrms, stake=shack.pk).status_code == 302


def test_a_challenges_stake_is_for_its_own_two_gangs(club, ruins):
    vipers, harpies, rats, wyrms = club.gangs
    challenges.accept(club.arbitrator, challenge(club, vipers, harpies, ruins))
    body = {"crews": [rats.pk, wyrms.pk], "winners": [rats.pk], "stake": ruins.pk}

    refused = Caller(rats.owner).post(f"campaigns/{club.campaign.pk}/battles/", body, expect=400)
    club.fight(harpies, vipers, ruins)

    assert "Vipers challenge Harpies" in refused["stake"][0]
    assert holder(ruins) == harpies


def test_what_a_report_has_won_cannot_be_challenged_for_assigned_or_removed(club, ruins):
    vipers, harpies, rats, wyrms = club.gangs
    club.report(vipers, harpies, winner=vipers, stake=ruins)

    with pytest.raises(Refusal, match="spoken for"):
        challenge(club, rats, wyrms, ruins)
    with pytest.raises(Conflict, match="spoken for"):
        holdings.assign(club.arbitrator, ruins, rats, "A gift")
    with pytest.raises(Conflict):
        holdings.remove_from_pool(club.arbitrator, ruins)


def test_a_void_or_a_draw_frees_the_stake(club, ruins):
    vipers, harpies, rats, wyrms = club.gangs
    void(club.arbitrator, club.report(vipers, harpies, winner=vipers, stake=ruins), Ruling("No"))
    club.report(vipers, harpies, stake=ruins)

    club.fight(rats, wyrms, ruins)

    assert holder(ruins) == rats


def test_a_draw_that_is_edited_into_a_win_must_still_find_its_stake_free(club, ruins):
    vipers, harpies, rats, wyrms = club.gangs
    draw = club.report(vipers, harpies, stake=ruins)
    club.report(rats, wyrms, winner=rats, stake=ruins)

    with pytest.raises(Refusal, match="won in battle 2"):
        edit_result(club.actor_for(vipers), draw, 0, Outcome([vipers], ruins), "We won")


def test_a_report_whose_stake_a_correction_took_away_stops_until_it_picks_again(club, ruins):
    vipers, harpies, rats, _ = club.gangs
    first = club.fight(vipers, harpies, ruins)
    second = club.report(rats, vipers, winner=rats, stake=ruins)

    void(club.arbitrator, first, Ruling("Never played", {}))

    second.refresh_from_db()
    assert "pick its stake again" in rats.owner.notices.first().text
    assert "has changed hands" in review(second).unusual[0]
    with pytest.raises(Conflict, match="has gone to the pool"):
        club.confirm(second, vipers)
    edit_result(club.actor_for(rats), second, second.revision, Outcome([rats], ruins), "Still ours")
    club.confirm(second, vipers)
    assert holder(ruins) == rats


def test_a_three_way_loser_is_asked_who_won(club, visit):
    vipers, harpies, rats, _ = club.gangs
    about = {"others": [rats.pk], "result": "lost", "stake": "nothing"}

    response = send_report(club, visit(vipers.owner), vipers, harpies, **about)

    assert response.context["form"].errors == {"winner": ["Tick whoever won."]}


def test_two_winners_are_asked_who_has_the_stake(club, ruins, visit):
    vipers, harpies, rats, _ = club.gangs
    client = visit(vipers.owner)
    about = {"others": [rats.pk], "winner": [rats.pk], "stake": ruins.pk}

    asked = send_report(club, client, vipers, harpies, **about)
    send_report(club, client, vipers, harpies, stake_winner=rats.pk, **about)
    battle = club.campaign.battles.get()
    for gang in (vipers, harpies, rats):
        club.write_up(battle, gang)

    assert list(asked.context["form"].errors) == ["stake_winner"]
    assert holder(ruins) == rats
    assert review(battle).headline.endswith("beat Harpies, and Rats took the Old Ruins.")


def test_a_loser_cannot_be_given_a_shared_stake(club, ruins):
    vipers, harpies, rats, _ = club.gangs
    outcome = Outcome([vipers, rats], ruins, stake_winner=harpies)

    with pytest.raises(Refusal, match="which of the winners"):
        report(club.arbitrator, [vipers, harpies, rats], outcome)


def test_a_decline_that_was_shown_as_free_never_costs_the_stake(club, ruins, visit):
    vipers, harpies, *_ = club.gangs
    called = challenge(club, vipers, harpies, ruins)
    assert not selectors.why_declining_is_free(called)

    url = reverse("decline_challenge", args=[called.pk])
    response = visit(harpies.owner).post(url, {"only_if_free": "1"})

    assert (response.status_code, holder(ruins)) == (409, None)


def test_the_challenge_form_preselects_only_the_users_own_gang(club, visit):
    url = reverse("issue_challenge", args=[club.campaign.pk])
    users = [club.arbitrator.user, *(gang.owner for gang in club.gangs)]

    picked = [visit(user).get(url).context["form"]["challenger"].value() for user in users]

    assert picked == [None, *(str(gang.pk) for gang in club.gangs)]
