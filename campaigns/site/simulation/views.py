from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.access import signed_in
from campaigns.site.simulation.sample import sample_campaign
from rules.games import all_games


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    game = all_games().get(request.POST.get("game", ""))
    if game is None:
        raise Http404
    return redirect(sample_campaign(user, game))
