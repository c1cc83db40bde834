"""Faction Support, from the wins in the schedule to the hires on a roster."""

import pytest
from django.core.management import call_command

from campaigns.models import Battle
from campaigns.play.battles import meetings
from campaigns.play.rounds import repairing
from rules.engine.refusal import Conflict, Refusal

SELLSWORD, HIRKEL, BERSERKER = "Sellsword", "Hirkel the Archbishop", "Berserker"  # 45, 40 and 45g


def support(night, battle):
    """Each side's Faction Support, in gold."""
    crews = [side.crew for side in battle.sides.order_by("crew__created_at")]
    return [int(night.briefing(battle, c)["Faction Support"].partition("g")[0]) for c in crews]


def agents(night, battle, crew):
    """The Agents on offer, by name."""
    shop = night.run(meetings.get_ready(night.actor_for(crew), battle, crew)).prompt
    (pick,) = next(deal for deal in shop.deals if deal.key == "agent").inputs
    return {option.key: option for option in pick.options}


def test_catch_up_then_50_more_and_then_only_the_50(duel):
    law, chaos = duel.warbands
    duel.draw_up(2, 0)
    duel.win(law, chaos)

    ordinary = duel.set_up(law, chaos)
    assert support(duel, ordinary) == [0, 15]
    assert duel.briefing(ordinary, law)["Rout threshold"] == "6"
    duel.win(law, chaos)

    duel.draft(3)
    special = duel.set_up(law, chaos)
    assert support(duel, special) == [50, 50 + 30]
    assert duel.briefing(special, law)["Rout threshold"].startswith("8 ")
    assert duel.fight(law, chaos).scenario == "The Blight"

    duel.draft(4)
    assert support(duel, duel.set_up(law, chaos)) == [50, 50]


def test_most_wins_spends_first_and_must_hire_an_agent(duel):
    law, chaos = duel.warbands
    duel.draw_up(1)
    duel.fight(chaos, law)
    duel.draft(2)
    battle = duel.set_up(law, chaos)

    assert "Waiting for Chaos 1" in duel.briefing(battle, law)["Spending order"]
    with pytest.raises(Refusal, match="Waiting for Chaos 1"):
        duel.get_ready(battle, law, SELLSWORD)
    with pytest.raises(Refusal, match="at least one Agent"):
        duel.get_ready(battle, chaos)
    duel.get_ready(battle, chaos, BERSERKER, henchmen=1)
    duel.get_ready(battle, law, SELLSWORD)

    assert duel.briefing(battle, chaos)["Hired"] == "Berserker, Blightchosen"
    assert [duel.gold(law), duel.gold(chaos)] == [40, 41 - (45 + 20 - 50)]


def test_an_agent_serves_one_warband_across_tables(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(0)
    for winner, loser in ((law, chaos), (law, chaos), (other_law, chaos)):
        four.win(winner, loser)
    four.open_draft(1)
    four.pick(1, chaos)
    four.pick(1, underworld)
    second = four.set_up(other_law, underworld)
    assert "Waiting for Law 1" in agents(four, second, other_law)[HIRKEL].barred

    four.get_ready(four.set_up(law, chaos), law, SELLSWORD)
    assert agents(four, second, other_law)[SELLSWORD].barred == "Hired by Law 1"
    four.fight(law, chaos)

    with pytest.raises(Refusal, match="Hired by Law 1"):
        four.get_ready(second, other_law, SELLSWORD)
    four.get_ready(second, other_law, HIRKEL)


def test_a_winner_has_its_agent_at_half_price_and_first_claim_on_it(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(0, 0)
    four.win(law, chaos)
    four.open_draft(1)
    four.pick(1, chaos)
    four.draft(1)
    four.get_ready(four.set_up(law, chaos), law, SELLSWORD)
    four.fight(law, chaos)
    for _ in range(3):
        four.win(other_law, underworld)

    assert four.open_draft(2)[:2] == [other_law, law]
    four.pick(2, underworld)
    four.pick(2, chaos)
    ahead, behind = four.set_up(other_law, underworld), four.set_up(law, chaos)

    assert "Reserved for Law 1" in agents(four, ahead, other_law)[SELLSWORD].barred
    assert four.briefing(behind, law)["Discount"] == "Sellsword for 23g"
    gold = four.gold(law)
    four.get_ready(behind, law, SELLSWORD)
    assert four.gold(law) == gold
    four.fight(law, chaos)
    assert len(four.roster(law).marked("half_price")) == 1
    call_command("audit")


def test_in_an_ordinary_round_a_rival_with_fewer_wins_hires_first_if_it_has_support(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(1)
    repairing.pair(four.arbitrator, four.round(1), four.round(1).version, [law, chaos])
    ours, theirs = four.set_up(law, chaos), four.set_up(other_law, underworld)
    wins = {str(law.pk): 1, str(chaos.pk): 2}

    Battle.objects.filter(pk__in=[ours.pk, theirs.pk]).update(wins=wins)
    assert "Waiting" not in agents(four, ours, law)[HIRKEL].barred

    Battle.objects.filter(pk__in=[ours.pk, theirs.pk]).update(wins={**wins, str(underworld.pk): 1})
    assert "Waiting for Law 2" in agents(four, ours, law)[HIRKEL].barred


def test_a_battle_set_up_for_one_match_is_not_reported_as_another(duel):
    law, chaos = duel.warbands
    duel.draw_up(2)
    first, second = (duel.line(number).matches[0] for number in (1, 2))
    duel.set_up(law, chaos, fixture=first.fixture)

    with pytest.raises(Conflict, match="set up for another match"):
        duel.play_fixture(second)


def test_a_warband_left_waiting_can_finish_once_the_game_has_been_played(duel):
    law, chaos = duel.warbands
    duel.draw_up(1)
    duel.fight(chaos, law)
    duel.draft(2)
    battle = duel.set_up(law, chaos)
    waiting = meetings.get_ready(duel.actor_for(law), battle, law)
    assert duel.run(waiting).prompt.text.startswith("Waiting for")

    duel.report(law, chaos, winner=law)

    (pick,) = duel.run(duel.confirm(battle, law)).prompt.deals[0].inputs
    hire = {"deal": "agent", "values": {"agent": pick.options[0].key}}
    duel.play(waiting, hire={"add": [hire], "done": True})
    assert duel.confirm(battle, law).kind == "battle"
