from random import Random

import pytest

from tests.rules.fallout_factions.campaigns import PERKS, Campaign
from tests.rules.fallout_factions.crews import a_crew, champion, grunt, leader, rivals
from tests.rules.fallout_factions.table import BOOK, house_rules

SWITCHES = ("settle_after_first_game", "story_perks", "nuka_world_perks")


def play_wildly(seed):
    chance = Random(seed)
    switches = {switch: bool(seed >> n & 1) for n, switch in enumerate(SWITCHES)}
    campaign = Campaign(chance, house_rules(**switches), mischief=0.8)
    gifted = (champion(perks=PERKS), grunt(perks=PERKS), grunt("Jun", weapons="Machete"))
    campaign.crews["Militia"] = a_crew(*gifted, caps=300, xp=20, parts=20, tier=1 + seed % 3)
    campaign.found()
    campaign.found()
    for _ in range(7):
        campaign.game()
    return campaign


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_no_answer_breaks_a_campaign(seed):
    assert play_wildly(seed).refusals > 0


@pytest.mark.parametrize(
    "models", [[], [leader(absent=True), grunt(absent=True)], [grunt(f"G{n}") for n in range(6)]]
)
def test_a_broken_crew_never_meets_a_question_it_cannot_answer(models):
    campaign = Campaign(Random(1), BOOK, mischief=0.5)
    campaign.crews = {"Militia": a_crew(*models, led=False, caps=60), "Rivals": rivals()}

    for _ in range(3):
        campaign.game()

    assert campaign.crews["Militia"].count("games") >= 3


def test_bot_founds_a_full_crew_of_each_faction():
    campaign = Campaign(Random(0), BOOK)

    crews = [campaign.found() for _ in range(4)]

    assert len({crew.faction for crew in crews}) == 4
    assert all(len(crew.roster) >= 6 and crew.count("caps") < 50 for crew in crews)


@pytest.mark.slow
def test_bot_plays_on_through_retirement_and_brings_a_veteran_to_its_legacy_crew():
    campaign = Campaign(Random(0), BOOK)
    founders = [campaign.found().id for _ in range(2)]

    for _ in range(42):
        campaign.game()

    old = [campaign.crews[name] for name in founders]
    heirs = [crew for crew in campaign.crews.values() if crew not in old]
    assert [(crew.status, crew.count("tier")) for crew in old] == [("retired", 3)] * 2
    assert all("veteran" in crew.everyone[0].details for crew in heirs)
