import pytest

from tests.rules.broken_contract.acts import BREAKERS, OFFICERS, ActTable, in_play
from tests.rules.tabletop import refused

STOPPED = [
    "hold_4_restraints",
    "hold_4_grappled",
    "health_4_shocked",
    "health_4_down",
    "health_4_out",
    "health_4_critical",
    "health_4_dead",
    "escape_4_0",
]


def one_breaker_left():
    return in_play().taps("escape_1_0", "health_2_down", "hold_3_grappled")


def test_the_act_ends_with_the_recovery_phase_of_turn_eight():
    table = in_play().pass_turns(7).tap("recover")
    assert (table.scene.progress, table.points) == ("Turn 8 of 8 · Recovery", {})

    table.tap("next_turn")
    assert (table.scene.progress, table.points) == ("Finished", {"Breakers": 0, "Security": 0})
    assert list(table.moves) == ["figures"]


@pytest.mark.parametrize("last", STOPPED)
def test_the_act_ends_early_after_a_recovery_phase_with_every_breaker_stopped_or_gone(last):
    table = one_breaker_left().taps(last, "recover")

    assert table.scene.progress == "Turn 1 of 8 · Recovery"
    assert table.tap("next_turn").scene.progress == "Finished"


def test_one_breaker_keeps_the_act_going_even_if_prone():
    assert one_breaker_left().tap("prone_4").pass_turns().scene.progress == "Turn 2 of 8"


def test_a_breaker_who_comes_round_in_the_recovery_phase_keeps_the_act_going():
    table = one_breaker_left().taps("health_4_shocked", "recover", "health_4_active", "next_turn")

    assert table.scene.progress == "Turn 2 of 8"


def test_the_act_goes_on_with_every_defender_down():
    table = in_play().taps(*(f"health_{n}_dead" for n in OFFICERS))

    assert table.pass_turns().scene.progress == "Turn 2 of 8"


# AP


def test_ap_is_refilled_each_turn_and_none_carries_over():
    table = in_play().tap("spend_1").tap("edit_2", actions=4).pass_turns()

    assert [table[n].ap for n in BREAKERS] == [3, 4, 3, 3]


@pytest.mark.parametrize("key", ["spend_1", "alarm_1", "key_card_0_1", "break_lock_0_1"])
def test_nothing_can_be_done_without_ap(key):
    with refused("Breaker 1 has no AP left"):
        in_play().taps(*["spend_1"] * 3).tap(key)


def test_no_ap_is_spent_in_the_recovery_phase():
    assert {"spend_1", "alarm_5"}.isdisjoint(in_play().tap("recover").moves)


@pytest.mark.parametrize(
    ("status", "word"), [("health_4_down", "Down"), ("hold_4_grappled", "Restrained")]
)
def test_a_stopped_character_cannot_act(status, word):
    with refused(f"Breaker 4 is {word}"):
        in_play().tap(status).tap("alarm_4")


def test_focus_costs_one_ap_and_adds_one_to_the_next_check_only():
    table = in_play().tap("focus_1").tap("break_lock_0_1", 4).tap("search_0_1", 4)

    assert (table.state.containers[0].state, table[1].ap) == ("Open", 0)


# Escapes


def test_an_escaped_breaker_is_off_the_board():
    table = in_play().taps("escape_1_1", "alarm_5")

    assert [key for key, move in table.moves.items() if move.about == "character_1"] == ["edit_1"]
    assert "crush_0_1" not in table.moves


@pytest.mark.parametrize(
    ("status", "word"),
    [
        ("hold_1_restraints", "Restrained"),
        ("hold_1_grappled", "Restrained"),
        *((f"health_1_{w.lower()}", w) for w in ("Shocked", "Down", "Out", "Critical", "Dead")),
    ],
)
def test_a_breaker_who_is_out_of_action_does_not_escape(status, word):
    with refused(f"Breaker 1 is {word}"):
        in_play().tap(status).tap("escape_1_0")


def test_only_breakers_escape():
    assert "escape_5_0" not in in_play().moves


# Who plays


def test_each_side_has_from_one_to_twelve_characters():
    table = ActTable().taps("remove_1", "remove_2", "remove_3")
    for n in range(8):
        table.tap("add_security", name=f"Guard {n}")

    with refused("Each side needs a character"):
        table.tap("remove_4")
    with refused("at most 12 characters"):
        table.tap("add_security", name="One more")


def test_names_differ_within_a_side():
    with refused("This side already has a"):
        ActTable().tap("add_breakers", name="breaker 1")


def test_the_starting_crew_is_settled_once_the_act_begins():
    assert {"remove_1", "add_breakers"}.isdisjoint(in_play().moves)
