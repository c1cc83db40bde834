"""What ending a campaign would leave undone, and the seasons before and after it."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from campaigns.core.access import Actor
from campaigns.models import Battle, Campaign, Cycle, Fixture, HostedTable, Member, Turn
from campaigns.play.battles.selectors import battles_of
from campaigns.play.cycles import timetable
from campaigns.play.tables.selectors import unreported
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from web.names import Alphabetical


@dataclass(frozen=True)
class Outstanding:
    """`late` are the crews that have not finished the end of the current `cycle`."""

    battles: list[Battle]
    tables: list[HostedTable]
    founding: list[Crew]
    late: list[Crew]
    cycle: Cycle | None
    cycles_left: int
    matches_left: int

    def __bool__(self) -> bool:
        return any(vars(self).values())


def outstanding(campaign: Campaign) -> Outstanding:
    cycle = timetable.current_cycle(campaign)
    turns = Turn.objects.filter(cycle__campaign=campaign).exclude(stage=Turn.Stage.DONE)
    return Outstanding(
        battles=list(battles_of(campaign).exclude(status__in=Battle.SETTLED).order_by("number")),
        tables=unreported([campaign]),
        founding=list(
            campaign.crews.filter(status=CrewStatus.FOUNDING).order_by(Alphabetical("name"))
        ),
        late=[turn.crew for turn in turns.select_related("crew")],
        cycle=cycle,
        cycles_left=len(timetable.cycles_ahead(campaign)) if cycle else 0,
        matches_left=Fixture.objects.filter(round__campaign=campaign, battle=None).count(),
    )


def other_seasons(actor: Actor) -> list[Campaign]:
    """The season before and any after, of those that this user may see."""
    campaign = actor.campaign
    linked = Q(previous_season=campaign) | Q(pk=campaign.previous_season_id)
    is_member = Exists(Member.objects.filter(campaign=OuterRef("pk"), user=actor.user))
    return list(
        Campaign.objects.filter(linked, Q(is_public=True) | is_member).order_by("created_at")
    )
