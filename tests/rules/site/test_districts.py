from random import Random

import networkx
import pytest
from shapely import Point, Polygon

from rules.engine.moods import PLAIN
from rules.site.districts import districts
from rules.site.sites import Survey


def check(found, count):
    graph = networkx.DiGraph({n: each.touching for n, each in enumerate(found)})
    assert len(found) == len({each.site for each in found}) == count
    assert networkx.is_strongly_connected(graph)
    assert all(graph.has_edge(b, a) and a != b for a, b in graph.edges)
    assert all(Polygon(each.outline).area > 0 for each in found)


@pytest.mark.parametrize(
    "counts", [(2, 3, 7, 40, 200), pytest.param(range(2, 201), marks=pytest.mark.slow)]
)
def test_a_generated_map_is_connected_and_each_site_is_in_its_district(counts):
    for count in counts:
        found = districts(Survey(seed=31 * count, height=750, scattered=count))
        check(found, count)
        assert all(Polygon(each.outline).contains(Point(each.site)) for each in found)


def test_sites_moved_anywhere_still_make_a_connected_map():
    chance, spots = Random(22), [(x, y) for x in range(0, 1001, 25) for y in range(0, 301, 25)]
    for seed in range(40):
        sites = tuple(chance.sample(spots, chance.randint(2, 30)))
        check(districts(Survey(seed, 300, sites, to_the_edges=seed % 2)), len(sites))


def test_a_seed_gives_one_map():
    one, again, other = (districts(Survey(seed, 750, scattered=9)) for seed in (5, 5, 6))

    assert one == again != other


def test_place_names_never_run_out_or_repeat():
    names = PLAIN.place_names("Dome Wars", ["ash bank"])

    assert len({next(names) for _ in range(500)} - {"Ash Bank"}) == 500
