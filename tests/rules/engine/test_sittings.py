from dataclasses import replace

import pytest

from rules.engine.changes import Adjust
from rules.engine.fields import options
from rules.engine.play import Roll
from rules.engine.refusal import Conflict, Refusal
from tests.rules.engine.toy import ADA, BAND, answer, go_back, sit_down

LUCK = Roll("luck", "Luck", "D6")
FOUR = {LUCK.key: [4]}


def night_out(play):
    stake = play.choose("stake", "Stake", options(["5", "8", "50"]))
    play.adjust("gold", -int(stake), "Stake")
    play.adjust("gold", play.roll(LUCK), "Winnings")
    play.choose("way", "Way home", options(["road", "river"]))
    for tip in play.choose_any("tip", "Tip", options(["1"]), optional=True):
        play.adjust("gold", -int(tip), "Tip")


def test_run_stops_at_the_first_open_question_with_the_changes_so_far():
    playthrough, run = answer(sit_down(night_out), "5")

    assert (run.prompt.key, run.crew.count("gold"), playthrough.crew) == (LUCK.key, 5, BAND)


def test_finished_run_has_its_changes_and_its_dice():
    _, run = answer(sit_down(night_out), "5", FOUR, "road")

    assert run.prompt is None
    assert run.changes == [
        Adjust("band", "gold", -5, "Stake"),
        Adjust("band", "gold", 4, "Winnings"),
    ]
    assert [line.faces for line in run.transcript] == [(4,)]


def test_answer_that_breaks_a_floor_is_refused():
    with pytest.raises(Refusal, match="that takes 50 and The Band has 10"):
        answer(sit_down(night_out), "50")


def test_going_back_keeps_the_dice_and_later_answers_and_changes_the_digest():
    playthrough, first = answer(sit_down(night_out), "5", FOUR, "road")

    _, second = go_back(playthrough, "stake", "8")

    assert (second.prompt, second.crew.count("gold")) == (None, 6)
    assert playthrough.run().digest == first.digest != second.digest


def test_optional_question_never_stops_a_run_but_can_be_answered():
    playthrough, run = answer(sit_down(night_out), "5", FOUR, "road")

    assert run.asked["tip"].is_optional
    assert go_back(playthrough, "tip", ["1"])[1].crew.count("gold") == 8


def test_a_roll_locks_itself_and_every_answer_before_it():
    _, before = answer(sit_down(night_out), "5")
    _, after = answer(sit_down(night_out), "5", FOUR, "road")

    assert not before.is_locked("stake")
    locked = [after.is_locked(key) for key in ("stake", LUCK.key, "way", "tip", "unknown")]
    assert locked == [True, True, False, False, False]


def test_answer_that_no_longer_works_reopens_with_the_reason():
    playthrough, _ = answer(sit_down(night_out), "8", FOUR, "road")

    run = replace(playthrough, crew=Adjust("band", "gold", -5).apply(BAND)).run()

    assert (run.prompt.key, run.changes) == ("stake", [])
    assert "Not enough gold" in run.problem.message


def test_question_not_yet_reached_cannot_be_answered():
    with pytest.raises(Conflict, match="no longer open"):
        go_back(sit_down(night_out), "way", "road")


def test_refusal_with_no_question_to_reopen_is_raised():
    with pytest.raises(Refusal, match="cannot go below 1 Fame"):
        sit_down(lambda play: play.adjust("fame", -2, "Shame")).run()


def test_only_option_is_taken_without_asking():
    run = sit_down(lambda play: play.note(play.choose("way", "Way", options(["road"])))).run()

    assert (run.prompt, run.transcript[0].text) == (None, "road")


def test_batch_asks_again_for_the_rolls_left_out():
    second = replace(LUCK, attempt=2)
    playthrough = sit_down(lambda play: play.roll_all("Luck", [LUCK, second]))

    _, run = answer(playthrough, {second.key: [2]})

    assert [roll.key for roll in run.prompt.rolls] == [LUCK.key]


def test_roll_is_keyed_by_subject_dice_and_attempt():
    rolls = [LUCK, replace(LUCK, about=ADA), replace(LUCK, on="D3"), replace(LUCK, attempt=2)]

    assert len({roll.key for roll in rolls}) == 4


@pytest.mark.parametrize(
    ("ask", "given"),
    [
        (lambda play: play.roll(LUCK), FOUR),
        (lambda play: play.choose("way", "Way", options(["road", "river"])), "road"),
    ],
)
def test_same_key_twice_in_a_run_is_a_bug(ask, given):
    with pytest.raises(RuntimeError, match="used twice"):
        answer(sit_down(lambda play: (ask(play), ask(play))), given)


def test_new_ids_repeat_on_a_replay_and_differ_between_sittings():
    def new_id(namespace):
        return sit_down(lambda play: play.note(play.new_id("loot")), namespace).run().transcript

    assert new_id(1) == new_id(1) != new_id(2)


def test_change_sent_to_another_crew_is_kept_apart_but_counts_in_the_digest():
    gift = Adjust("others", "gold", 5)

    run = sit_down(lambda play: play.send("others", gift)).run()

    assert (run.changes, run.sent) == ([], {"others": [gift]})
    assert run.digest != sit_down(lambda play: None).run().digest
