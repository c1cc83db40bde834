from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, sequence_for, turn_for
from campaigns.core.api.inputs import body
from campaigns.play.cycles.serializers import UsualBody
from campaigns.sequences.api import sequence_response
from campaigns.sequences.serializers import (
    FinishBody,
    SequenceSerializer,
)
from campaigns.site.finishing import services


@extend_schema(request=FinishBody, responses=SequenceSerializer, tags=["sequences"])
def finish_sequence(request: Request, sequence_id: UUID) -> Response:
    """Post a sequence's changes to the roster."""
    actor, sequence = sequence_for(request.user, sequence_id, Need.PLAY)
    given = body(FinishBody, request)
    services.finish(actor, sequence, given["digest"], given["on_conflict"])
    return sequence_response(sequence)


@extend_schema(request=UsualBody, responses=SequenceSerializer, tags=["cycles"])
def take_usual(request: Request, turn_id: int) -> Response:
    """Take the actions on offer. Their sequence is finished, unless it has more to ask or tell."""
    actor, turn = turn_for(request.user, turn_id, Need.PLAY)
    return sequence_response(services.take_usual(actor, turn, body(UsualBody, request)["digest"]))
