import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts import tokens
from campaigns.models import Campaign
from campaigns.play.standings.table import standings
from rules.games import all_games

pytestmark = pytest.mark.django_db


def printed(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def simulate(crews, cycles, seed=1, game="necromunda"):
    options = f"--game {game} --crews {crews} --cycles {cycles} --seed {seed} --json"
    return json.loads(printed("simulate", *options.split()))


def table(result):
    rows = standings(Campaign.objects.get(pk=result["campaign"])).rows
    return [(row.crew.name, row.figures) for row in rows]


def test_simulate_leaves_a_public_running_campaign_of_approved_reports():
    result = simulate(crews=3, cycles=2)

    campaign = Campaign.objects.get(pk=result["campaign"])
    assert set(result) == {"campaign", "arbitrator", "players", "battles", "standings_url"}
    assert (len(result["players"]), result["battles"]) == (3, 2)
    assert result["campaign"] in result["standings_url"]
    assert (campaign.is_public, campaign.finished_at) == (True, None)
    assert {battle.status for battle in campaign.battles.all()} == {"approved"}
    assert printed("audit").startswith("All 3 crews agree")


@pytest.mark.slow
@pytest.mark.parametrize("game", all_games())
def test_one_seed_gives_one_season(game):
    first, again, other = (table(simulate(2, cycles=2, seed=n, game=game)) for n in (5, 5, 6))

    assert first == again != other
    assert {figures["played"] for _, figures in first} == {2}
    assert printed("audit").startswith("All 6 crews agree")


def test_one_crew_is_too_few():
    with pytest.raises(CommandError, match="2 to"):
        simulate(crews=1, cycles=1)


def test_token_prints_a_new_token_for_a_simulated_player():
    username = simulate(crews=2, cycles=0)["arbitrator"]

    first, second = (printed("token", username).splitlines()[-1] for _ in range(2))

    assert first != second
    assert tokens.owner_of(first).username == tokens.owner_of(second).username == username
    with pytest.raises(CommandError, match="no user called"):
        printed("token", "nobody")
