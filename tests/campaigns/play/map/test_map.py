from uuid import uuid4

import networkx
import pytest
from django.urls import reverse
from PIL import Image

from campaigns.corrections.voiding import void
from campaigns.play.challenges import services as challenges
from campaigns.play.crews import holdings
from campaigns.play.crews.leaving import withdraw
from campaigns.play.map import layout, services
from campaigns.play.map.audit import faults_in
from campaigns.play.map.reach import out_of_reach
from campaigns.play.map.selectors import atlas_of
from campaigns.play.map.services import Edit
from rules.engine.refusal import Refusal
from tests.api.caller import Caller
from tests.boston import Boston
from tests.club import Club
from tests.pictures import saved
from tests.week_two import AS_IF

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    club = Club("Vipers", "Harpies", "Rats")
    services.draw(club.arbitrator, 7)
    return club


def regions(club):
    return layout.regions_of(club.campaign)


def is_whole(club):
    graph = networkx.Graph({region.key: region.neighbours for region in regions(club)})
    is_sound = not list(faults_in(club.campaign.regions.all()))
    return (
        is_sound and networkx.is_connected(graph) and len(graph) == club.campaign.holdings.count()
    )


def free(club):
    return club.campaign.holdings.filter(holder=None).earliest("title")


def history(club, holding):
    changes = atlas_of(club.campaign).changes
    return [str(each) for each in changes if each.plot.region.holding == holding]


def test_every_territory_has_a_name_of_its_own_and_a_region(club):
    shown = Caller(club.gangs[0].owner).get(f"campaigns/{club.campaign.pk}/map/")["regions"]

    # Each gang has a Settlement and one more, and adds three to the pool.
    assert len({region["name"] for region in shown}) == len(shown) == 15
    assert [region["holder"] for region in shown].count(str(club.gangs[0].pk)) == 2
    assert all(region["name"] != region["type"] for region in shown)


def test_the_map_makes_room_for_a_late_gang_and_closes_over_what_is_taken_out(club):
    before = {region.key: (region.x, region.y) for region in regions(club)}

    club.found("Moths")
    assert is_whole(club)
    assert before.items() < {region.key: (region.x, region.y) for region in regions(club)}.items()

    for holding in club.campaign.holdings.filter(holder=None):
        holdings.remove_from_pool(club.arbitrator, holding)
    assert is_whole(club)


def test_a_region_is_renamed_moved_and_linked_both_ways(club):
    first, *_, last = regions(club)

    services.edit(club.arbitrator, first.key, Edit("The Drop", 500, 3, [last.key]))

    first, *others = regions(club)
    assert (str(first.holding), first.y) == (f"{first.type} at The Drop", 3)
    assert [each.key for each in others if first.key in each.neighbours] == [last.key]
    with pytest.raises(Refusal, match="Another region is called"):
        services.edit(club.arbitrator, last.key, Edit(name="the drop"))
    with pytest.raises(Refusal, match="on top of The Drop"):
        services.edit(club.arbitrator, last.key, Edit(x=500, y=5))
    services.draw(club.arbitrator, 8)
    assert "The Drop" in {region.name for region in regions(club)}


def test_the_map_takes_the_shape_of_the_clubs_own_picture(club, visit):
    picture = services.lay_picture(club.arbitrator, saved(Image.new("RGB", (200, 100))))

    page = visit(club.gangs[0].owner).get(reverse("map", args=[club.campaign.pk])).text
    assert 'viewBox="0 0 1000 500"' in page
    assert picture.get_absolute_url() in page
    assert is_whole(club)


def test_a_correction_redraws_the_past_as_well(club):
    (vipers, harpies, _), ground = club.gangs, free(club)
    battle = club.fight(vipers, harpies, ground)
    assert history(club, ground) == [f"Vipers took {ground.title}"]

    club.amend(battle, harpies, ruling=AS_IF)
    assert history(club, ground) == [f"Harpies took {ground.title}"]

    void(club.arbitrator, battle, AS_IF)
    assert history(club, ground) == []


def test_a_gift_and_a_withdrawal_are_in_a_regions_history(club):
    vipers, harpies, _ = club.gangs
    tunnels = vipers.holdings.get(fixed=False)
    holdings.assign(club.arbitrator, tunnels, harpies, "A wedding")
    withdraw(club.arbitrator, harpies, reason="Moved away")

    assert [line.replace(tunnels.title, "it") for line in history(club, tunnels)] == [
        "Vipers came with it",
        "Harpies gained it from Vipers",
        "Harpies no longer hold it",
    ]


def in_a_line(club, *first):
    """Link the map as one road that begins with these holdings."""
    order = sorted(regions(club), key=lambda r: [*first, r.holding].index(r.holding))
    rest = [region for region in order if region.holding not in first]
    order = [*(next(r for r in order if r.holding == each) for each in first), *rest]
    for n, region in enumerate(order):
        region.neighbours = [each.key for each in order[max(n - 1, 0) : n + 2] if each != region]
    layout.store(order)
    services.set_adjoining(club.arbitrator, True)


def challenge(club, stake, waiver=""):
    vipers, harpies, rats = club.gangs
    for other in (harpies, rats):
        club.cycle.passed.count(str(other.pk)) or challenges.pass_turn(club.arbitrator, other)
    call = challenges.Call(uuid4(), vipers, harpies, stake, waiver=waiver)
    return challenges.issue(club.arbitrator, call)


def test_with_the_house_rule_a_challenge_is_for_what_lies_next_door(club):
    near, far = club.campaign.holdings.filter(holder=None)[:2]
    in_a_line(club, *club.gangs[0].holdings.all(), near, far)

    with pytest.raises(Refusal, match="only for what lies next to their own ground"):
        challenge(club, far)
    assert challenge(club, near).stake == near


def test_a_gang_that_is_hemmed_in_reaches_the_nearest_that_it_may_have(club):
    vipers, harpies, _ = club.gangs
    near, far = club.campaign.holdings.filter(holder=None)[:2]
    # A Settlement is never staked, and in Occupation nothing held is while any is unclaimed.
    in_a_line(club, *vipers.holdings.all(), *harpies.holdings.all(), near, far)

    barred = out_of_reach(club.campaign, vipers, "occupation")

    assert near.pk not in barred
    assert "within 3 regions" in barred[far.pk]


def test_forty_regions_take_at_most_12_queries_and_80_kb(
    club, visit, django_assert_max_num_queries
):
    for n in range(5):
        club.found(f"Gang {n}")
    club.fight(*club.gangs[:2], free(club))
    challenge_for = challenges.Call(uuid4(), *club.gangs[1:], free(club), waiver="Out of turn")
    challenges.issue(club.arbitrator, challenge_for)
    client, url = visit(club.gangs[0].owner), reverse("map", args=[club.campaign.pk])
    assert len(regions(club)) == 40

    with django_assert_max_num_queries(12):
        page = client.get(url)

    assert len(page.content) <= 80_000
    assert page.text.count("<em>at stake</em>") == 1


def test_fallouts_locations_are_on_the_map_from_the_start_and_can_be_renamed():
    club = Boston("Minutemen")

    def holders():
        return {plot.region.name: plot.holder for plot in atlas_of(club.campaign).plots}

    assert (len(holders()), holders()["Goodneighbor"]) == (5, club.gangs[0])
    key = next(region.key for region in regions(club) if region.name == "Goodneighbor")
    services.edit(club.arbitrator, key, Edit(name="Scollay"))
    assert holders()["Scollay"] == club.gangs[0]
