from uuid import uuid4

import pytest

from tests.api.caller import Caller


@pytest.fixture
def callers(club):
    return [Caller(gang.owner) for gang in club.gangs]


def start(club, caller, **more):
    crews = [gang.pk for gang in club.gangs]
    live = caller.post(f"campaigns/{club.campaign.pk}/live-battles/", {"crews": crews, **more})
    return f"live-battles/{live['id']}/"


def test_a_battle_is_played_and_its_tally_is_in_each_sides_sequence(club, callers):
    (vipers, harpies), (ana, bo) = club.gangs, callers
    sister, queen, kid = (
        club.model(vipers, "Sister"),
        *(club.model(harpies, n) for n in ("Queen", "Kid")),
    )
    live = start(club, ana, fielded={str(vipers.pk): [sister.id], str(harpies.pk): [queen.id]})
    blow = {"kind": "takedown", "by": sister.id, "target": queen.id}

    for caller in callers:
        caller.post(live + "events/", {"id": uuid4(), **blow})
    absent = bo.post(live + "events/", {"id": uuid4(), **blow, "target": kid.id}, expect=400)
    version = bo.get(live)["standing"]["version"]
    bo.get(f"{live}?seen={version}", expect=204)
    battle = ana.post(live + "finish/", {"winners": [vipers.pk]})["battle"]
    late = bo.post(live + "events/", {"id": uuid4(), **blow}, expect=409)

    assert "not in this battle" in absent["target"][0]
    assert "has ended" in late["detail"]
    theirs = bo.post(f"battles/{battle}/confirm/", {"crew": harpies.pk})
    assert [roll["dice"]["name"] for roll in theirs["prompt"]["rolls"]] == ["D66"]
    [takedown] = bo.results(f"crews/{harpies.pk}/takedowns/")
    assert (takedown["by"]["id"], takedown["target"]["id"]) == (sister.id, queen.id)


def test_picks_are_shown_to_their_own_player_alone(club, callers):
    (vipers, _), (ana, bo) = club.gangs, callers
    live, queen = start(club, ana), club.model(vipers, "Queen").id

    own = ana.post(live + "picks/", {"crew": vipers.pk, "fighters": [queen]})

    assert own["briefings"][0]["picks"]["fighters"] == [queen]
    for other in (bo, Caller(club.join().user)):
        shown = other.get(live)
        assert (shown["briefings"][0]["is_ready"], shown["briefings"][0]["picks"]) == (True, None)
        assert shown["forces"] == []
