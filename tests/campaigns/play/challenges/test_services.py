from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from icalendar import Calendar

from campaigns.club.calendar import feed
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.deals import void_forfeit
from campaigns.play.challenges import selectors, services
from campaigns.play.challenges.scenarios import scenario_of
from campaigns.play.cycles import services as cycles
from rules.engine.refusal import Conflict, Refusal
from tests.boston import Boston
from tests.club import Club

pytestmark = pytest.mark.django_db
SOON = datetime(2040, 3, 6, 19, tzinfo=UTC)


@pytest.fixture
def club():
    return Club("Vipers", "Harpies", "Rats", numbers={"occupation_cycles": 1, "downtime_cycles": 0})


def order(club):
    return [place.crew for place in selectors.order_of(club.cycle)]


def challenge(club, challenger, challenged, stake=None, **more):
    actor = club.arbitrator if "waiver" in more else club.actor_for(challenger)
    return services.issue(actor, services.Call(uuid4(), challenger, challenged, stake, **more))


def test_after_the_first_cycle_the_lowest_rating_challenges_first(club):
    for gang, worth in zip(club.gangs, (30, 20, 10), strict=True):
        club.adjust(gang, "give", name="Axe", holder=club.model(gang, "Kid").id, cost=worth)
    club.skip_cycle()

    assert order(club) == club.gangs[::-1]


def test_the_first_cycles_order_is_a_draw_that_ignores_rating_and_stays_put(club):
    drawn = order(club)
    opening = {str(gang.pk): {"rating": -place} for place, gang in enumerate(drawn)}
    club.campaign.cycles.update(opening=opening)

    assert order(club) == drawn


def test_players_challenge_in_turn_once_each_and_again_when_free(club):
    first, second, third = order(club)
    with pytest.raises(Refusal, match=f"turn of {first.name}"):
        challenge(club, second, first)
    challenge(club, first, second)
    services.pass_turn(club.actor_for(second), second)
    services.pass_turn(club.actor_for(third), third)

    with pytest.raises(Refusal, match="no battle outstanding"):
        challenge(club, first, third)
    club.fight(first, second)

    assert challenge(club, first, third).status == "issued"


def test_the_arbitrator_can_allow_one_out_of_turn_and_the_feed_says_why(club):
    first, second, _ = order(club)
    with pytest.raises(Refusal, match="turn of"):
        services.issue(
            club.actor_for(second), services.Call(uuid4(), second, first, waiver="Please")
        )

    challenge(club, second, first, waiver="They are away")

    assert "to challenge”: They are away" in club.campaign.feed.first().text


def test_a_named_territory_is_reserved(club):
    first, second, third = order(club)
    ruins = club.unclaimed()
    challenge(club, first, second, ruins)

    with pytest.raises(Refusal, match="spoken for"):
        challenge(club, second, third, ruins)


def test_declining_gives_up_the_stake_with_no_battle_and_costs_reputation_in_takeover(club):
    club.skip_cycle()
    first, second, _ = order(club)
    club.adjust(second, "crew_counter", counter="reputation", by=2)
    before, tunnels = club.roster(second), second.holdings.get(name="Tunnels")
    made = challenge(club, first, second, tunnels)
    with pytest.raises(PermissionDenied):
        services.decline(club.actor_for(first), made)

    services.decline(club.actor_for(second), made)

    rows = club.standings()
    assert rows[first.name].scores(["played", "territories"]) == (0, 3)
    assert rows[second.name].scores(["played", "territories", "reputation"]) == (0, 1, 2)
    void_forfeit(club.arbitrator, made, Ruling("Tapped by mistake"))
    assert club.roster(second) == before


def test_declining_is_free_after_challenging_or_at_the_second_challenge(club):
    first, second, third = order(club)
    opening = challenge(club, first, third, club.unclaimed())
    again = challenge(club, second, third, club.unclaimed())
    back = challenge(club, third, first, club.unclaimed())

    for each in (again, back):
        services.decline(club.arbitrator, each)

    assert [again.status, back.status] == ["declined", "declined"]
    assert [gang.holdings.count() for gang in club.gangs] == [2, 2, 2]
    assert opening.status == "issued"


@pytest.mark.parametrize(("gap", "tactics"), [(199, "1 Gang Tactic."), (400, "3 Gang Tactics, 2")])
def test_the_underdog_has_a_tactic_for_each_full_200_of_rating(club, gap, tactics):
    first, second, _ = order(club)
    club.adjust(second, "give", name="Relic", holder=club.model(second, "Kid").id, cost=gap)

    _, underdog, favourite = selectors.terms_of(challenge(club, first, second))

    assert f"bring {tactics}" in underdog
    assert favourite.endswith("bring 1 Gang Tactic.")


def test_the_scenario_is_rolled_once_after_accepting(club):
    first, second, _ = order(club)
    made = challenge(club, first, second)
    with pytest.raises(Conflict, match="awaiting an answer"):
        services.roll(club.arbitrator, made, {}, by_app=True)
    services.accept(club.actor_for(second), made)

    services.roll(club.arbitrator, made, {"objective": [2], "crew": [3]}, by_app=True)

    lines = scenario_of(made)
    assert [(line.result, line.crew) for line in lines if not line.by_app] == [
        ("Turf War", first),
        ("Patrol", second),
    ]
    assert [len(line.faces) for line in lines] == [1] * 5
    with pytest.raises(Refusal, match="stays rolled"):
        services.roll(club.arbitrator, made, {"objective": [6]}, by_app=False)
    with pytest.raises(Refusal, match="only the arbitrator"):
        services.withdraw(club.actor_for(first), made)


def test_a_report_answers_its_challenge_and_the_rest_lapse_with_the_cycle(club):
    first, second, third = order(club)
    challenge(club, first, second)
    challenge(club, second, third)

    battle = club.fight(second, first)
    club.skip_cycle()

    assert [(c.status, c.battle) for c in club.campaign.challenges.all()] == [
        ("lapsed", None),
        ("played", battle),
    ]


def test_where_there_are_no_turns_anyone_challenges_and_declines_freely():
    boston = Boston("Minutemen", "Militia")

    made = [challenge(boston, *boston.gangs) for _ in range(2)]
    services.decline(boston.arbitrator, made[0])

    assert [each.status for each in made] == ["declined", "issued"]


def test_the_calendar_has_games_and_deadlines_and_keeps_names_as_text(club, client):
    first, second, _ = order(club)
    club.campaign.crews.filter(pk=first.pk).update(name="A;B,C\\nEND:VEVENT")
    challenge(club, first, second, starts_at=SOON)
    cycles.set_deadline(club.arbitrator, club.cycle, SOON.replace(day=9))
    url = reverse("calendar", args=[club.campaign.members.get(user=first.owner).calendar_code])

    game, deadline = Calendar.from_ical(client.get(url).content).walk("VEVENT")

    assert (game.start, game["status"]) == (SOON, "TENTATIVE")
    assert game["summary"].startswith("A;B,C")
    assert (deadline.start.day, deadline["summary"]) == (9, "Dome Wars: cycle 1 ends")
    feed.renew_address(club.actor_for(first))
    assert client.get(url).status_code == 404
