"""Reading a sequence and answering its prompts."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, sequence_for
from campaigns.core.api.inputs import body, query
from campaigns.models import Sequence
from campaigns.sequences import services, waivers
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.sequences.records import DiceLog, dice_log
from campaigns.sequences.selectors import record_of
from campaigns.sequences.serializers import (
    AllowanceBody,
    AnswerBody,
    RevisitQuery,
    SequenceSerializer,
)
from rules.engine.prompts import Prompt
from rules.engine.script import Playthrough, Run
from rules.engine.transcript import Asked, Line
from rules.site.summary import Section, summarise


@dataclass(frozen=True)
class State:
    """Where a sequence stands. One that takes no answers has its record and nothing more."""

    sequence: Sequence
    sections: list[Section]
    transcript: list[Line]
    dice: DiceLog
    digest: str | None = None
    step: str | None = None
    prompt: Prompt | None = None
    problem: str | None = None
    answer: Any = None
    needs_reason: bool = False
    asked: list[Asked] = field(default_factory=list)
    blocks: list[str] = field(default_factory=list)


@extend_schema(parameters=[RevisitQuery], responses=SequenceSerializer)
def read_sequence(request: Request, sequence_id: UUID) -> Response:
    """A sequence so far, with its open prompt or an earlier one."""
    _, sequence = sequence_for(request.user, sequence_id, Need.MEMBER)
    return sequence_response(sequence, at=query(RevisitQuery, request).get("at", ""))


@extend_schema(request=AnswerBody, responses=SequenceSerializer)
def answer_prompt(request: Request, sequence_id: UUID) -> Response:
    """Answer the open prompt, or change the answer to an earlier one."""
    actor, sequence = sequence_for(request.user, sequence_id, Need.PLAY)
    now = services.answer(actor, sequence, services.Reply(**body(AnswerBody, request)))
    return Response(SequenceSerializer(_playing(sequence, now.playthrough, now.run)).data)


@extend_schema(request=AllowanceBody, responses=SequenceSerializer)
def allow_rule(request: Request, sequence_id: UUID) -> Response:
    """Waive one rule for this sequence, with a reason that everyone sees."""
    actor, sequence = sequence_for(request.user, sequence_id, Need.ARBITRATE)
    waivers.allow(actor, sequence, **body(AllowanceBody, request))
    return sequence_response(sequence)


def sequence_response(sequence: Sequence, *, at: str = "", status: int = 200) -> Response:
    if at:
        services.check_takes_answers(sequence)
    if sequence.takes_answers:
        playthrough = playthrough_for(sequence)
        state = _playing(sequence, playthrough, playthrough.run(), at)
    else:
        record = record_of(sequence)
        state = State(sequence, record.sections, record.transcript, record.dice)
    return Response(SequenceSerializer(state).data, status=status)


def _playing(sequence: Sequence, playthrough: Playthrough, run: Run, at: str = "") -> State:
    prompt = playthrough.prompt_at(at, run) if at else run.prompt
    key = prompt.key if prompt else ""
    revisited = run.asked.get(key)
    return State(
        sequence=sequence,
        sections=summarise(playthrough.crew, run.changes, sequence.campaign.game, playthrough.book),
        transcript=run.transcript,
        dice=dice_log(sequence),
        digest=run.digest,
        step=revisited.step if revisited else run.step,
        prompt=prompt,
        problem=run.problem.message if run.problem and not revisited else None,
        answer=playthrough.answers.get(key),
        needs_reason=run.is_locked(key),
        asked=list(run.asked.values()),
        blocks=[rule.text for rule in run.blocks],
    )
