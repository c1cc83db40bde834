from datetime import UTC, date, datetime

import pytest

from campaigns.club.history.events import Filters, History
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from rules.engine.refusal import Refusal


def events(club, **filters):
    return History(club.campaign, Filters(**filters))[:]


def texts(club, **filters):
    return [event.text for event in events(club, **filters)]


def test_the_ledger_the_logs_and_the_feed_are_one_list_newest_first(club):
    vipers, harpies = club.gangs
    club.fight(vipers, harpies)
    club.spend(vipers, 5)

    news, adjusted, headline, approved, *_ = events(club)

    assert (news.kind, headline.text) == ("news", "Vipers beat Harpies.")
    assert (approved.text, approved.by) == ("Battle 1: Approved the report.", club.arbitrator.name)
    assert (adjusted.kind, adjusted.crew) == ("adjustment", vipers)
    assert adjusted.entry == vipers.entries.last()
    assert [told.text for _, told in adjusted.lines] == ["-5 credits"]


def test_filters_combine(club):
    vipers, harpies = club.gangs
    strays = club.found("Strays", guest="Sam")
    club.fight(vipers, harpies)

    assert {event.kind for event in events(club, crew=strays)} == {"founding", "news"}
    assert texts(club, crew=harpies, kind="news")[0] == "Vipers beat Harpies."
    assert texts(club, person=harpies.owner.username, kind="report") == [
        "Battle 1: Finished the sequence for Harpies.",
        "Battle 1: Confirmed the result for Harpies.",
    ]
    (own,) = events(club, person=harpies.owner.username, kind="battle")
    assert ("Kid", "+1 XP") in [(name, told.text) for name, told in own.lines]


def test_a_cycle_holds_its_battles_and_what_happened_while_it_ran(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)
    club.skip_cycle()
    club.spend(vipers, 5)
    void(club.arbitrator, battle, Ruling("Wrong gangs", {}))

    assert {e.kind for e in events(club, cycle=2)} == {"adjustment", "news"}
    assert texts(club, cycle=1, kind="adjustment") == []
    assert texts(club, cycle=1, kind="correction") == ["Battle 1 voided: Wrong gangs"] * 2
    assert texts(club, cycle=1, kind="cycle") == texts(club, kind="cycle") != []
    with pytest.raises(Refusal, match="no cycle 3"):
        events(club, cycle=3)


def test_days_are_the_campaigns_own(club):
    club.campaign.time_zone = "Pacific/Auckland"
    club.campaign.feed.update(at=datetime(2020, 3, 1, 20, tzinfo=UTC))
    first, second = date(2020, 3, 1), date(2020, 3, 2)

    assert texts(club, until=first) == []
    assert texts(club, since=second, until=second) == texts(club, kind="news")
    for bad in ({"since": second, "until": first}, {"since": date.min}):
        with pytest.raises(Refusal):
            events(club, **bad)


def test_a_page_takes_six_queries(club, django_assert_num_queries):
    club.fight(*club.gangs)

    with django_assert_num_queries(6):
        assert len(events(club)) > 10
