"""A map as SVG. The patterns that it names are in `_drawing.html`."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import dist
from textwrap import wrap
from uuid import UUID

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.models import Campaign, Picture, Region
from campaigns.play.map.selectors import Atlas, Plot, atlas_of
from campaigns.play.standings.board import at_a_glance
from campaigns.play.standings.table import Standings
from rosters.models import Crew
from rules.site.sites import river, spacing
from web.markup import fill, fill_each

PATTERNS, MOST_LABELS_IN_A_SKETCH = 6, 16
# Labels are drawn for districts this far apart, and then scaled.
USUAL_SPACING = 125


@dataclass(frozen=True)
class Colours:
    """A crew's marks on the map. Its `number` names them."""

    number: int
    crew: Crew
    banner: Picture | None
    held: int

    @property
    def pattern(self) -> int:
        return self.number % PATTERNS


@dataclass(frozen=True)
class Drawing:
    """Each region is a link to `address` and its key. With no address, it is only a sketch."""

    atlas: Atlas
    address: str = ""
    changed: Collection[str] = ()
    picked: str = ""

    @cached_property
    def colours(self) -> dict[UUID, Colours]:
        holders = [plot.holder for plot in self.atlas.plots]
        return {
            crew.pk: Colours(n, crew, self.atlas.banner_of(crew), holders.count(crew))
            for n, crew in enumerate(self.atlas.crews.values())
        }

    @property
    def height(self) -> int:
        return self.atlas.campaign.map_height

    @cached_property
    def scale(self) -> float:
        return round(min(spacing(len(self.atlas.plots), self.height) / USUAL_SPACING, 2.1), 2)

    @property
    def water(self) -> str:
        campaign = self.atlas.campaign
        board = campaign.game.scoring.map
        return board.water if board else river(campaign.map_seed or 0, self.height)

    def _links(self) -> Iterator[tuple[Region, Region]]:
        for region in (plot.region for plot in self.atlas.plots):
            others = (self.atlas.by_key[key].region for key in region.neighbours)
            yield from ((region, other) for other in others if region.key < other.key)

    @property
    def roads(self) -> str:
        return "".join(f"M{a.x} {a.y}L{b.x} {b.y}" for a, b in self._links())

    @property
    def long_roads(self) -> str:
        """Those between regions that do not lie side by side."""
        far = 2 * spacing(len(self.atlas.plots), self.height)
        links = ((a, b) for a, b in self._links() if dist((a.x, a.y), (b.x, b.y)) > far)
        return "".join(f"M{a.x} {a.y}L{b.x} {b.y}" for a, b in links)

    def outlines(self) -> SafeString:
        shape = '<clipPath id="in-{0}"><path id="edge-{0}" d="M{1}Z"/></clipPath>'
        regions = (plot.region for plot in self.atlas.plots)
        return fill_each(
            shape, ((r.key, " ".join(f"{x} {y}" for x, y in r.outline)) for r in regions)
        )

    def districts(self) -> SafeString:
        mood = self.atlas.campaign.game.mood
        layers = (
            '<use href="#edge-{0}" class="land"/>'
            '<use href="#edge-{0}" fill="url(#{1})" class="built"/>'
            '<use href="#edge-{0}" class="band" clip-path="url(#in-{0})"{2}/>'
            '<use href="#edge-{0}" class="wall"/>'
        )

        def district(plot: Plot) -> SafeString:
            key, colours = plot.region.key, plot.holder and self.colours[plot.holder.pk]
            band = fill(' stroke="url(#band-{})"', colours.number) if colours else ""
            inside = fill(layers, key, mood.texture_of(plot.region.type), band)
            if not self.address:
                return fill('<g class="{}">{}</g>', self._classes(plot), inside)
            link = '<a href="{}{}/" tabindex="-1" class="{}" data-region="{}">{}</a>'
            return fill(link, self.address, key, self._classes(plot), key, inside)

        return fill_each("{}", zip(map(district, self.atlas.plots)))

    def labels(self) -> SafeString:
        is_named = self.address or len(self.atlas.plots) <= MOST_LABELS_IN_A_SKETCH
        label = (
            '<g class="{}" data-label="{}" transform="translate({} {}) scale({})">'
            '<use class="flag"{}/>{}{}</g>'
        )
        return fill_each(
            label,
            (
                (
                    self._classes(plot),
                    plot.region.key,
                    plot.region.x,
                    plot.region.y if is_named else round(plot.region.y + 36 * self.scale),
                    self.scale if is_named else round(1.8 * self.scale, 2),
                    fill(' href="#flag-{}"', self.colours[plot.holder.pk].number)
                    if plot.holder
                    else "",
                    SafeString('<use href="#swords"/>' * plot.is_staked),
                    _words(plot) if is_named else "",
                )
                for plot in self.atlas.plots
            ),
        )

    def _classes(self, plot: Plot) -> str:
        classes = {
            f"held c{plot.holder and plot.holder.colour}": plot.holder,
            "staked": plot.is_staked,
            "changed": plot.region.key in self.changed,
            "picked": plot.region.key == self.picked,
        }
        return " ".join(["district", *(name for name, is_so in classes.items() if is_so)])


def drawn_in_full(atlas: Atlas) -> Drawing:
    address = f"{reverse('map', args=[atlas.campaign.pk])}regions/"
    return Drawing(atlas, address, {change.plot.region.key for change in atlas.lately})


def ground_of(campaign: Campaign, table: Standings, crews: list[Crew]) -> dict[str, object]:
    """For `_sketch.html`: the map, or until there is one a list of these crews' holdings."""
    if campaign.has_map:
        return {"drawing": Drawing(atlas_of(campaign, table))}
    return {"board": at_a_glance(campaign, [*crews, *table.non_players])}


def _words(plot: Plot) -> SafeString:
    region, leaders = plot.region, plot.contest.leaders if plot.contest else []
    lines = wrap(region.name, 13)
    remark = region.type if region.type != region.name else ""
    if leaders:
        level = " = ".join(claim.crew.monogram for claim in leaders[:3]) + " …" * bool(leaders[3:])
        remark = f"{level} on {leaders[0].hold}" if leaders[1:] else f"{leaders[0].hold}"
    named = fill_each('<text y="{}">{}</text>', zip(range(8, 99, 15), lines, strict=False))
    return fill('{}<text y="{}" class="type">{}</text>', named, 7 + 15 * len(lines), remark)
