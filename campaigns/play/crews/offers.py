"""What can be done to one fighter now, for their page."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.models import Sequence
from campaigns.play.crews import services, shopping
from rosters.models import Crew
from rules.engine.crew import Fighter
from rules.engine.deals import HOLDER
from rules.engine.fields import Pick

FIGHTER_INPUTS = ("fighter", HOLDER)


@dataclass(frozen=True)
class Offer:
    """One that `is_posted` begins something. The rest are links."""

    label: str
    url: str
    is_by_hand: bool = False
    is_posted: bool = False


def offers_for(crew: Crew, fighter: Fighter) -> Iterator[Offer]:
    if crew.campaign.is_workshop:
        yield Offer(
            "Change them in the builder", reverse("rebuild_crew", args=[crew.pk]), is_posted=True
        )
        return
    if begun := crew.sequences.filter(status=Sequence.Status.OPEN).first():
        yield Offer(f"Continue: {begun}", f"{begun.get_absolute_url()}?on={fighter.id}")
    elif shopping.is_open(crew):
        yield Offer(
            "Buy or swap their gear", reverse("go_shopping", args=[crew.pk]), is_posted=True
        )
    for deal in services.adjustments(crew)[1].deals:
        picks = (
            each for each in deal.inputs if isinstance(each, Pick) and each.key in FIGHTER_INPUTS
        )
        if any(option.key == fighter.id for each in picks for option in each.options):
            query = urlencode({"deal": deal.key, "fighter": fighter.id})
            yield Offer(deal.label, f"{reverse('adjust', args=[crew.pk])}?{query}", is_by_hand=True)
