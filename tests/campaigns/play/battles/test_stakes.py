import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles.reporting import Outcome, edit_result, report
from rules.engine.refusal import Conflict, Refusal


def holder(holding):
    holding.refresh_from_db()
    return holding.holder


def empty_the_pool(club):
    """Held Territories are staked in Occupation only once none is unclaimed."""
    club.campaign.holdings.filter(holder=None).delete()


def test_the_stake_moves_in_its_own_entry_once_every_side_confirms(club):
    vipers, harpies = club.gangs
    ruins = club.unclaimed()
    battle = club.report(vipers, harpies, winner=vipers, stake=ruins)
    club.write_up(battle, vipers)
    assert holder(ruins) is None

    club.confirm(battle, harpies)

    assert holder(ruins) == vipers
    assert [e.purpose for e in vipers.entries.filter(source=battle.pk)] == ["battle", "stake"]


def test_the_arbitrators_word_moves_the_stake_at_once(club):
    ruins = club.unclaimed()

    report(club.arbitrator, club.gangs, Outcome([club.gangs[1]], ruins))

    assert holder(ruins) == club.gangs[1]


@pytest.mark.parametrize("held", [False, True])
def test_a_draw_leaves_the_stake_where_it_was(club, held):
    empty_the_pool(club)
    stake = club.gangs[1].holdings.get(name="Tunnels") if held else club.unclaimed()
    battle = club.report(*club.gangs, stake=stake)

    for gang in club.gangs:
        club.write_up(battle, gang)

    assert holder(stake) == (club.gangs[1] if held else None)


def test_a_settlement_or_a_bystanders_territory_cannot_be_staked(club):
    furies = club.found("Furies")
    empty_the_pool(club)

    for stake in (club.gangs[1].holdings.get(fixed=True), furies.holdings.get(fixed=False)):
        with pytest.raises(Refusal) as refusal:
            club.report(*club.gangs, stake=stake)
        assert refusal.value.field == "stake"


def test_editing_the_result_gives_the_stake_back_until_it_is_confirmed_again(club):
    vipers, harpies = club.gangs
    ruins = club.unclaimed()
    battle = club.fight(vipers, harpies, ruins, approved=False)

    edit_result(club.actor_for(harpies), battle, 0, Outcome([harpies], ruins), "We won")
    assert holder(ruins) is None

    club.confirm(battle, vipers)
    assert holder(ruins) == harpies


def test_voiding_gives_the_stake_back_to_its_holder(club):
    vipers, harpies = club.gangs
    empty_the_pool(club)
    tunnels = harpies.holdings.get(name="Tunnels")
    battle = club.fight(vipers, harpies, tunnels)
    assert holder(tunnels) == vipers

    void(club.arbitrator, battle, Ruling("Wrong campaign"))

    assert holder(tunnels) == harpies
    assert [club.totals(gang)["territories"] for gang in club.gangs] == [2, 2]


class TestAStakeThatHasMovedOn:
    @pytest.fixture(autouse=True)
    def _won_and_then_lost(self, club):
        vipers, harpies = club.gangs
        self.furies = club.found("Furies")
        empty_the_pool(club)
        self.ruins = club.unclaimed()
        self.first = club.fight(vipers, harpies, self.ruins, approved=False)
        self.second = club.fight(self.furies, vipers, self.ruins, approved=False)

    def test_is_a_conflict_for_an_edit(self, club):
        with pytest.raises(Conflict, match="arbitrator can amend") as conflict:
            edit_result(club.arbitrator, self.first, 0, Outcome([], self.ruins), "Wrong")

        assert conflict.value.conflicts == (
            "The Old Ruins has changed hands since, and is with Furies.",
        )

    def test_stays_with_the_later_winner_who_would_have_had_it_from_the_pool(self, club):
        void(club.arbitrator, self.first, Ruling("Wrong", {}))

        assert holder(self.ruins) == self.furies

    def test_goes_all_the_way_back_if_the_later_result_is_undone_too(self, club):
        void(club.arbitrator, self.second, Ruling("Rests on the first"))
        void(club.arbitrator, self.first, Ruling("Wrong"))

        assert holder(self.ruins) is None
