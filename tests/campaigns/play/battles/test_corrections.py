import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.site.finishing.services import finish
from rosters import ledger
from rules.engine.refusal import Conflict

KID_OUT = {"Kid": {"ended": "out"}}


def roll_again(club, battle, gang, purpose, faces):
    sequence = club.confirm(battle, gang)
    key = next(roll["key"] for roll in sequence.rolls if roll["key"].startswith(purpose))
    club.answer(sequence, key, {key: faces}, reason="Misread")
    return sequence


@pytest.fixture
def killing(club):
    """The Vipers' Queen kills the Harpies' Kid."""
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers, record={"Queen": {"takedowns": 1}})
    club.write_up(battle, harpies, [66], KID_OUT, attacker=club.model(vipers, "Queen").id)
    return battle


def test_a_killers_xp_is_an_entry_of_its_own(club, killing):
    vipers = club.gangs[0]

    (bonus,) = ledger.changes_of(vipers.entries.last())

    assert (bonus.counter, bonus.by) == ("xp", 1)
    assert club.xp(vipers, "Queen") == 61 + 1 + 2 + 1


def test_a_returned_report_that_stands_posts_nothing_more(club, killing):
    entries = [gang.entries.count() for gang in club.gangs]

    battles.send_back(club.arbitrator, killing, "Are you sure?")
    for gang in club.gangs:
        club.write_up(killing, gang)

    assert (killing.status, killing.comment) == ("submitted", "")
    assert [gang.entries.count() for gang in club.gangs] == entries


def test_a_correction_posts_the_net_difference_and_takes_back_the_killers_xp(club, killing):
    vipers, harpies = club.gangs
    battles.send_back(club.arbitrator, killing, "That was a 5 and a 6")
    assert not club.model(harpies, "Kid").active

    club.play(roll_again(club, killing, harpies, "lasting", [5, 6]))

    assert club.model(harpies, "Kid").active
    assert club.marks(harpies, "Kid") == {"Head Injury", "In Recovery"}
    assert sorted(c.op for c in ledger.changes_of(harpies.entries.last())) == [
        "add_mark",
        "add_mark",
        "edit",
    ]
    assert club.xp(vipers, "Queen") == 64


def test_naming_another_killer_moves_the_xp(club, killing):
    vipers, harpies = club.gangs
    battles.send_back(club.arbitrator, killing, "It was the Sister")
    sequence, key = club.confirm(killing, harpies), f"attacker:{club.model(harpies, 'Kid').id}"

    club.answer(sequence, key, club.model(vipers, "Sister").id, reason="So it was")
    club.play(sequence)

    assert (club.xp(vipers, "Queen"), club.xp(vipers, "Sister")) == (64, 13 + 1 + 1)


def test_a_correction_replays_against_the_crew_as_it_was(club, killing):
    vipers = club.gangs[0]
    club.adjust(vipers, "harm", fighter=club.model(vipers, "Queen").id, harm="In Recovery")
    battles.send_back(club.arbitrator, killing, "The reward was 6")

    club.play(roll_again(club, killing, vipers, "reward", [3, 3]))

    assert (club.credits(vipers), club.xp(vipers, "Queen")) == (760, 65)
    assert "In Recovery" in club.marks(vipers, "Queen")


def test_only_the_arbitrator_can_force_a_correction_of_credits_that_are_spent(club):
    vipers = club.gangs[0]
    battle = club.report(*club.gangs, winner=vipers)
    club.write_up(battle, vipers, [6])
    club.spend(vipers, 750)
    battles.send_back(club.arbitrator, battle, "The reward was 2")
    sequence = roll_again(club, battle, vipers, "reward", [1, 1])
    digest = club.run(sequence).digest

    with pytest.raises(Conflict) as conflict:
        finish(club.actor_for(vipers), sequence, digest, "keep_later")
    finish(club.arbitrator, sequence, digest, "keep_later")

    assert conflict.value.conflicts == ("Vipers would be 30 credits short.",)
    assert (club.credits(vipers), club.roster(vipers).count("debt")) == (0, 30)


def test_a_corrected_ransom_reaches_the_captor_in_an_entry_of_its_own(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.write_up(battle, harpies, [61, 2, 6], KID_OUT)
    battles.send_back(club.arbitrator, battle, "The ransom was 4")
    club.play(roll_again(club, battle, harpies, "ransom", [4]))

    club.skip_cycle()

    (ransom,) = ledger.changes_of(vipers.entries.get(purpose__startswith="from"))
    assert ransom.by == 40
    assert club.credits(harpies) == 710 + 45 - 40
    assert club.model(harpies, "Kid").active


def test_voiding_a_corrected_report_restores_both_crews_exactly(club):
    vipers, harpies = club.gangs
    before = [club.roster(gang) for gang in club.gangs]
    battle = club.report(vipers, harpies, winner=vipers, stake=club.unclaimed())
    club.write_up(battle, vipers, [53], KID_OUT)
    club.write_up(battle, harpies, [66], {"Queen": {"ended": "out"}})
    battles.send_back(club.arbitrator, battle, "Again")
    club.play(roll_again(club, battle, vipers, "lasting", [6, 3]))

    void(club.arbitrator, battle, Ruling("Start over"))

    assert [club.roster(gang) for gang in club.gangs] == before
    assert vipers.entries.filter(purpose="battle").count() == 2
    with pytest.raises(Conflict, match="already void"):
        void(club.arbitrator, battle, Ruling("Start over"))


def test_voiding_cancels_an_open_sequence_and_frees_its_crew(club):
    battle = club.report(*club.gangs)
    sequence = club.confirm(battle, club.gangs[0])

    void(club.arbitrator, battle, Ruling("Never played"))

    with pytest.raises(Conflict, match="cancelled"):
        club.answer(sequence, "record", {})
    assert club.fight(*club.gangs).status == "approved"


def test_voiding_spent_credits_carries_a_debt_that_income_repays(club):
    vipers = club.gangs[0]
    battle = club.fight(*club.gangs)
    club.spend(vipers, 715)

    with pytest.raises(Conflict) as conflict:
        void(club.arbitrator, battle, Ruling("Wrong"))
    assert conflict.value.conflicts == ("Vipers would be 15 credits short.",)
    assert club.credits(club.gangs[1]) == 710

    void(club.arbitrator, battle, Ruling("Wrong", {}))
    assert (club.credits(vipers), club.roster(vipers).count("debt")) == (0, 15)

    club.skip_cycle()
    assert (club.credits(vipers), club.roster(vipers).count("debt")) == (45 - 15, 0)


def test_voiding_xp_that_has_earned_a_rank_is_a_conflict(club):
    battle = club.fight(*club.gangs)
    club.skip_cycle()

    with pytest.raises(Conflict) as conflict:
        void(club.arbitrator, battle, Ruling("Wrong"))

    assert "Kid has since reached a rank with that XP." in conflict.value.conflicts


def test_a_ransom_since_paid_conflicts_with_voiding_the_capture(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.write_up(battle, harpies, [61, 2, 6], KID_OUT)
    club.skip_cycle()

    with pytest.raises(Conflict) as refused:
        void(club.arbitrator, battle, Ruling("Never played"))

    refund = "Harpies, Cycle 1: Update Roster would differ: +60 credits; for Vipers, -60 credits."
    assert refund in refused.value.conflicts


def test_gear_given_since_to_a_model_whom_a_correction_kills_goes_to_the_stash(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, harpies, [21], KID_OUT)
    club.adjust(harpies, "give", name="Axe", holder=club.model(harpies, "Kid").id, cost=15)
    battles.send_back(club.arbitrator, battle, "That was a 66")
    sequence = roll_again(club, battle, harpies, "lasting", [6, 6])
    digest = club.fill(sequence).digest

    with pytest.raises(Conflict) as refused:
        finish(club.arbitrator, sequence, digest)
    finish(club.arbitrator, sequence, digest, "keep_later")

    assert refused.value.conflicts == ("Kid has since been given Axe.",)
    assert [item.name for item in club.roster(harpies).stash] == ["Axe"]
