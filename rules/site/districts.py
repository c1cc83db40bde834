"""Dividing a map into districts, each the ground nearest to one site.

The site runs this apart, since the geometry library is large and seldom needed.
"""

import sys
from collections.abc import Sequence
from math import copysign, cos, pi, sin
from random import Random
from typing import Any

import shapely
from pydantic import TypeAdapter
from shapely import MultiPoint, Point, Polygon

from rules.site.sites import WIDTH, District, Site, Survey, missing_links, spacing

EVENINGS = 12


def districts(survey: Survey) -> list[District]:
    """Any one can be reached from any other."""
    chance, height = Random(survey.seed), survey.height
    frame = shapely.box(0, 0, WIDTH, height)
    land: Any = frame if survey.to_the_edges else _coast(chance, height)
    sites = list(survey.sites) or _scattered(survey.scattered, land, chance)
    apart = spacing(len(sites), height)
    land = shapely.union_all([land, *(Point(site).buffer(min(apart / 3, 60)) for site in sites)])
    cells = _cells(sites, land & frame)
    links: dict[int, set[int]] = {n: set() for n in range(len(sites))}
    grown = [cell.buffer(0.5) for cell in cells]
    for one, other in shapely.STRtree(grown).query(grown, "intersects").T.tolist():
        if one != other and (grown[one] & grown[other]).area > apart / 6:
            links[one].add(other)
            links[other].add(one)
    for one, other in list(missing_links(dict(enumerate(sites)), links)):
        links[one].add(other)
        links[other].add(one)
    return [
        District(site, _outline(cell, min(apart, 200), survey), tuple(sorted(links[n])))
        for n, (site, cell) in enumerate(zip(sites, cells, strict=True))
    ]


def _coast(chance: Random, height: int) -> Polygon:
    """A rounded oblong, with bites out of it."""

    def point(angle: float) -> tuple[float, float]:
        x, y = (copysign(abs(each) ** 0.5, each) for each in (cos(angle), sin(angle)))
        reach = chance.uniform(0.43, 0.49)
        return WIDTH * (0.5 + reach * x), height * (0.5 + reach * y)

    return Polygon([point(2 * pi * (n + 0.5) / 36) for n in range(36)]).buffer(0)


def _scattered(count: int, land: Any, chance: Random) -> list[Site]:
    """At random, then evened out by moving each to the middle of its cell."""
    _, _, right, bottom = land.bounds
    sites: list[Any] = []
    while len(sites) < count:
        spot = (chance.uniform(0, right), chance.uniform(0, bottom))
        sites += [spot] * land.contains(Point(spot))
    for _ in range(EVENINGS):
        sites = [cell.centroid.coords[0] for cell in _cells(sites, land)]
    return [(round(x), round(y)) for x, y in sites]


def _cells(sites: Sequence[Site], land: Any) -> list[Any]:
    if len(sites) < 2:
        return [_largest(land)] * len(sites)
    cells = shapely.voronoi_polygons(MultiPoint(sites), extend_to=land.envelope, ordered=True)
    return [_largest(cell & land) for cell in shapely.get_parts(cells)]


def _largest(shape: Any) -> Any:
    return max(shapely.get_parts(shape), key=lambda part: part.area)


def _outline(cell: Any, apart: float, survey: Survey) -> tuple[Site, ...]:
    """Every border is bent by the same waves, so neighbours fit, with a street between."""
    phases, depth = [Random(survey.seed + n).uniform(0, 2 * pi) for n in range(4)], apart / 26

    def bent(x: float, y: float) -> tuple[float, float]:
        u, v = 7 * x / apart, 7 * y / apart
        across = sin(v + phases[0]) + sin(1.3 * u + 1.9 * v + phases[1]) / 2
        down = sin(u + phases[2]) + sin(1.9 * u - 1.3 * v + phases[3]) / 2
        return x + depth * across, y + depth * down

    edge = Polygon([bent(x, y) for x, y in cell.exterior.segmentize(apart / 7).coords]).buffer(0)
    inset = edge.buffer(-apart / 42, join_style="mitre")
    ring = _largest(edge if inset.is_empty else inset).simplify(apart / 90).exterior
    return tuple(
        (min(max(round(x), 0), WIDTH), min(max(round(y), 0), survey.height))
        for x, y in ring.coords[:-1]
    )


if __name__ == "__main__":
    asked = TypeAdapter(Survey).validate_json(sys.stdin.buffer.read())
    sys.stdout.buffer.write(TypeAdapter(list[District]).dump_json(districts(asked)))
