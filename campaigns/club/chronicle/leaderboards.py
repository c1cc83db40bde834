"""Which fighters lead in what. The titles are ours, and carry no prize."""

from dataclasses import dataclass
from operator import methodcaller

from django.utils.text import capfirst

from campaigns.models import Campaign
from campaigns.play.live.takedowns import takedowns_in
from rosters.models import Fighter
from rosters.snapshots import fighter_value
from rules.engine.game import Feat
from web.names import alphabetical

PLACES = 5


@dataclass(frozen=True)
class Place:
    """Those who are level share a `place`."""

    place: int
    fighter: Fighter
    figure: int


@dataclass(frozen=True)
class Leaderboard:
    title: str
    label: str
    places: list[Place]

    @property
    def winners(self) -> list[Place]:
        """Nobody, if a crowd would share it."""
        first = [each for each in self.places if each.place == 1]
        return first if len(first) < PLACES else []


def leaderboards(campaign: Campaign) -> list[Leaderboard]:
    """As the rosters stand, the dead included. One that nobody has scored in is left out."""
    rows = Fighter.objects.filter(crew__campaign=campaign, crew__is_non_player=False, struck=False)
    fighters = sorted(rows.select_related("crew", "photo"), key=lambda f: alphabetical(f.name))
    values = [fighter_value(each) for each in fighters]
    boards = []
    for feat in _feats(campaign):
        scored = zip(fighters, map(feat.count, values), strict=True)
        ranked = sorted((each for each in scored if each[1] > 0), key=lambda each: -each[1])
        figures = [figure for _, figure in ranked]
        places = [Place(figures.index(n) + 1, fighter, n) for fighter, n in ranked[:PLACES]]
        boards += [Leaderboard(feat.title, feat.label, places)] * bool(places)
    return boards


def _feats(campaign: Campaign) -> list[Feat]:
    game = campaign.game
    counted = (each for each in game.counters.values() if each.on_fighters and not each.working)
    feats = [*game.scoring.feats] or [
        Feat(f"Most {each.label}", capfirst(each.label), methodcaller("count", each.key))
        for each in counted
    ]
    victors = [each.by.id for each in takedowns_in(campaign, campaign.live_battles.all())]
    return [*feats, Feat("Most Feared", "Victims in live play", lambda f: victors.count(f.id))]
