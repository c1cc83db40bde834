"""Drawing the rest of a round robin afresh, around the games that have been played."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.core.feed import tell_everyone
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic
from campaigns.models import Battle, Campaign, Fixture, Round, Side
from campaigns.play.battles.selectors import meetings_in
from campaigns.play.cycles import timetable
from campaigns.play.rounds.drafting import refit, seat_crews
from campaigns.play.rounds.planning import players
from campaigns.play.rounds.selectors import is_over, with_progress
from rules.engine.facts import RoundKind
from rules.engine.refusal import Conflict
from rules.site.pairings import next_round


def redraw(actor: Actor) -> None:
    """Give today's players the games that each has left, against those whom they have met least.

    A schedule that ends in a finale keeps its rounds. Any other has as many as that takes.
    """
    campaign = actor.campaign
    with locked(campaign):
        timetable.check_running(campaign)
        if not campaign.is_scheduled:
            raise Conflict("There is no schedule to redraw.")
        ordinary = campaign.rounds.filter(kind=RoundKind.ORDINARY)
        first = next((each.number for each in with_progress(ordinary) if not is_over(each)), None)
        to_come = list(ordinary.filter(number__gte=first)) if first else []
        Fixture.objects.filter(round__in=ordinary, battle=None).delete()
        _fill(campaign, _rounds_from(campaign, to_come))
        while not campaign.game.specials and (last := ordinary.last()) and last.number > 1:
            if last.fixtures.exists():
                break
            last.delete()
        news = f"{actor.name} redrew the schedule from today."
        url = reverse("schedule", args=[campaign.pk])
        tell_everyone(campaign, news, url, by=actor.user, topic=Topic.ANNOUNCEMENTS)


def _rounds_from(campaign: Campaign, to_come: list[Round]) -> Iterator[Round]:
    yield from to_come
    while not campaign.game.specials:
        yield campaign.rounds.create(number=campaign.rounds.count() + 1, kind=RoundKind.ORDINARY)


def _fill(campaign: Campaign, rounds: Iterator[Round]) -> None:
    crews = {str(crew.pk): crew for crew in players(campaign)}
    counted = campaign.battles.exclude(status=Battle.Status.VOID)
    counted = counted.exclude(sides__crew__is_non_player=True).exclude(
        fixture__round__kind__in=[RoundKind.SPECIAL, RoundKind.FINALE]
    )
    played = Counter(
        map(str, Side.objects.filter(battle__in=counted).values_list("crew", flat=True))
    )
    games, meetings = sum(campaign.plan.blocks), meetings_in(counted)
    left = {key: games - played[key] for key in crews}
    most_meetings = ceil(games / max(1, len(crews) - 1))
    while next_round(left, meetings, most_meetings) and (round_ := next(rounds, None)):
        seated = set(map(str, round_.pairings.values_list("crew", flat=True)))
        free = {key: n for key, n in left.items() if key not in seated}
        for pair in next_round(free, meetings, most_meetings):
            seat_crews(round_.fixtures.create(), [crews[key] for key in pair])
            meetings[frozenset(pair)] += 1
            left |= {key: left[key] - 1 for key in pair}
        refit(round_)
