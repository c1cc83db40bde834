from functools import partial

import pytest

from campaigns.core.access import actors_for
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.models import FeedItem
from campaigns.play.battles import services as battles
from campaigns.site import todo
from rosters.audit import differences
from rosters.models import Crew, Entry
from rules.engine.refusal import Conflict
from tests.boston import Boston
from tests.week_two import WeekTwo, always, settled

pytestmark = pytest.mark.django_db


@pytest.fixture
def week():
    return WeekTwo()


def put_right(week, way_for):
    effects = settled(lambda ruling: week.amend(week.battle, week.harpies, ruling=ruling), way_for)
    assert [differences(crew) for crew in Crew.objects.all()] == [[], [], []]
    return effects


def test_a_preview_lists_each_consequence_and_changes_nothing(week):
    entries, stories = Entry.objects.count(), FeedItem.objects.count()

    preview = partial(week.amend, week.battle, week.harpies, ruling=Ruling("Oops", is_preview=True))
    effects = preview()

    # The Old Ruins pay 20 credits a cycle, and the win's point of Reputation 10.
    assert [each.text for each in effects.consequences] == [
        "Vipers, Cycle 1: Collect Income would differ: -30 credits.",
        "Harpies, Cycle 1: Collect Income would differ: +30 credits.",
        "Vipers, Cycle 2: Collect Income would differ: -30 credits.",
        "Vipers, Cycle 2: Update Roster would differ: +70 credits; no Flamer.",
        "Harpies, Cycle 2: Collect Income would differ: +30 credits.",
        "Rats won the Old Ruins in battle 2, when Harpies would have held it.",
        # They rolled 3 and 1, and a defeat keeps the first die alone.
        "Vipers would be 10 credits short.",
    ]
    assert preview().digest == effects.digest
    assert (Entry.objects.count(), FeedItem.objects.count()) == (entries, stories)
    assert week.standings()["Vipers"].figures["won"] == 1


def test_without_a_choice_any_consequence_refuses_the_amendment(week):
    with pytest.raises(Conflict) as refused:
        week.amend(week.battle, week.harpies)

    assert len(refused.value.conflicts) == 7


def test_undoing_it_all_leaves_things_as_the_right_result_would_have(week):
    harpies_had = week.credits(week.harpies)

    put_right(week, always("undo"))

    sequence = week.battle.sequences.get(crew=week.harpies)
    kept, fresh = sequence.rolls[-1]["faces"]
    assert kept == 2
    assert week.credits(week.harpies) == harpies_had + 10 * fresh + 2 * (20 + 10)
    assert (week.credits(week.vipers), week.stash()) == (70 - 10 - 2 * (20 + 10), [])
    assert week.holder() == week.harpies
    rows = week.standings()
    assert [rows[name].scores(["won", "lost"]) for name in ("Harpies", "Vipers", "Rats")] == [
        (1, 0),
        (0, 2),
        (1, 0),
    ]
    assert not any(row.pending for row in rows.values())
    assert [week.totals(gang)["reputation"] for gang in (week.harpies, week.vipers)] == [2, 1]


@pytest.mark.parametrize(("if_short", "debt"), [("debt", 70), ("keep", 0)])
def test_the_gun_can_stay_on_a_debt_or_for_nothing(week, if_short, debt):
    def way_for(each):
        return if_short if "debt" in each.ways else "keep" if "Flamer" in each.text else "undo"

    put_right(week, way_for)

    assert week.stash() == ["Flamer"]
    assert (week.credits(week.vipers), week.roster(week.vipers).count("debt")) == (0, debt)


def test_keeping_everything_changes_only_the_battle_itself(week):
    put_right(week, always("keep"))

    assert (week.holder(), week.stash()) == (week.rats, ["Flamer"])
    assert week.standings()["Harpies"].figures["won"] == 1


def test_income_that_was_moved_once_can_be_moved_back(week):
    harpies_had = week.credits(week.harpies)
    put_right(week, always("undo"))

    settled(lambda ruling: week.amend(week.battle, week.vipers, ruling=ruling), always("undo"))

    assert week.credits(week.harpies) == harpies_had
    assert (week.credits(week.vipers), week.stash(), week.holder()) == (0, ["Flamer"], week.rats)


def test_voiding_after_an_amendment_does_not_buy_the_gun_again(week):
    put_right(week, always("undo"))

    settled(partial(void, week.arbitrator, week.battle), always("keep"))

    assert (week.stash(), week.holder()) == ([], week.rats)


def test_what_was_not_previewed_is_not_done(week):
    seen = week.amend(week.battle, week.harpies, ruling=Ruling("Oops", is_preview=True))
    week.adjust(week.vipers, "crew_counter", counter="credits", by=100)

    with pytest.raises(Conflict, match="not what you previewed"):
        week.amend(week.battle, week.harpies, ruling=Ruling("Oops", {}, seen.digest))

    assert week.standings()["Vipers"].figures["won"] == 1


def test_the_feed_drops_the_old_result_and_tells_the_new(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)

    club.amend(battle, harpies)

    (story,) = battle.feed.all()
    assert "amended battle 1 (Misreported). Harpies beat Vipers." in story.text


def test_another_stake_sends_the_first_one_back(club):
    vipers, harpies = club.gangs
    ruins, pit = club.unclaimed(), club.unclaimed("Fighting Pit")
    battle = club.fight(vipers, harpies, ruins)

    club.amend(battle, vipers, stake=pit)

    assert {held.name for held in vipers.holdings.all()} == {
        "Settlement",
        "Tunnels",
        "Fighting Pit",
    }
    assert club.campaign.holdings.get(pk=ruins.pk).holder is None


def test_a_reopened_side_is_corrected_by_its_player_while_the_report_still_counts(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)

    club.amend(battle, vipers, reopen=[harpies])

    tasks = todo.everything_for(harpies.owner, actors_for(harpies.owner))
    assert [task.text for task in tasks] == ["Check your amended report against Vipers"]
    assert club.standings()["Vipers"].figures["won"] == 1
    sequence, kid = club.confirm(battle, harpies), club.model(harpies, "Kid").id
    club.answer(sequence, "record", {kid: {"ended": "out"}}, reason="She fell")
    club.play(sequence, [31])
    battle.refresh_from_db()
    assert (battle.status, club.marks(harpies, "Kid")) == ("approved", {"In Recovery"})
    assert todo.everything_for(harpies.owner, actors_for(harpies.owner)) == []


def test_amending_a_disputed_report_rules_on_it(club):
    vipers, harpies = club.gangs
    ruins = club.unclaimed()
    battle = club.report(vipers, harpies, winner=vipers, stake=ruins)
    battles.dispute(club.actor_for(harpies), battle, harpies, "We won")

    club.amend(battle, harpies)

    assert battle.status == "reported"
    assert harpies.holdings.filter(pk=ruins.pk).exists()


def test_a_game_with_no_stakes_is_amended_too():
    boston = Boston("Minutemen", "Militia")
    battle = boston.fight(*boston.gangs)

    boston.amend(battle, boston.gangs[1])

    assert [(name, row.figures["won"]) for name, row in boston.standings().items()] == [
        ("Militia", 1),
        ("Minutemen", 0),
    ]


def test_voiding_an_old_game_brings_back_no_served_absence():
    boston = Boston("Minutemen", "Rivals")
    crew, rivals = boston.gangs
    boston.adjust(crew, "harm", fighter=boston.model(crew, "Jun").id, harm="Absent")
    missed = boston.fight(crew, rivals)
    boston.fight(crew, rivals)

    void(boston.arbitrator, missed, Ruling("Never played", {}))

    assert "Absent" not in boston.marks(crew, "Jun")
