from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.access import Need, sequence_for, turn_for
from campaigns.models import Sequence, Turn
from campaigns.sequences.views import leave, show, wizard
from campaigns.site.finishing import services
from rules.engine.refusal import Refusal

ROSTER_SAVED = "The roster of {crew} is up to date."
DONE: dict[str, str] = {
    Sequence.Kind.FOUNDING: "You have founded {crew}.",
    Sequence.Kind.PREPARING: "{crew}: ready to play.",
    Sequence.Kind.ACTIONS: "{crew}: actions taken.",
    Sequence.Kind.BATTLE: "The report for {crew} is in.",
}


@require_POST
def finish(request: HttpRequest, sequence_id: UUID) -> HttpResponse:
    actor, sequence = sequence_for(request.user, sequence_id, Need.PLAY, to_write=True)
    digest, on_conflict = (request.POST.get(name, "") for name in ("digest", "on_conflict"))
    try:
        services.finish(actor, sequence, digest, on_conflict)
    except Refusal as refusal:
        sequence.refresh_from_db()
        return show(request, actor, sequence, refusal=refusal)
    return _finished(request, sequence)


@require_POST
def answer_and_finish(request: HttpRequest, sequence_id: UUID) -> HttpResponse:
    response = wizard(request, sequence_id)
    actor, sequence = sequence_for(request.user, sequence_id, Need.PLAY, to_write=True)
    if response.status_code < 400 and services.finish_if_plain(actor, sequence):
        return _finished(request, sequence)
    return response


@require_POST
def take_usual(request: HttpRequest, turn_id: int) -> HttpResponse:
    actor, turn = turn_for(request.user, turn_id, Need.PLAY)
    if turn.stage != Turn.Stage.ACTIONS:  # A second tap.
        return redirect("turn", turn.pk)
    sequence = services.take_usual(actor, turn, request.POST.get("digest", ""))
    return redirect(sequence) if sequence.takes_answers else _finished(request, sequence)


def _finished(request: HttpRequest, sequence: Sequence) -> HttpResponse:
    messages.success(request, DONE.get(sequence.kind, ROSTER_SAVED).format(crew=sequence.crew))
    return leave(request, sequence)
