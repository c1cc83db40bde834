from collections.abc import Iterator
from itertools import groupby

from django.db.models import QuerySet

from campaigns.models import Region


def faults_in(regions: QuerySet[Region]) -> Iterator[str]:
    """A link to a region that has gone is no fault: the map mends that when it is next read."""
    rows = regions.select_related("campaign", "holding").order_by("campaign", "pk")
    for campaign, own in groupby(rows, lambda region: region.campaign):
        by_key, board = {region.key: region for region in own}, campaign.game.scoring.map
        places = sorted(region.place for region in by_key.values())
        if places != (sorted(each.name for each in board.regions) if board else [""] * len(places)):
            yield f"{campaign}: its regions are not the game’s"
        if len({(region.x, region.y) for region in by_key.values()}) < len(by_key):
            yield f"{campaign}: two regions lie on one spot"
        for region in by_key.values():
            linked = [by_key[key] for key in region.neighbours if key in by_key]
            if any(other is region or region.key not in other.neighbours for other in linked):
                yield f"{campaign} / {region}: one of its links does not run both ways"
            if region.y > campaign.map_height or bool(region.holding) == bool(board):
                yield f"{campaign} / {region}: it is off the map, or stands for nothing"
