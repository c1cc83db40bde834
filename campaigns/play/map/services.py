"""Drawing a campaign's map, and changing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed
from campaigns.core.locking import locked
from campaigns.core.pictures import services as pictures
from campaigns.models import Campaign, Picture, Region
from campaigns.models.campaign import GREATEST_SEED
from campaigns.play.map import layout
from rules.engine.refusal import Conflict, Refusal
from rules.site.sites import LEAST_HEIGHT, MOST_HEIGHT, WIDTH
from web.names import is_among

LEAST_APART = 12


@dataclass(frozen=True)
class Edit:
    """Whatever is None stays. To `relink` a region makes it neighbour whatever it then touches."""

    name: str | None = None
    x: int | None = None
    y: int | None = None
    neighbours: Sequence[str] | None = None
    relink: bool = False


def check_has_ground(campaign: Campaign) -> None:
    if not (campaign.game.stakes or campaign.game.scoring.map):
        raise Refusal(f"{campaign.game.name} has no ground to put on a map.")


def draw(actor: Actor, seed: int | None = None) -> None:
    """Afresh. Regions keep their names, but not where they were moved or linked to."""
    campaign = actor.campaign
    check_has_ground(campaign)
    with locked(campaign):
        if not (campaign.game.scoring.map or campaign.holdings.exists()):
            words = campaign.game.words
            raise Conflict(f"There are no {words.holdings} until a {words.crew} is founded.")
        titles = dict(campaign.regions.filter(holding=None).values_list("place", "title"))
        campaign.map_seed = actor.chance.randint(1, GREATEST_SEED) if seed is None else seed
        campaign.save(update_fields=["map_seed"])
        regions = layout.fresh(campaign)
        for region in regions:
            region.title = titles.get(region.place, "")
        campaign.regions.all().delete()
        layout.store(regions)


def lay_picture(actor: Actor, raw: bytes) -> Picture:
    """The map takes the picture's shape, and is drawn first if it never has been."""
    campaign, subject = actor.campaign, pictures.Subject(Picture.Kind.MAP)
    check_has_ground(campaign)
    prints = pictures.prepare(actor, subject, raw)
    height = round(WIDTH * prints.height / prints.width)
    if not LEAST_HEIGHT <= height <= MOST_HEIGHT:
        raise Refusal(
            "A map can be three times as wide as it is high, or twice as high.", field="file"
        )
    with locked(campaign):
        picture = pictures.put_up(actor, subject, prints)
        regions = layout.regions_of(campaign) if campaign.map_seed is not None else []
        for region in regions:
            region.y = region.y * height // campaign.map_height
        campaign.map_height = height
        campaign.save(update_fields=["map_height"])
        if len({(region.x, region.y) for region in regions}) == len(regions) > 0:
            layout.reshape(campaign, regions)
        else:
            draw(actor, campaign.map_seed)
        return picture


def set_adjoining(actor: Actor, stakes_adjoin: bool) -> None:
    campaign = actor.campaign
    with locked(campaign):
        if not (campaign.game.stakes and campaign.has_map):
            raise Conflict("That rule needs a map, and ground that is staked.")
        if campaign.stakes_adjoin != stakes_adjoin:
            campaign.stakes_adjoin = stakes_adjoin
            campaign.save(update_fields=["stakes_adjoin"])
            rule = "only a neighbouring" if stakes_adjoin else "any"
            holding = campaign.game.words.holding
            announce_deed(actor, f"changed the house rules: a challenge is for {rule} {holding}.")


def edit(actor: Actor, key: str, change: Edit) -> None:
    campaign = actor.campaign
    with locked(campaign):
        if campaign.map_seed is None and campaign.game.scoring.map:
            draw(actor, 0)
        regions = layout.regions_of(campaign)
        region = next((each for each in regions if each.key == key), None)
        if region is None:
            raise Conflict("That region is no longer on the map.")
        others = [each for each in regions if each is not region]
        if change.name is not None:
            _rename(region, change.name, others)
        if change.neighbours is not None:
            if not set(change.neighbours) <= {each.key for each in others}:
                raise Refusal("Each must be another region of this map.", field="neighbours")
            layout.link(region, change.neighbours, regions)
        if _move(region, change, others) or change.relink:
            layout.reshape(campaign, regions, [region] * change.relink)
        else:
            layout.store(regions)


def _rename(region: Region, name: str, others: Sequence[Region]) -> None:
    if name != region.name and is_among(name, [each.name for each in others]):
        raise Refusal(f"Another region is called {name}.", field="name")
    if region.holding:
        region.holding.title = name
        region.holding.save(update_fields=["title"])
    else:
        region.title = name


def _move(region: Region, change: Edit, others: Sequence[Region]) -> bool:
    site = (region.x if change.x is None else change.x, region.y if change.y is None else change.y)
    if site == (region.x, region.y):
        return False
    if site[1] > (height := region.campaign.map_height):
        raise Refusal(f"The map is {height} high.", field="y")
    for other in others:
        if dist(site, (other.x, other.y)) < LEAST_APART:
            raise Refusal(f"That is on top of {other.name}.", field="x")
    region.x, region.y = site
    return True
