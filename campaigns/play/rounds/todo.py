"""What the schedule needs of a user."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.models import Fixture, Pairing, Round
from campaigns.play.rounds.selectors import is_over, is_unseated, needs_pairing
from rosters.models import Crew


def unplayed(crews: Sequence[Crew]) -> dict[Fixture, list[Crew]]:
    """The fixtures that these crews have yet to begin, earliest first, with who is in each."""
    theirs = Fixture.objects.filter(pairings__crew__in=crews, battle=None)
    seats = Pairing.objects.filter(fixture__in=theirs).select_related("crew", "fixture__round")
    fixtures = defaultdict(list)
    for pairing in seats.order_by("round__number", "pk"):
        fixtures[pairing.fixture].append(pairing.crew)
    return fixtures


def tasks(
    actor: Actor, rounds: Sequence[Round], fixtures: dict[Fixture, list[Crew]], own: Sequence[Crew]
) -> Iterator[tuple[str, str]]:
    """`rounds` are the campaign's, `with_progress`."""
    campaign = actor.campaign
    if campaign.finished_at:
        return
    if campaign.game.specials and not campaign.is_scheduled:
        text = "Finish the campaign's set-up" if actor.arbitrates else "Help to pick the scenarios"
        yield text, reverse("schedule", args=[campaign.pk])
    for round_ in rounds:
        if any(crew.pk == round_.picker_id for crew in own):
            yield (
                f"It is your pick in the draft for round {round_.number}",
                round_.get_absolute_url(),
            )
    undrafted = next(filter(is_unseated, rounds), None)
    for fixture, crews in fixtures.items():
        round_ = fixture.round
        if set(crews) & set(own) and not (undrafted and undrafted.number <= round_.number):
            against = " and ".join(crew.name for crew in crews if crew not in own)
            yield f"{round_}: play {against}", round_.get_absolute_url()
            break
    for round_ in filter(needs_pairing, rounds) if actor.arbitrates else ():
        yield f"Pair the rest of round {round_.number} by hand", round_.get_absolute_url()
    current = next((round_ for round_ in rounds if not is_over(round_)), None)
    if actor.arbitrates and current and current.is_drafted and not current.order:
        yield f"Open the draft for round {current.number}", current.get_absolute_url()
