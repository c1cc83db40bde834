"""Where a campaign's regions lie. The map follows its holdings as they come and go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns.core.locking import locked
from campaigns.models import Campaign, Picture, Region
from rosters.models import Holding
from rules.engine.refusal import Refusal
from rules.site.sites import HEIGHT, District, Site, Survey, gap_among, missing_links, shared_out
from web.apart import run_apart

MOST_REGIONS = 400
SURVEY, DISTRICTS = TypeAdapter(Survey), TypeAdapter(list[District])


@lru_cache(maxsize=16)
def divided(survey: Survey) -> list[District]:
    return DISTRICTS.validate_json(
        run_apart("rules.site.districts", SURVEY.dump_json(survey), seconds=60)
    )


def regions_of(campaign: Campaign, holdings: QuerySet[Holding] | None = None) -> list[Region]:
    """With their holdings, which may come annotated. A game's own are not stored until edited."""
    if not campaign.has_map:
        return []
    if campaign.game.scoring.map:
        return list(campaign.regions.all()) or fresh(campaign)
    rows = (campaign.holdings.all() if holdings is None else holdings).select_related("region")
    if not _is_in_step(found := list(rows)):
        with locked(campaign, quietly=True):
            _catch_up(campaign)
        found = list(rows.all())
    return sorted((each.region for each in found if hasattr(each, "region")), key=lambda r: r.pk)


def _is_in_step(holdings: Sequence[Holding]) -> bool:
    regions = [each.region for each in holdings if hasattr(each, "region")]
    keys = {region.key for region in regions}
    are_all_placed = len(regions) >= min(len(holdings), MOST_REGIONS)
    return are_all_placed and all(keys.issuperset(region.neighbours) for region in regions)


def fresh(campaign: Campaign) -> list[Region]:
    """A whole map, from the campaign's seed. Each crew's holdings lie together."""
    if board := campaign.game.scoring.map:
        places = [Region(campaign=campaign, place=each.name) for each in board.regions]
        centres = (
            (x, y * campaign.map_height // HEIGHT) for x, y in (r.centre for r in board.regions)
        )
        return _laid_on(places, divided(_survey(campaign, tuple(centres))))
    holdings = list(campaign.holdings.order_by("holder__created_at", "-fixed", "name", "title"))
    if len(holdings) > MOST_REGIONS:
        raise Refusal(f"A map has at most {MOST_REGIONS} regions.")
    held = defaultdict(list)
    for holding in holdings:
        held[holding.holder_id].append(holding)
    districts, unclaimed = divided(_survey(campaign, (), len(holdings))), held.pop(None, [])
    sites = [district.site for district in districts]
    places_of = shared_out(sites, list(held.values()), unclaimed, campaign.map_height)
    in_place = sorted(holdings, key=places_of.__getitem__)
    return _laid_on([Region(campaign=campaign, holding=each) for each in in_place], districts)


def _laid_on(regions: list[Region], districts: Sequence[District]) -> list[Region]:
    for number, (region, district) in enumerate(zip(regions, districts, strict=True), start=1):
        region.key, region.outline = f"r{number}", district.outline
        region.x, region.y = district.site
        region.neighbours = [f"r{n + 1}" for n in district.touching]
    return regions


def _survey(campaign: Campaign, sites: tuple[Site, ...], scattered: int = 0) -> Survey:
    is_own = campaign.map_seed is not None and campaign.pictures.filter(kind=Picture.Kind.MAP)
    return Survey(campaign.map_seed or 0, campaign.map_height, sites, scattered, bool(is_own))


def reshape(campaign: Campaign, regions: Sequence[Region], relinked: Iterable[Region] = ()) -> None:
    """Draw each round its site, and store them. Those `relinked` neighbour what they touch."""
    districts = divided(_survey(campaign, tuple((region.x, region.y) for region in regions)))
    touching = {}
    for region, district in zip(regions, districts, strict=True):
        region.outline = district.outline
        touching[region.key] = [regions[n].key for n in district.touching]
    for region in relinked:
        link(region, touching[region.key], regions)
    store(regions)


def link(region: Region, neighbours: Sequence[str], regions: Sequence[Region]) -> None:
    """Links run both ways."""
    region.neighbours = [each.key for each in regions if each.key in neighbours]
    for other in (each for each in regions if each is not region):
        others = [key for key in other.neighbours if key != region.key]
        other.neighbours = others + [region.key] * (other.key in neighbours)


def store(regions: Sequence[Region]) -> None:
    stored = [region for region in regions if region.pk]
    Region.objects.bulk_update(stored, ["title", "x", "y", "outline", "neighbours"])
    Region.objects.bulk_create(region for region in regions if not region.pk)


def _catch_up(campaign: Campaign) -> None:
    """New holdings go where there is room, and the map closes over any that have gone."""
    regions = list(campaign.regions.select_related("holding"))
    named = {key for region in regions for key in (region.key, *region.neighbours)}
    keys = (f"r{n}" for n in count(1) if f"r{n}" not in named)
    homes = {each.holding.holder_id: (each.x, each.y) for each in regions if each.holding}
    unplaced = campaign.holdings.filter(region=None).order_by("-fixed", "title")
    new: list[Region] = []
    for holding in unplaced[: MOST_REGIONS - len(regions)]:
        near = homes.get(holding.holder_id) if holding.holder_id else None
        x, y = gap_among({(each.x, each.y) for each in (*regions, *new)}, campaign.map_height, near)
        homes[holding.holder_id] = (x, y)
        new.append(Region(campaign=campaign, key=next(keys), holding=holding, x=x, y=y))
    by_key = {region.key: region for region in (*regions, *new)}
    for region in regions:
        region.neighbours = [key for key in region.neighbours if key in by_key]
    reshape(campaign, [*by_key.values()], new)
    sites = {key: (region.x, region.y) for key, region in by_key.items()}
    for one, other in list(missing_links(sites, {k: r.neighbours for k, r in by_key.items()})):
        link(by_key[one], [*by_key[one].neighbours, other], [*by_key.values()])
    store([*by_key.values()])
