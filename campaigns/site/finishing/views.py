from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.core.access import Need, sequence_for
from campaigns.models import Sequence
from campaigns.sequences.views import leave, show
from campaigns.site.finishing import services
from rules.engine.refusal import Refusal

ROSTER_SAVED = "The roster of {crew} is up to date."
DONE: dict[str, str] = {
    Sequence.Kind.FOUNDING: "You have founded {crew}.",
    Sequence.Kind.PREPARING: "{crew}: ready to play.",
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
    messages.success(request, DONE.get(sequence.kind, ROSTER_SAVED).format(crew=sequence.crew))
    return leave(request, sequence)
