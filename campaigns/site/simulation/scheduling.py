"""Bots going through a scheduled game's set-up and drafts."""

from collections.abc import Sequence

from campaigns.core.access import Actor
from campaigns.models import Round
from campaigns.play.rounds import drafting, planning


def draw_up(arbitrator: Actor, blocks: Sequence[int]) -> None:
    planning.set_length(arbitrator, blocks)
    version = planning.outline(arbitrator.campaign).plan.version
    planning.pick_scenarios(arbitrator, version, {}, fill=True)
    planning.start(arbitrator)


def draft(arbitrator: Actor, round_: Round) -> None:
    chance = arbitrator.chance
    drafting.open_draft(arbitrator, round_)
    while round_.picker_id:
        choice = chance.choice(drafting.draft_of(round_).choices())
        opponents = [chance.choice(free).id for free in choice.opponents.values()]
        drafting.pick(arbitrator, round_, round_.version, choice.fixture.pk, opponents)
