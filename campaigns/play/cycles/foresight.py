"""What defaults would do with a turn: its remaining sequences are played, and nothing is kept."""

from dataclasses import replace
from uuid import uuid4

from campaigns.models import Cycle, Sequence, Turn
from campaigns.sequences.playthroughs import playthrough_for
from rosters.snapshots import snapshot
from rules.engine.facts import CycleFacts
from rules.engine.script import Playthrough
from rules.site.defaults import rehearse

Kind = Sequence.Kind
IN_ORDER = (Kind.ACTIONS, Kind.INCOME, Kind.RANKS, Kind.UPDATE)


def foreseen_defaults(cycle: Cycle, turn: Turn) -> list[str]:
    campaign = cycle.campaign
    game, book, season = campaign.game, campaign.rulebook, campaign.game.season
    assert season is not None
    begun = {each.kind: each for each in turn.sequences.select_related("house_rules")}
    left = [kind for kind in IN_ORDER if kind not in begun or begun[kind].takes_answers]
    facts = CycleFacts(cycle.number, cycle.phase, unattended=True)
    now = crew = snapshot(turn.crew)
    lines = []
    for kind in left:
        if sequence := begun.get(kind):
            sequence.campaign = campaign
            playthrough = replace(playthrough_for(sequence), facts=facts)
        else:
            playthrough = Playthrough(
                getattr(season, kind), crew, book, facts, game.counters, uuid4()
            )
        crew, foretold = rehearse(playthrough)
        lines += foretold
    lines += season.foresee_defaults(now, book, Kind.ACTIONS not in left)
    own_tables = [extra.name for extra in book.extras if extra.sequence in left]
    return lines + [f"{name} is rolled too, which may change this." for name in own_tables]
