"""Playing a campaign's game with its companion, and filing the result as a report."""

from collections.abc import Sequence

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.models import Battle, HostedTable
from campaigns.play.battles import reporting, timing
from campaigns.play.battles import services as battles
from campaigns.play.rounds.fixtures import Asked
from campaigns.play.tables.selectors import line_up
from rosters.models import Crew
from rules.engine.companion import winners
from rules.engine.refusal import Conflict, Refusal
from scenarios import services as tables
from scenarios.models import Table


def start(actor: Actor, crews: Sequence[Crew], kit: Table | None = None) -> HostedTable:
    """Lay a table for these crews, in the order of the companion's seats. A crew plays at one."""
    campaign, companion = actor.campaign, actor.campaign.game.companion
    reporting.check_is_theirs(actor, crews)
    if companion is None:
        raise Refusal(f"{campaign.game.name} has no table-side companion.")
    with locked(campaign, *crews):
        timing.check_takes_reports(campaign)
        reporting.check_sides(campaign, crews)
        if busy := campaign.tables.filter(battle=None, crews__in=crews).first():
            raise Conflict(f"{busy} is still being played. Report it or abandon it first.")
        rosters, rules = [line_up(campaign, crew) for crew in crews], campaign.house_rules
        table = tables.start(
            companion.key, actor.user, kit, rosters, rules.overlay, rulebook=rules.rulebook_id
        )
        hosted = HostedTable.objects.create(table=table, campaign=campaign)
        hosted.crews.set(crews)
        return hosted


def file_report(actor: Actor, hosted: HostedTable, version: int, match: Asked = None) -> Battle:
    """Report the result as it stood at `version`. The top score wins; all level is a draw."""
    with locked(actor.campaign, hosted):
        if hosted.battle:
            return hosted.battle
        table, by_id = hosted.table, {str(crew.pk): crew for crew in hosted.crews.all()}
        tables.close(table, tables.Player(actor.user), version)
        scores = table.scene().scores
        best = [by_id[score.crew] for score in winners(scores)]
        outcome = reporting.Outcome(
            winners=best if len(best) < len(scores) else [],
            scenario=table.companion.name,
            sheets={by_id[score.crew]: score.sheet for score in scores},
        )
        crews = [by_id[score.crew] for score in scores]
        battle = reporting.report(actor, crews, outcome, match=match, is_under_way=True)
        if undone := sum(bool(step.thrown) for step in table.steps.filter(is_undone=True)):
            text = f"Rolls undone at the table: {undone}. They are in its log."
            battles.log(actor, battle, text, unusual=True)
        hosted.battle = battle
        hosted.save()
        return battle


def abandon(actor: Actor, hosted: HostedTable) -> None:
    with locked(actor.campaign, hosted):
        if hosted.battle:
            raise Conflict(f"This is already reported as {hosted.battle}.")
        progress = hosted.table.progress.lower()
        announce(
            actor.campaign,
            f"{actor.name} abandoned the table of {hosted} ({progress}).",
            by=actor.user,
        )
        hosted.table.delete()
