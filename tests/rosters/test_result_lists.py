import pytest

from rosters.files import result_lists
from rules.engine.refusal import Refusal

GANGS = ("The Vipers", "Rats", "Salt and Iron", "Dead Beat Dads", "Round 2 Rebels")
NAMES = {name: name for name in GANGS} | {"ana": "The Vipers"}


def read(text):
    return [
        (line.cycle, [side.name for side in line.sides], [side.name for side in line.winners])
        for line in result_lists.read(text, NAMES, "gangs")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Week 2\n\n- vipers beat RATS.",
        "Cycle 2: Ana defeated the Rats",
        "W2 Vipers 3-1 Rats",
        "Week\tWinner\tLoser\n2\tVipers\tRats",
        "Round,Gang,Opponent,Result\r\nRound 2,Vipers,Rats,Win\r\n",
    ],
)
def test_a_win_as_people_write_it(text):
    assert read(text) == [(2, ["The Vipers", "Rats"], ["The Vipers"])]


@pytest.mark.parametrize(
    ("text", "sides", "winners"),
    [
        ("Vipers lost to Rats", ["The Vipers", "Rats"], ["Rats"]),
        ("Week,Winner,Loser\n3 Jan,Rats,Ana", ["Rats", "The Vipers"], ["Rats"]),
        ("Vipers and Rats drew", ["The Vipers", "Rats"], []),
        ("Salt and Iron beat Rats", ["Salt and Iron", "Rats"], ["Salt and Iron"]),
        ("Dead Beat Dads beat Rats", ["Dead Beat Dads", "Rats"], ["Dead Beat Dads"]),
        ("Round 2 Rebels drew with Rats", ["Round 2 Rebels", "Rats"], []),
        ("Rats beat Zombies (non-player)", ["Rats", "Zombies"], ["Rats"]),
        ("Rats & Ana beat Salt and Iron", ["Rats", GANGS[0], GANGS[2]], ["Rats", GANGS[0]]),
    ],
)
def test_other_results_and_awkward_names(text, sides, winners):
    assert read(text) == [(None, sides, winners)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rats beat Vipers\nRats beat Vipres", "Line 2: “Vipres”"),
        ("Winner,Loser\nRats,Vipers\nRats,Bats", "Line 3: “Bats”"),
        ("Rats were robbed", "is not a result"),
        ("Rats v Vipers", "who won"),
        ("Rats beat Vipers\n" * 1001, "at most 1,000"),
    ],
    ids=range(5),
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
