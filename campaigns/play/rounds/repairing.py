"""The arbitrator's hand on the schedule: pairing, unpairing, and players who drop out."""

from collections.abc import Iterator
from collections.abc import Sequence as Many
from contextlib import contextmanager

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.models import Fixture, Proposal, Round
from campaigns.play.rounds.drafting import refit, seat_crews, unseat
from campaigns.play.rounds.fixtures import follow_finale
from campaigns.play.rounds.selectors import is_over, with_progress
from rosters.models import Crew
from rules.engine.refusal import Conflict, Refusal


def pair(
    actor: Actor, round_: Round, version: int, crews: Many[Crew], scenario: Proposal | None = None
) -> None:
    """Seat crews together. In an ordinary round, two whom that leaves alone play each other."""
    campaign, most = actor.campaign, actor.campaign.game.most_sides
    with locked(campaign, round_, *crews):
        _check_version(round_, version)
        if not 2 <= len(set(crews)) == len(crews) <= most:
            raise Refusal(f"Pick 2{f' to {most}' if most > 2 else ''} of them.", field="crews")
        if not set(crews) <= set(campaign.crews.entered()):
            raise Refusal("Only those still in this campaign can be paired.", field="crews")
        if round_.is_drafted and not round_.order:
            raise Conflict("Open the draft first, so that the round has its order.")
        if round_.is_drafted and (scenario is None or scenario.campaign_id != campaign.pk):
            raise Refusal("Pick the scenario that they play.", field="scenario")
        broken = list(round_.fixtures.filter(pairings__crew__in=crews).distinct())
        jilted = campaign.crews.filter(pairings__fixture__in=broken).order_by("created_at")
        left_alone = [crew for crew in jilted if crew not in crews and crew.is_in_play]
        for fixture in broken:
            unseat(fixture)
        if round_.is_drafted and scenario:
            waiting = round_.fixtures.filter(pairings=None, scenario=scenario).first()
            seat_crews(
                waiting or round_.fixtures.create(kind=scenario.kind, scenario=scenario), crews
            )
        else:
            for group in (crews, left_alone) if len(left_alone) == 2 else (crews,):
                seat_crews(round_.fixtures.create(), group)
        refit(round_)
        names = " and ".join(crew.name for crew in crews)
        announce(campaign, f"{actor.name} paired {names} in {str(round_).lower()}.", by=actor.user)


def unpair(actor: Actor, round_: Round, version: int, match: int) -> None:
    with locked(actor.campaign, round_):
        _check_version(round_, version)
        fixture = round_.fixtures.filter(pk=match).exclude(pairings=None).first()
        if fixture is None:
            raise Refusal("That is not a match of this round.", field="match")
        unseat(fixture)
        refit(round_)
        follow_finale(actor.campaign)


@contextmanager
def losing(crew: Crew) -> Iterator[None]:
    """Mend the schedule around a block in which a crew leaves: its opponents get byes."""
    # A round that is over stays so, even if it has no seats for those who joined since.
    unfinished = [each for each in with_progress(crew.campaign.rounds.all()) if not is_over(each)]
    yield
    for fixture in Fixture.objects.filter(pairings__crew=crew, battle=None):
        unseat(fixture)
    for round_ in unfinished:
        refit(round_)
    follow_finale(crew.campaign)


def _check_version(round_: Round, version: int) -> None:
    if version != round_.version:
        raise Conflict("The round has changed since you opened it. Please look again.")
