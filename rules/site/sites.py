"""Points on a map, and the links between them."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product, zip_longest
from math import cos, dist, pi, sin, sqrt
from random import Random
from typing import TypeVar

Site = tuple[int, int]
KeyT = TypeVar("KeyT", bound=Hashable)
WIDTH, HEIGHT, LEAST_HEIGHT, MOST_HEIGHT = 1000, 750, 300, 2000


@dataclass(frozen=True)
class Survey:
    """What to divide up. With no `sites`, so many are `scattered`."""

    seed: int
    height: int
    sites: tuple[Site, ...] = ()
    scattered: int = 0
    to_the_edges: bool = False


@dataclass(frozen=True)
class District:
    """It is `touching` others, by their places in the list."""

    site: Site
    outline: tuple[Site, ...]
    touching: tuple[int, ...]


def spacing(count: int, height: int) -> float:
    """About how far one site is from the next."""
    return sqrt(0.8 * WIDTH * height / max(count, 1))


def gap_among(sites: Collection[Site], height: int, near: Site | None = None) -> Site:
    """Where there is most room, leaning towards a place that it should be `near`."""
    spots = product(range(80, WIDTH - 79, 20), range(height // 10, height * 9 // 10 + 1, 20))
    return max(
        spots,
        key=lambda spot: (
            min((dist(spot, each) for each in sites), default=0)
            - (dist(spot, near) / 12 if near and spot not in sites else 0)
            - WIDTH * (spot in sites)
        ),
    )


def shared_out(
    sites: Sequence[Site], groups: Sequence[Sequence[KeyT]], rest: Sequence[KeyT], height: int
) -> dict[KeyT, int]:
    """A site for each key. Each group gathers round a point on the rim; the rest fill in."""
    free, chosen = set(range(len(sites))), {}
    angles = (2 * pi * n / len(groups) for n in range(len(groups)))
    homes = [(WIDTH * (0.5 + 0.4 * cos(a)), height * (0.5 + 0.4 * sin(a))) for a in angles]
    for turn in zip_longest(*groups):
        for n, key in enumerate(turn):
            if key is not None:
                chosen[key] = min(free, key=lambda each: (dist(sites[each], homes[n]), each))
                free.remove(chosen[key])
                homes[n] = sites[chosen[groups[n][0]]]
    return chosen | dict(zip(rest, Random(len(free)).sample(sorted(free), len(free)), strict=True))


def rings(links: Mapping[KeyT, Collection[KeyT]], start: Collection[KeyT]) -> Iterator[set[KeyT]]:
    """Those one step from the start, then two, and so on."""
    seen = ring = set(start)
    while ring := {other for key in ring for other in links[key]} - seen:
        seen = seen | ring
        yield ring


def missing_links(
    sites: Mapping[KeyT, Site], links: Mapping[KeyT, Collection[KeyT]]
) -> Iterator[tuple[KeyT, KeyT]]:
    """The shortest that would join every site up."""
    joined = set(list(sites)[:1])
    while (joined := joined.union(*rings(links, joined))) != sites.keys():
        pairs = ((a, b) for a in sites if a in joined for b in sites if b not in joined)
        link = min(pairs, key=lambda pair: dist(sites[pair[0]], sites[pair[1]]))
        joined.add(link[1])
        yield link


def river(seed: int, height: int) -> str:
    """An SVG path from one side to the other."""
    chance = Random(f"river {seed}")
    left, right = chance.sample((0.3 * height, 0.7 * height), 2)
    bends = [
        (x, round(left + (right - left) * x / WIDTH + chance.uniform(-0.13, 0.13) * height))
        for x in range(-20, WIDTH + 21, 208)
    ]
    curves = "".join(f"S{x - 90} {y} {x} {y}" for x, y in bends[1:])
    return f"M{bends[0][0]} {bends[0][1]}{curves}"
