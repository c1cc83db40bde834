"""A live battle becomes an ordinary report. Figures are from the rules: see tests/club.py."""

from uuid import uuid4

import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.battles.selectors import review
from campaigns.play.bounties import services as bounties
from campaigns.play.crews.rivals import rivalries
from campaigns.play.live.takedowns import feuds_of, takedowns_of
from rosters.audit import differences
from rules.engine.refusal import Conflict
from tests.blightmeer import Blightmeer
from tests.boston import QUIET, Boston
from tests.club import Club
from tests.live import Live

pytestmark = pytest.mark.django_db
NAMES = ("Queen", "Matriarch", "Sister", "Kid")


@pytest.fixture
def club():
    return Club("Vipers", "Harpies", "Rats")


def xp_of(club, gang):
    return {name: club.xp(gang, name) for name in NAMES}


def gained(club, gang, before):
    return {name: xp - before[name] for name, xp in xp_of(club, gang).items()}


def fought(club):
    """The Vipers' Sister fells the Harpies' Queen and Kid, and it is approved."""
    vipers, harpies, _ = club.gangs
    live = Live(club, vipers, harpies)
    live.fell("Vipers Sister", "Harpies Queen")
    live.fell("Vipers Sister", "Harpies Kid")
    battle = live.finish(vipers)
    live.write_up(battle, vipers)
    live.write_up(battle, harpies, [21, 21])
    battles.approve(club.arbitrator, battle)
    return battle


def test_the_worked_case_earns_six_xp_and_the_bench_none(club):
    vipers, harpies, _ = club.gangs
    before, live = xp_of(club, vipers), Live(club, vipers, harpies, fielded=False)
    live.pick(vipers, "Queen", "Sister")
    live.pick(harpies, *NAMES)
    live.send("down", by="Vipers Sister", target="Harpies Kid")
    live.send("deed", target="Vipers Sister", key="objective")
    live.send("round")
    live.send("down", by="Vipers Sister", target="Harpies Matriarch")
    live.fell("Vipers Sister", "Harpies Matriarch")
    live.send("deed", target="Vipers Sister", key="objective")

    live.write_up(live.finish(vipers), vipers)

    assert gained(club, vipers, before) == {"Queen": 1, "Matriarch": 0, "Sister": 6, "Kid": 0}


def test_with_no_casualty_only_the_reward_is_left_to_roll(club):
    vipers, harpies, _ = club.gangs
    battle = Live(club, vipers, harpies).finish(vipers)

    prompt = club.run(club.confirm(battle, harpies)).prompt

    assert prompt.title == "Credits earned"


def test_a_death_rolled_on_the_spot_stays_and_pays_the_killer_unasked(club):
    vipers, harpies, _ = club.gangs
    before, live = xp_of(club, vipers), Live(club, vipers, harpies)
    live.fell("Vipers Kid", "Harpies Sister")
    live.send("roll", target="Harpies Sister", faces=(6, 6))
    battle = live.finish(vipers)

    assert club.run(club.confirm(battle, harpies)).prompt.title == "Credits earned"
    live.write_up(battle, harpies)
    live.write_up(battle, vipers)

    assert club.model(harpies, "Sister").status == "dead"
    assert gained(club, vipers, before)["Kid"] == 1 + 2 + 1
    assert review(battle).unusual == []


def test_one_still_down_at_the_end_must_hang_on_and_one_who_got_up_need_not(club):
    vipers, harpies, _ = club.gangs
    live = Live(club, vipers, harpies)
    for name in ("Kid", "Sister"):
        live.send("down", by="Vipers Queen", target=f"Harpies {name}")
    live.send("mark", target="Harpies Sister", key="down", value=0)

    prompt = club.run(club.confirm(live.finish(vipers), harpies)).prompt

    assert [roll.label for roll in prompt.rolls] == ["Kid: hanging on"]


def test_allies_share_the_win_and_earn_nothing_from_each_other(club):
    vipers, harpies, rats = club.gangs
    before, live = xp_of(club, vipers), Live(club, vipers, harpies, rats, teams=[[vipers, rats]])
    live.fell("Vipers Queen", "Rats Kid")
    live.fell("Vipers Kid", "Harpies Kid")

    battle = live.finish(rats)
    live.write_up(battle, vipers)

    assert [side.result for side in battle.sides.all()] == ["won", "lost", "won"]
    assert gained(club, vipers, before) == {"Queen": 1, "Matriarch": 1, "Sister": 1, "Kid": 3}


def test_finishing_twice_files_one_report_and_another_result_is_refused(club):
    vipers, harpies, _ = club.gangs
    live = Live(club, vipers, harpies, stake=club.unclaimed())

    battle = live.finish(vipers)

    assert (live.finish(vipers), battle.stake.name) == (battle, "Old Ruins")
    with pytest.raises(Conflict, match="another result"):
        live.finish(harpies)
    assert club.campaign.battles.count() == 1


def test_the_story_names_victims_and_a_nemesis_and_the_record_each_rival(club):
    vipers, harpies, rats = club.gangs
    fought(club)
    club.fight(rats, vipers)

    sister = feuds_of(club.model(vipers, "Sister").id, takedowns_of(club.campaign, vipers))
    queen = feuds_of(club.model(harpies, "Queen").id, takedowns_of(club.campaign, harpies))

    assert sorted(each.target.name for each in sister.victims) == ["Kid", "Queen"]
    assert (queen.nemesis.name, queen.nemesis.crew_name, sister.nemesis) == (
        "Sister",
        "Vipers",
        None,
    )
    records = [(each.crew, each.won, each.drawn, each.lost) for each in rivalries(vipers)]
    assert records == [(harpies, 1, 0, 0), (rats, 0, 0, 1)]


def test_voiding_takes_back_the_xp_the_story_and_the_record(club):
    vipers = club.gangs[0]
    before = xp_of(club, vipers)
    battle = fought(club)

    void(club.arbitrator, battle, Ruling("Never played"))

    assert xp_of(club, vipers) == before
    assert (takedowns_of(club.campaign, vipers), rivalries(vipers)) == ([], [])
    assert [differences(gang) for gang in club.campaign.crews.all()] == [[], [], []]


def test_amending_keeps_the_tally_and_a_changed_casualty_leaves_the_story(club):
    vipers, harpies, _ = club.gangs
    before = xp_of(club, vipers)
    battle = fought(club)

    club.amend(battle, harpies, reopen=[harpies])
    sequence = club.confirm(battle, harpies)
    rows = sequence.answers["record"] | {club.model(harpies, "Kid").id: {"ended": "standing"}}
    club.answer(sequence, "record", rows, reason="She was only pinned")
    club.play(sequence)

    assert gained(club, vipers, before)["Sister"] == 1 + 3 + 2
    assert [each.target.name for each in takedowns_of(club.campaign, vipers)] == ["Queen"]
    battle.refresh_from_db()
    assert "Harpies changed what the live log says of their models." in review(battle).unusual


def test_a_fallout_grid_starts_from_the_tally():
    club = Boston("A", "B")
    a, b = club.gangs
    live = Live(club, a, b)
    live.fell("B Preston", "A Jun")
    live.send("mark", target="A", key="retreated", value=1)
    live.send("mark", target="A", key="caps", value=7)
    battle = live.finish(b, details={"location": "Combat Zone"})

    grid = club.run(club.confirm(battle, a)).prompt.clean({})
    live.write_up(battle, a, [1], **QUIET)

    assert (grid["crew"]["retreated"], grid["gains"]["caps"]) == (True, 7)
    assert grid[club.model(a, "Jun").id] == {"ended": "incapacitated"}
    assert club.model(a, "Jun").status == "dead"


def test_blightmeer_counts_hires_and_treasures_towards_a_rout_and_the_report():
    club = Blightmeer("Law", "Chaos", "Underworld")
    club.draw_up(2)
    law, chaos, _ = club.gangs
    club.adjust(chaos, "crew_counter", counter="gold", by=40)
    live = Live(club, law, chaos, fielded=False, match="extra")
    club.get_ready(live.row.battle, chaos, henchmen=2)
    live.pick(law, "Captain")
    live.pick(chaos, "Captain")
    live.fell("Law 1 Captain", "Chaos 1 Blightchosen 2")
    live.send("mark", target="Law 1", key="treasures", value=4)
    assert live.standing.prompts == []

    live.fell("Law 1 Captain", "Chaos 1 Blightchosen 1")
    (prompt,) = live.standing.prompts
    assert prompt.text.startswith("Chaos 1: Rout check in Upkeep: 2 lost and 4 Treasures")
    live.send("mark", target="Chaos 1", key="checked", value=prompt.round)
    assert live.standing.prompts == []
    live.send("round")
    assert len(live.standing.prompts) == 1

    battle = live.finish(law)
    for warband in (law, chaos):
        live.write_up(battle, warband)
    tallies = [side.tallies for side in battle.sides.all()]
    assert tallies == [
        {"treasures": 4, "kills": 2, "fallen": 0},
        {"treasures": 0, "kills": 0, "fallen": 2},
    ]


@pytest.mark.parametrize(("wanted", "is_doubted"), [("Kid", False), ("Queen", True)])
def test_a_bounty_on_one_whom_the_log_leaves_standing_is_doubted(club, wanted, is_doubted):
    vipers, harpies, _ = club.gangs
    price = bounties.Price(uuid4(), harpies, 20, harpies.fighters.get(name=wanted))
    bounty, live = bounties.place(club.arbitrator, price), Live(club, vipers, harpies)
    live.fell("Vipers Sister", "Harpies Kid")
    battle = live.finish(vipers)

    bounties.claim(club.actor_for(vipers), bounty, battle, vipers)

    [claim] = [line for line in review(battle).unusual if "claim a bounty" in line]
    assert claim.endswith("The live log has no such takedown.") == is_doubted
