"""A die, once rolled, stays rolled."""

from dataclasses import replace

import pytest

from campaigns.play.battles.selectors import review
from campaigns.sequences import services
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.sequences.records import dice_log
from rules.engine.fields import options
from rules.engine.play import Roll
from rules.engine.refusal import Refusal
from rules.engine.script import Script


def thrown(run):
    return {line.key: line.faces for line in run.transcript if line.kind == "roll"}


def test_a_roll_records_its_faces_who_rolled_and_whether_the_app_did(write_up):
    write_up.casualties("Kid")
    write_up.roll(3, 1)
    key = write_up.run.prompt.key
    write_up.answer(key, roll=[key])

    typed, by_app = dice_log(write_up.sequence).standing

    assert (typed.faces, typed.dice, typed.by_app) == ((3, 1), "D66", False)
    assert typed.result.startswith("Grievous Wound")
    assert (by_app.dice, by_app.by_app, by_app.by) == ("2D3", True, write_up.gang.owner.username)
    assert thrown(write_up.run) == {typed.key: (3, 1), key: by_app.faces}


def test_one_batch_may_be_part_typed_and_part_rolled(write_up):
    first, second = (roll.key for roll in write_up.casualties("Sister", "Kid").prompt.rolls)

    write_up.answer(first, {first: [2, 1]}, roll=[second])

    assert [roll["by_app"] for roll in write_up.sequence.rolls] == [False, True]


@pytest.mark.parametrize("faces", [[7, 1], [0, 1], [3], [1, 2, 3], "31", [True, 1], None])
def test_an_impossible_roll_changes_nothing(write_up, faces):
    key = write_up.casualties("Kid").prompt.key

    with pytest.raises(Refusal):
        write_up.answer(key, {key: faces})

    write_up.sequence.refresh_from_db()
    assert (write_up.sequence.rolls, write_up.sequence.version) == ([], 1)


def test_the_app_rolls_only_what_is_asked(write_up):
    with pytest.raises(Refusal, match="not asked for"):
        write_up.answer("record", roll=["reward:crew:2D3:1"])


@pytest.mark.parametrize("how", ["typed", "by the app", "unticked"])
def test_a_death_cannot_be_fished_away_without_a_reason(write_up, how):
    write_up.casualties("Kid")
    key = write_up.roll(6, 6)
    attempt = {
        "typed": lambda: write_up.answer(key, {key: [2, 1]}),
        "by the app": lambda: write_up.answer(key, roll=[key]),
        "unticked": write_up.casualties,
    }[how]

    with pytest.raises(Refusal) as refusal:
        attempt()

    assert refusal.value.field == "reason"
    assert thrown(write_up.run) == {key: (6, 6)}


def test_going_back_is_free_until_a_die_is_rolled_or_if_nothing_changes(write_up):
    write_up.casualties("Sister")
    write_up.casualties("Kid")
    key = write_up.roll(6, 6)
    write_up.casualties("Kid")
    write_up.answer(key, {key: [6, 6]})

    assert review(write_up.battle).unusual == []


def test_an_abandoned_roll_tops_the_review_with_its_reason(write_up):
    write_up.casualties("Kid")
    write_up.roll(6, 6)

    write_up.casualties(reason="She was only pinned")

    changed, abandoned = review(write_up.battle).unusual
    assert changed.endswith("She was only pinned")
    assert "Abandoned roll, Kid: Lasting Injury: 6, 6 (Memorable Death" in abandoned


def test_a_roll_made_again_leaves_the_first_on_record(write_up):
    write_up.casualties("Kid")
    key = write_up.roll(6, 6)

    write_up.answer(key, {key: [2, 1]}, reason="Cocked die")

    log = dice_log(write_up.sequence)
    assert [roll.faces for roll in log.standing] == [(2, 1)]
    assert [roll.faces for roll in log.abandoned] == [(6, 6)]


def test_ticking_the_casualty_again_brings_back_the_same_roll(write_up):
    write_up.casualties("Kid")
    key = write_up.roll(6, 6)
    write_up.casualties(reason="A slip")

    assert thrown(write_up.casualties("Kid")) == {key: (6, 6)}


def test_dice_survive_a_returned_report(club, write_up):
    key = write_up.casualties("Kid").prompt.key
    write_up.answer(key, roll=[key])
    club.play(write_up.sequence)
    before = thrown(write_up.run)

    write_up.is_returned()

    assert (write_up.run.prompt, thrown(write_up.run)) == (None, before)
    with pytest.raises(Refusal, match="say why"):
        write_up.answer(key, roll=[key])


def test_a_roll_that_reopens_an_earlier_question_is_kept(club, write_up):
    def wager(play):
        stake = int(play.choose("stake", "How much?", options(["10", "500"])))
        play.adjust("credits", -stake * play.roll(Roll("wager", "The wager", "D6")), "Lost")

    sequence, key = write_up.sequence, "wager:crew:D6:1"
    playthrough = replace(playthrough_for(sequence), script=Script("Wager", (), wager))
    run = playthrough.run()

    for reply in (services.Reply("stake", 0, "500"), services.Reply(key, 1, {key: [6]})):
        playthrough, run = services.take_reply(club.arbitrator, sequence, playthrough, run, reply)

    assert run.prompt.key == "stake"
    assert playthrough_for(sequence).answers[key] == [6]
