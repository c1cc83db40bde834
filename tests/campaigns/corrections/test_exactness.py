"""Corrections, to the credit.

A gang starts with 700 credits and Reputation 1, and its Settlement and Tunnels pay 35 a cycle.
Each point of Reputation pays 10. `fight` pays the winner 20 and a point, and the loser 10.
"""

import pytest

from campaigns.club.chronicle.chapters import chapters, contents
from campaigns.corrections.voiding import void
from campaigns.models import Webhook
from campaigns.play.battles import services as battles
from campaigns.play.cycles import services as cycles
from rosters.models import Entry
from rules.engine.refusal import Conflict
from tests.boston import Boston
from tests.campaigns.play.crews.test_succession import complete_a_quest
from tests.club import Club
from tests.twins import rosters
from tests.week_two import AS_IF, KEEPING, undoing

pytestmark = pytest.mark.django_db
KID_OUT = {"Kid": {"ended": "out"}}


def purses(club):
    return [club.credits(gang) for gang in club.gangs]


def test_amending_with_the_income_kept_and_then_back_again_is_exact(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies, club.unclaimed("Old Ruins"))
    club.skip_cycle()

    club.amend(battle, harpies, ruling=KEEPING)
    assert club.credits(vipers) == 700 + 10 + (35 + 20 + 20)
    club.amend(battle, vipers, ruling=AS_IF)

    assert purses(club) == [700 + 20 + (35 + 20 + 20), 700 + 10 + (35 + 10)]


def test_what_another_ruling_kept_before_a_battle_is_no_part_of_correcting_it(club):
    vipers, harpies = club.gangs
    first = club.fight(vipers, harpies)
    club.skip_cycle()
    club.amend(first, harpies, ruling=KEEPING)
    before, second = purses(club), club.fight(vipers, harpies)
    club.amend(second, harpies, ruling=AS_IF)

    effects = void(club.arbitrator, second, AS_IF)

    assert (purses(club), effects.consequences) == (before, [])


def test_a_later_defeat_does_not_hide_the_income_that_a_win_paid(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)
    club.fight(harpies, vipers)
    club.skip_cycle()

    club.amend(battle, ruling=AS_IF)

    assert purses(club) == [700 + 10 + 10 + (35 + 10), 700 + 10 + 20 + (35 + 20)]


def test_the_income_from_a_stakes_reputation_goes_with_it(club):
    battle = club.fight(*club.gangs, club.unclaimed("Generatorium"))
    club.skip_cycle()
    assert purses(club)[0] == 700 + 20 + (35 + 15 + 30)

    void(club.arbitrator, battle, AS_IF)

    assert purses(club) == [700 + 35 + 10] * 2


def wound_the_kid(club, dice):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.write_up(battle, harpies, dice, KID_OUT)
    battles.approve(club.arbitrator, battle)
    return battle


def test_the_docs_fee_and_the_docs_injury_go_with_the_critical_injury(club):
    harpies = club.gangs[1]
    battle = wound_the_kid(club, [63])
    club.end_cycle()
    club.play(club.turn(harpies))
    club.run_jobs()
    club.play(club.turn(harpies), [2, 1])  # Stabilised, with result 51.
    cycles.apply_defaults(club.arbitrator, club.cycle)
    club.run_jobs()
    assert club.credits(harpies) == 700 + 10 + 45 - 30
    assert "Eye Injury" in club.marks(harpies, "Kid")

    void(club.arbitrator, battle, AS_IF)

    assert purses(club) == [700 + 45] * 2
    assert not club.model(harpies, "Kid").marked("injury")
    assert "Eye Injury" not in club.marks(harpies, "Kid")


def test_a_ransom_goes_back_with_the_capture(club):
    battle = wound_the_kid(club, [61, 2, 6])
    club.skip_cycle()
    assert purses(club) == [700 + 20 + 55 + 60, 700 + 10 + 45 - 60]

    void(club.arbitrator, battle, AS_IF)

    assert purses(club) == [700 + 45] * 2


def test_credits_that_were_undone_are_not_taken_again_by_an_amendment(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)
    undoing(club, vipers, "+20 credits")(AS_IF)

    club.amend(battle, vipers, scenario="Ambush", ruling=AS_IF)
    assert club.credits(vipers) == 700
    club.amend(battle, harpies, ruling=AS_IF)

    assert club.credits(vipers) == 700 + 10


@pytest.mark.parametrize(("ruling", "bonus"), [(AS_IF, 0), (KEEPING, 1)])
def test_a_death_that_is_undone_leaves_the_story_and_the_killers_xp_is_asked(club, ruling, bonus):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers, record={"Queen": {"takedowns": 1}})
    club.write_up(battle, harpies, [66], KID_OUT, attacker=club.model(vipers, "Queen").id)
    battles.approve(club.arbitrator, battle)
    (death,) = chapters(club.campaign, contents(club.campaign))[0].accounts[0].news
    assert club.campaign.feed.filter(text=death).exists()

    effects = undoing(club, harpies, "Kid is dead")(ruling)

    assert [each.text for each in effects.consequences] == ["Vipers gained by it: Queen: +1 XP."]
    assert club.xp(vipers, "Queen") == 61 + 1 + 2 + bonus
    assert chapters(club.campaign, contents(club.campaign))[0].accounts[0].news == []
    assert not club.campaign.feed.filter(text=death).exists()


def test_after_an_amendment_the_page_and_the_chat_tell_one_story(visit):
    club = Club("Vipers", "Harpies", "Rats", numbers={"pool_per_gang": 0})
    vipers, harpies, rats = club.gangs
    Webhook.objects.create(campaign=club.campaign, topics=["results"])
    ruins = club.unclaimed()
    battle = club.fight(vipers, harpies, ruins)
    later = club.fight(rats, vipers, ruins)

    club.amend(battle, harpies, ruling=AS_IF)

    first, second = (visit(rats.owner).get(b.get_absolute_url()).text for b in (battle, later))
    assert "Harpies beat Vipers and took the Old Ruins." in first
    assert "took the Old Ruins" not in second
    assert "did not get it" not in first + second
    told = club.campaign.deliveries.latest("pk").text
    assert "amended battle 1 (Misreported). Harpies beat Vipers and took the Old Ruins." in told


class TestAfterSwitchingQuestLine:
    """A first game meets the only Goal, the crew switches, and a second marks its new Goal."""

    @pytest.fixture(autouse=True)
    def _play(self):
        self.boston = boston = Boston("Sanctuary", "Castle")
        self.crew = boston.gangs[0]
        self.first = self.game({"goal_1": {"marks": 1}}, quest="wait")
        new = {"line": {"name": "Roads"}, "goal_1": {"text": "Scout", "target": 3}}
        self.game({"gains": {"caps": 100}}, quest="switch", **{"quest-goals": new})
        self.game({"goal_1": {"marks": 1}})

    def game(self, record, **answers):
        ours, theirs = self.boston.gangs
        game = self.boston.report(ours, theirs, winner=ours)
        self.boston.write_up(game, ours, record=record, **answers)
        self.boston.write_up(game, theirs)
        battles.approve(self.boston.arbitrator, game)
        return game

    def progress(self):
        crew = self.boston.roster(self.crew)
        return crew.count("tier"), crew.count("goal_1")

    def test_the_new_goal_keeps_its_progress_with_what_came_after(self):
        void(self.boston.arbitrator, self.first, KEEPING)

        assert self.progress() == (2, 1)

    def test_the_old_goal_gets_none_of_it_if_the_switch_never_happened(self):
        void(self.boston.arbitrator, self.first, AS_IF)

        assert self.progress() == (1, 0)
        assert self.boston.totals(self.crew)["caps"] == 135 + 100


def test_a_crew_whose_retirement_rested_on_a_void_game_plays_on():
    boston = Boston("Sanctuary", "Castle")
    first, _, _ = (complete_a_quest(boston) for _ in range(3))

    void(boston.arbitrator, first, AS_IF)

    crew = boston.roster(boston.gangs[0])
    # Two games bring 100 Caps each. Tier 2 costs 100, and Tier 3 waits for the player's word.
    assert (crew.status, crew.count("tier"), crew.count("caps")) == ("active", 2, 235)


def test_a_correction_that_cannot_be_made_says_why_and_changes_nothing():
    boston = Boston("Sanctuary", "Castle")
    ours = boston.gangs[0]
    first, _, _ = (complete_a_quest(boston) for _ in range(3))
    boston.found("Heirs", boston.actor_for(ours), ours)
    before = rosters(boston.campaign), Entry.objects.count()

    with pytest.raises(Conflict, match="Withdraw Heirs first, or keep what came after"):
        void(boston.arbitrator, first, AS_IF)

    assert (rosters(boston.campaign), Entry.objects.count()) == before


def test_an_absence_that_a_void_game_served_is_served_by_the_next():
    boston = Boston("Minutemen", "Rivals")
    crew, rivals = boston.gangs
    boston.adjust(crew, "harm", fighter=boston.model(crew, "Jun").id, harm="Absent")
    missed = boston.fight(crew, rivals)

    void(boston.arbitrator, missed, AS_IF)
    assert "Absent" in boston.marks(crew, "Jun")
    boston.fight(crew, rivals)

    assert "Absent" not in boston.marks(crew, "Jun")
