from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from campaigns.club.mercenaries.services import Mercenary, hire
from campaigns.club.nights import services, tables
from campaigns.club.nights.selectors import evening_of
from campaigns.club.week.selectors import hold_ups, out_of_reach
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from rules.engine.refusal import Conflict, Refusal
from tests.boston import Boston
from tests.club import Club

NAMES = ("Adders", "Bats", "Crows", "Dogs", "Eels")


@pytest.fixture
def five(db):
    return Club(*NAMES, time_zone="Europe/London")


def a_night(club, coming=(), starts_at=None, **more):
    dates = services.Dates(uuid4(), starts_at or timezone.now() + timedelta(hours=1), **more)
    night = services.arrange(club.arbitrator, dates)
    for gang in coming:
        services.answer(club.actor_for(gang), night, gang, True)
    return night


def seated(night):
    """Each table as its gangs' initials, such as "AB"."""
    return sorted("".join(sorted(c.name[0] for c in t.crews)) for t in evening_of(night).tables)


def test_weekly_nights_keep_their_hour_when_the_clocks_change_and_are_in_the_feed(five, client):
    dates = services.Dates(uuid4(), datetime(2030, 3, 28, 19, tzinfo=UTC), "The Hall", weeks=2)
    services.arrange(five.arbitrator, dates)
    services.arrange(five.arbitrator, dates)

    feed = client.get(reverse("calendar", args=[five.campaign.members.first().calendar_code]))

    events = [e for e in Calendar.from_ical(feed.content).walk("VEVENT") if "LOCATION" in e]
    assert [event["DTSTART"].dt for event in events] == [
        datetime(2030, 3, 28, 19, tzinfo=UTC),
        datetime(2030, 4, 4, 18, tzinfo=UTC),
    ]


def test_a_player_answers_in_one_tap_from_home_or_a_notice_and_is_not_asked_again(club, visit):
    vipers, harpies = club.gangs
    night, browser = a_night(club), visit(vipers.owner)
    attend = reverse("attend", args=[night.pk])
    asking = [reverse("home"), reverse("notices"), club.campaign.get_absolute_url()]
    assert all(attend in browser.get(page).text for page in asking)

    answered = browser.post(attend, {"coming": "yes", "next": "/"})

    assert answered.url == "/"
    assert (evening_of(night).coming, evening_of(night).unsaid) == ([vipers], [harpies])
    assert not any(attend in browser.get(page).text for page in asking)
    with pytest.raises(PermissionDenied):
        services.answer(club.actor_for(vipers), night, harpies, False)


def test_pairing_avoids_a_rematch_and_then_goes_by_rating(five):
    adders, bats, crows, dogs, _ = five.gangs
    five.fight(adders, bats)
    for gang in (bats, dogs):
        hire(five.arbitrator, gang, Mercenary(uuid4(), "Grub", value=200))
    night = a_night(five, [adders, bats, crows, dogs])

    tables.pair(five.arbitrator, night)

    assert seated(night) == ["AC", "BD"]
    assert "you play Crows" in adders.owner.notices.latest("pk").text


def test_an_accepted_challenge_is_honoured(five):
    adders, bats, *_ = five.gangs
    five.fight(adders, bats)
    five.campaign.challenges.create(challenger=adders, challenged=bats, status="accepted")
    night = a_night(five, five.gangs[:4])

    tables.pair(five.arbitrator, night)

    assert seated(night) == ["AB", "CD"]


def test_nobody_sits_out_twice_before_all_have_and_pairing_again_costs_no_turn(five):
    byes = []
    for _ in NAMES:
        night = a_night(five, five.gangs)
        tables.pair(five.arbitrator, night)
        tables.pair(five.arbitrator, night)
        byes += evening_of(night).sitting_out

    assert sorted(gang.name for gang in byes) == list(NAMES)


def test_a_latecomer_plays_whoever_sat_out_or_makes_a_third(five):
    *early, dogs, eels = five.gangs
    night = a_night(five, early)
    tables.pair(five.arbitrator, night)
    first = seated(night)

    for late in (dogs, eels):
        services.answer(five.arbitrator, night, late, True)
        assert evening_of(night).waiting == [late]
        tables.fit_in(five.arbitrator, night, three_way=True)
        assert late == eels or set(first) < set(seated(night))

    assert sorted(map(len, seated(night))) == [2, 3]


def test_one_who_drops_out_leaves_their_opponent_waiting_and_told(five):
    adders, bats, crows, dogs, _ = five.gangs
    night = a_night(five)
    tables.set_by_hand(five.arbitrator, night, {1: [adders, bats], 2: [crows, dogs]})

    services.answer(five.actor_for(adders), night, adders, False)

    assert (seated(night), evening_of(night).waiting) == (["CD"], [bats])
    assert "Adders cannot come" in bats.owner.notices.latest("pk").text


def test_tables_are_set_by_hand_but_not_from_a_stale_page_nor_twice_over(five):
    adders, bats, crows, dogs, eels = five.gangs
    night = a_night(five, five.gangs)

    tables.set_by_hand(five.arbitrator, night, {1: [adders, eels], 2: [bats, crows]}, version=0)

    with pytest.raises(Conflict, match="have changed"):
        tables.pair(five.arbitrator, night, version=0)
    with pytest.raises(Refusal, match="Adders are at two tables"):
        tables.set_by_hand(five.arbitrator, night, {1: [adders, eels], 2: [adders, crows]})
    with pytest.raises(Refusal, match="Table 1 has 1"):
        tables.set_by_hand(five.arbitrator, night, {1: [adders]})
    assert (seated(night), evening_of(night).sitting_out) == (["AE", "BC"], [dogs])
    assert f"Table 1: Adders ({adders.player}) v Eels ({eels.player})" in evening_of(night).text


def test_a_report_fills_its_table_and_a_second_sitting_has_new_opponents(five):
    adders, bats, crows, dogs, _ = five.gangs
    night = a_night(five, five.gangs[:4], timezone.now())
    tables.set_by_hand(five.arbitrator, night, {1: [adders, bats], 2: [crows, dogs]})

    battle = five.fight(adders, bats)

    assert [table.battle for table in evening_of(night).tables] == [battle, None]
    with pytest.raises(Conflict, match="stays on record"):
        services.call_off(five.arbitrator, night)
    tables.pair(five.arbitrator, night)
    assert "AB" not in seated(night)
    assert [table.battle for table in evening_of(night).earlier] == [battle]


def test_a_table_whose_report_is_void_can_be_reported_again(club):
    night = a_night(club, club.gangs, timezone.now())
    tables.pair(club.arbitrator, night)
    void(club.arbitrator, club.fight(*club.gangs), Ruling("Wrong"))

    again = club.fight(*club.gangs)

    assert evening_of(night).tables[0].battle == again


def test_a_game_for_two_has_no_three_way(db):
    boston = Boston("Ants", "Bees", "Cats")

    with pytest.raises(Refusal, match="no three-way"):
        tables.pair(boston.arbitrator, a_night(boston, boston.gangs), three_way=True)


def test_those_who_have_not_said_are_asked_once_more_two_days_before(club):
    vipers, harpies = club.gangs
    night = a_night(club, [vipers], timezone.now() + timedelta(days=1))
    club.campaign.nights.update(asked_at=night.starts_at - timedelta(days=7))

    services.ask_again()
    services.ask_again()

    assert [g.owner.notices.filter(text__contains="coming").count() for g in club.gangs] == [1, 2]
    assert harpies in evening_of(night).unsaid


def test_the_week_says_who_is_to_play_report_and_finish_and_who_is_out_of_reach(five):
    adders, bats, crows, dogs, _ = five.gangs
    strays = five.found("Strays", guest="Sam")
    night = a_night(five, five.gangs[:4], timezone.now())
    tables.set_by_hand(five.arbitrator, night, {1: [adders, bats], 2: [crows, dogs]})
    five.write_up(five.report(adders, bats, winner=adders), adders)

    late = hold_ups(five.campaign)

    assert [(each.crew.name, each.task) for each in late] == [
        ("Eels", "play a battle in cycle 1"),
        ("Strays", "play a battle in cycle 1"),
        ("Crows", "report their game with Dogs"),
        ("Dogs", "report their game with Crows"),
        ("Bats", "report battle 1"),
    ]
    assert out_of_reach(late)[0] == [strays]
