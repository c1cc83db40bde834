import pytest
from django.db import IntegrityError

from campaigns.club.house_rules.services import change_house_rules
from campaigns.models import Sequence
from campaigns.play.crews import services as crews
from campaigns.sequences import services
from campaigns.sequences.selectors import record_of
from rules.engine.refusal import Conflict, Refusal


def test_an_answer_written_at_an_old_version_is_refused(club, write_up):
    write_up.casualties("Kid")

    with pytest.raises(Conflict, match="already answered"):
        services.answer(club.arbitrator, write_up.sequence, services.Reply("record", 0, {}))

    assert write_up.run.prompt.rolls[0].label == "Kid: Lasting Injury"


def test_a_question_not_yet_reached_cannot_be_answered(write_up):
    with pytest.raises(Conflict, match="no longer open"):
        write_up.answer("reward:crew:2D3:1", {"reward:crew:2D3:1": [3, 3]})


def test_going_back_keeps_later_answers_that_still_fit(club, write_up):
    killer = club.model(club.gangs[1], "Queen").id
    write_up.casualties("Kid")
    club.fill(write_up.sequence, [66, 6], attacker=killer)

    write_up.casualties("Sister", "Kid", reason="Forgot one")
    write_up.roll(2, 1)

    run = write_up.run
    assert run.prompt is None
    assert run.crew.count("credits") == 760
    assert [change.subject for change in run.sent[str(club.gangs[1].pk)]] == [killer]


def test_an_overspend_changes_nothing(club):
    founding = crews.Founding("Spendthrifts", "House Escher", None, "Sam")
    sequence = crews.found(club.arbitrator, founding)
    recruits = [
        {"deal": "recruit", "values": {"profile": "Khimerix", "name": f"Beast {n}"}}
        for n in range(5)
    ]

    with pytest.raises(Refusal, match="credits"):
        club.answer(sequence, "founding", {"add": recruits})

    sequence.refresh_from_db()
    assert (sequence.answers, sequence.version) == ({}, 0)


def test_nothing_is_posted_until_the_end_and_then_only_once(club, write_up):
    digest = club.fill(write_up.sequence).digest
    assert club.credits(write_up.gang) == 700

    write_up.finish(digest)
    write_up.finish(digest)

    assert club.credits(write_up.gang) == 720
    with pytest.raises(Conflict, match="finished"):
        write_up.casualties("Kid", reason="Too late")


def test_a_sequence_with_an_open_question_cannot_finish(write_up):
    with pytest.raises(Conflict, match="still open"):
        write_up.finish(write_up.run.digest)


def test_a_stale_digest_posts_nothing(club, write_up):
    write_up.casualties("Kid")
    reviewed = club.fill(write_up.sequence, [66], **{"held-the-table": "yes"}).digest
    kid = club.model(write_up.gang, "Kid").id
    club.adjust(write_up.gang, "give", name="Lasgun", cost=15, slots=1, holder=kid)
    fresh = club.fill(write_up.sequence).digest

    with pytest.raises(Conflict, match="changed since you reviewed"):
        write_up.finish(reviewed)
    assert club.model(write_up.gang, "Kid").active

    write_up.finish(fresh)
    assert [item.name for item in club.roster(write_up.gang).stash] == ["Lasgun"]


def test_a_sequence_keeps_the_house_rules_it_began_with(club, write_up):
    vipers, harpies = club.gangs
    change_house_rules(club.arbitrator, 1, numbers={"reward_per_pip": 100})

    club.play(write_up.sequence)
    club.write_up(write_up.battle, harpies)

    assert (club.credits(vipers), club.credits(harpies)) == (720, 800)


def test_history_never_runs_the_rules_again(club, write_up):
    club.play(write_up.sequence)
    Sequence.objects.update(answers={})
    club.spend(write_up.gang, 700)

    gang, *_ = record_of(Sequence.objects.get(pk=write_up.sequence.pk)).sections

    assert ("Credits", 700, 720) in [(s.label, s.before, s.after) for s in gang.shifts]


def test_a_crew_has_one_open_sequence(club, write_up):
    with pytest.raises(Conflict, match="must first finish another"):
        services.begin(write_up.gang, Sequence.Kind.UPDATE)
    with pytest.raises(IntegrityError):
        write_up.gang.sequences.create(
            campaign=club.campaign, kind="update", house_rules=club.campaign.house_rules
        )


def test_an_answer_takes_few_queries(club, write_up, django_assert_max_num_queries):
    # The lock, the sequence, the crew's three tables, the sides, the write, and a savepoint.
    with django_assert_max_num_queries(9):
        services.answer(club.arbitrator, write_up.sequence, services.Reply("record", 0, {}))
