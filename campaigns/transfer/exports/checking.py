"""Reading all of a newly stored campaign as its pages will, before it is committed.

A game keeps free-form details on its marks, fighters and tables, and only its own rules know their
shape. So they are run on all of it here, where a failure is a refusal rather than a broken page.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string
from pydantic import ValidationError

from campaigns.club.chronicle.awards import awards
from campaigns.club.chronicle.chapters import chapters
from campaigns.club.house_rules.selectors import History
from campaigns.models import Battle, Campaign, Plan, Sequence
from campaigns.play.battles import meetings
from campaigns.play.battles.selectors import review
from campaigns.play.challenges import selectors as challenges
from campaigns.play.crews.sheets import sheet_of
from campaigns.play.rounds import drafting, planning
from campaigns.play.rounds.selectors import lines, with_progress
from campaigns.play.standings import measures
from campaigns.play.standings.board import board
from campaigns.play.standings.chart import chart
from campaigns.play.standings.strip import round_strip, season_strip
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.sequences.posted import Posted
from campaigns.sequences.screens import Screen
from campaigns.sequences.selectors import record_of
from rosters import audit, ledger
from rosters.history import history
from rosters.models import Crew
from rosters.snapshots import blank
from rules.engine.changes import applied
from rules.engine.counters import shortfalls
from rules.engine.dice import dice
from rules.engine.refusal import Refusal
from rules.site.tabletop import Scene
from scenarios.controls import arranged
from scenarios.models import Table
from scenarios.screens import SCREENS

logger = logging.getLogger(__name__)


@contextmanager
def trying(what: str) -> Iterator[None]:
    """Turn whatever goes wrong in the block into a refusal that names `what`."""
    try:
        yield
    except Refusal as refusal:
        cause = f"{refusal.field}: {refusal.message}" if refusal.field else refusal.message
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
    except KeyError as error:
        cause = f"{error} is missing, or is not part of this game."
    except Exception:
        logger.info("%s cannot be imported.", what, exc_info=True)
        cause = "It holds a value that this game’s rules cannot read."
    else:
        return
    raise Refusal(f"{what} cannot be imported. {cause[:300]}")


def rehearse(campaign: Campaign) -> None:
    with trying("An earlier version of the house rules"):
        History(campaign)[:]
    for crew in campaign.crews.all():
        with trying(f"The ledger of {crew.name}"):
            _ledger(crew)
    played = campaign.sequences.select_related(
        "crew", "house_rules", "battle__stake", "turn__cycle"
    )
    for sequence in played.iterator():
        if sequence.battle:
            sequence.battle.campaign = campaign
        with trying(f"The {sequence.kind} sequence of {sequence.crew.name}"):
            _sequence(sequence)
    for battle in campaign.battles.all():
        with trying(str(battle)):
            _battle(battle)
    for challenge in campaign.challenges.all():
        with trying(f"“{challenge}”"):
            challenges.terms_of(challenge)
            for line in challenges.scenario_of(challenge):
                if line.faces:
                    line.dice.clean(line.faces)
    for hosted in campaign.tables.select_related("table"):
        with trying(f"The table of {hosted}"):
            _table(hosted.table, {str(crew.pk) for crew in hosted.crews.all()})
    with trying("The schedule"):
        _schedule(campaign)
    with trying("The standings"):
        _standings(campaign)


def _ledger(crew: Crew) -> None:
    if differences := audit.differences(crew):
        raise Refusal(f"It does not add up: {differences[0]}.")
    game, book, then = crew.campaign.game, crew.campaign.rulebook, blank(crew)
    for entry in crew.entries.all():
        before, then = then, applied(then, ledger.changes_of(entry))
        for shortfall in shortfalls(before, then, game.counters):
            raise Refusal(f"It does not add up. {shortfall}")
        game.totals(then, book)
        game.panels(then, book)
        for fighter in then.fighters.values():
            if fighter is not before.fighters.get(fighter.id):
                game.card(fighter, then, book)
    sheet_of(then, game, book)
    game.oddities(then, book)
    history(crew)


def _sequence(sequence: Sequence) -> None:
    record = record_of(sequence)
    for line in record.transcript:
        if line.kind == "roll":
            dice(line.dice)
    for roll in (*record.dice.standing, *record.dice.abandoned):
        dice(roll.dice).clean(list(roll.faces))
    # A report's finished sequence is replayed if the report is ever amended.
    is_over = sequence.status in (Sequence.Status.FINISHED, Sequence.Status.CANCELLED)
    if is_over and not (sequence.start and sequence.kind == Sequence.Kind.BATTLE):
        return
    with suppress(Refusal):
        playthrough = playthrough_for(sequence)
        run = playthrough.run()
        if not is_over:
            sheet_of(run.crew, sequence.campaign.game, playthrough.book)
            if run.prompt:
                stored = playthrough.answers.get(run.prompt.key)
                Screen(run.prompt, stored, Posted(QueryDict()), None)


def _battle(battle: Battle) -> None:
    sides = [each.side for each in review(battle).sides]
    meetings.briefings(battle, sides)
    if not battle.is_forfeit and battle.status != Battle.Status.VOID:
        crews = [side.crew for side in sides]
        meetings.clean_details(
            battle.campaign, crews, battle.details, played=not battle.is_scheduled
        )


def _table(table: Table, crews: set[str]) -> None:
    steps = list(table.steps.all())
    for stored in (table.state, *(step.before for step in steps if step.before is not None)):
        scene = Scene(table.game, table.companion, stored)
        screen: Any = SCREENS[table.kind](scene, arranged(scene.moves.values(), None), "")
        render_to_string(screen.template, {"screen": screen, "table": table})
        if not scene.state.in_campaign or not {score.crew for score in scene.scores} <= crews:
            raise Refusal("Its players are not those that it was laid for.")
    for step in steps:
        for name in (line.dice for line in step.thrown):
            dice(name)
        if step.waiting_for:
            dice(step.waiting_for.dice)


def _schedule(campaign: Campaign) -> None:
    rounds = list(with_progress(campaign.rounds.all()))
    lines(campaign, rounds)
    if rounds:
        round_strip(campaign, rounds)
    for round_ in rounds:
        if round_.is_drafted:
            table = drafting.draft_of(round_)
            if round_.picker:
                table.choices()
    if not campaign.is_scheduled and Plan.objects.filter(campaign=campaign).exists():
        planning.outline(campaign)


def _standings(campaign: Campaign) -> None:
    layout = measures.layout_of(campaign)
    if len(layout.columns) > measures.MOST_COLUMNS or len(layout.ranking) > measures.MOST_RANKS:
        raise Refusal("They have too many columns or tie-breaks.")
    rows, cycles = awards(campaign).table.rows, list(campaign.cycles.all())
    for key in campaign.game.scoring.charted:
        chart(rows, cycles, key)
    board(campaign, [row.crew for row in rows])
    season_strip(campaign, cycles)
    challenges.order_of(cycles[-1] if cycles else None)
    chapters(campaign)
