from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns.site.simulation.sample import public_sample, sample_campaign
from rules.games import all_games


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    """A user gets one of their own to play with, and a visitor one to look at."""
    game = all_games().get(request.POST.get("game", next(iter(all_games()))))
    if game is None:
        raise Http404
    user = request.user
    return redirect(sample_campaign(user, game) if isinstance(user, User) else public_sample(game))
