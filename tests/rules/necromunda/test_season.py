from random import Random

import pytest

from rules.engine.crew import Holding
from rules.engine.facts import StakeFacts
from rules.necromunda import GAME
from tests.rules.necromunda.gangs import a_gang
from tests.rules.necromunda.table import BOOK, a_battle, post_battle, rulebook

HOMEBOUND = a_gang(territories=["Settlement"])
LANDED = a_gang(name="Rivals", territories=["Settlement", "Tunnels"])
UNCLAIMED = StakeFacts(Holding(id="ruins", name="Old Ruins"), None)
SETTLEMENT, HELD = (StakeFacts(held, "Rivals") for held in LANDED.held)


def test_season_is_three_cycles_a_rest_and_three_more():
    phases = [(phase.name, phase.battles) for phase in GAME.season.phases(BOOK)]

    assert phases == [*[("Occupation", True)] * 3, ("Downtime", False), *[("Takeover", True)] * 3]


@pytest.mark.parametrize("rounds", [1, 2, 5, 12])
def test_season_stretches_to_any_number_of_fighting_cycles(rounds):
    book = rulebook(GAME.season.stretched(rounds))

    assert sum(phase.battles for phase in GAME.season.phases(book)) == rounds


def test_each_gang_adds_three_territories_to_the_pool():
    pool = GAME.stakes.pool_per_crew(BOOK, Random(1))

    assert len(pool) == 3
    assert set(pool) <= GAME.stakes.kinds(BOOK).keys() - {"Settlement"}


@pytest.mark.parametrize(
    ("stake", "phase", "sides", "any_unclaimed", "allowed"),
    [
        (UNCLAIMED, "occupation", [LANDED, LANDED], True, True),
        (HELD, "occupation", [LANDED, LANDED], True, False),
        (HELD, "occupation", [LANDED, LANDED], False, True),
        (HELD, "takeover", [HOMEBOUND, LANDED], True, True),
        (UNCLAIMED, "takeover", [LANDED, LANDED], True, False),
        (UNCLAIMED, "takeover", [LANDED, HOMEBOUND], True, True),
        (SETTLEMENT, "takeover", [HOMEBOUND, LANDED], False, False),
    ],
)
def test_phase_decides_what_may_be_staked(stake, phase, sides, any_unclaimed, allowed):
    assert (not GAME.stakes.barred(stake, phase, sides, any_unclaimed)) is allowed


@pytest.mark.parametrize(
    ("result", "holder", "taker", "words"),
    [
        ("won", None, "Venom", "Venom take the Tunnels."),
        ("won", "Rivals", "Venom", "Venom take the Tunnels."),
        ("lost", "Venom", "Rivals", "Rivals take the Tunnels."),
        ("won", "Venom", None, "Venom keep the Tunnels."),
        ("drew", "Rivals", None, "Rivals keep the Tunnels."),
        ("drew", None, None, "The Tunnels stays unclaimed."),
    ],
)
def test_stake_goes_to_the_winner_and_stays_put_in_a_draw(result, holder, taker, words):
    battle = {"result": result, "stake": "Tunnels", "holder": holder}

    takes = a_battle(a_gang(), **battle).stake_taker

    assert (takes and takes.name) == taker
    assert words in post_battle(a_gang(), **battle).said("highlight")


def test_battle_may_have_no_stake():
    assert "No Territory was staked." in post_battle(HOMEBOUND, phase="takeover").said("skip")


def test_triumphs_go_to_their_measure_and_then_to_wealth():
    assert {award.name: award.measures for award in GAME.scoring.awards} == {
        "Dominator": ("territories", "wealth"),
        "Slaughterer": ("out_of_action", "wealth"),
        "Creditor": ("wealth",),
        "Warmonger": ("played", "wealth"),
        "Powerbroker": ("reputation", "wealth"),
    }
