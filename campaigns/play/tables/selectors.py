"""The games that are being played at a table now."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.db.models import Prefetch

from campaigns.core.access import Actor
from campaigns.models import Battle, Campaign, HostedTable, Sequence
from rosters import ledger
from rosters.models import Crew
from rules.engine.crew import Crew as Roster
from rules.engine.refusal import Conflict


def unreported(campaigns: Iterable[Campaign]) -> list[HostedTable]:
    """No query is made unless one of their games has a companion."""
    hosts = [campaign for campaign in campaigns if campaign.game.companion]
    if not hosts:
        return []
    tables = HostedTable.objects.filter(campaign__in=hosts, battle=None).select_related("table")
    crews = Prefetch("crews", Crew.objects.only("name", "owner"))
    return list(tables.defer("table__state").prefetch_related(crews).order_by("-table__used_at"))


def line_up(campaign: Campaign, crew: Crew) -> Roster:
    """A crew as it sits down: without those whom it lost in games that it has yet to write up."""
    roster, companion = ledger.current(crew), campaign.game.companion
    if not companion or not companion.lost:
        return roster
    written_up = crew.sequences.filter(kind=Sequence.Kind.BATTLE, start__isnull=False)
    sides = crew.sides.filter(finished=False).exclude(battle__status__in=Battle.SETTLED)
    lost: set[str] = set()
    for side in sides.exclude(battle__sequences__in=written_up).select_related("battle"):
        side.battle.campaign = campaign
        if not side.sheet and not side.dispute:
            raise Conflict(f"{crew.name} must first finish {side.battle}, to say who came through.")
        lost.update(companion.lost(side.sheet, campaign.rulebook))
    return replace(roster, fighters={k: f for k, f in roster.fighters.items() if k not in lost})


def tasks(actor: Actor, tables: Iterable[HostedTable]) -> Iterator[tuple[str, str]]:
    for hosted in tables:
        if hosted.campaign_id == actor.campaign.pk and any(map(actor.owns, hosted.crews.all())):
            verb = "File the report of" if hosted.table.is_over else "Go back to the table:"
            yield f"{verb} {hosted}", hosted.get_absolute_url()
