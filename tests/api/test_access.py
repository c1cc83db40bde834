import re

import pytest

from campaigns.core.api import errors
from campaigns.models import Campaign
from campaigns.site.api import urls
from tests.api.caller import ROOT, Caller, check_against_schema
from tests.api.routes import ROUTES
from tests.api.routes.world import staged, undone
from tests.factories import UserFactory

OUTSIDE_THE_SCHEMA = ("schema/", "docs/")


def served(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + re.sub(r"<\w+:(\w+)>", r"{\1}", str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from served(pattern.url_patterns, path)
        elif pattern.callback is not errors.no_such_route:
            view = getattr(pattern.callback, "cls", None)
            methods = set(view().allowed_methods) - {"OPTIONS"} if view else {"GET"}
            yield from (f"{method} {path}" for method in methods)


def test_the_table_has_every_route():
    assert sorted(map(str, ROUTES)) == sorted(served(urls.urlpatterns))


@pytest.mark.slow
def test_every_route_admits_exactly_its_roles(world):
    callers = {role: Caller(user) for role, user in world.users.items()}
    refusals = {"anonymous": 401, "outsider": 404}
    wrong = []

    for route, path, body in staged(world, ROUTES):
        for role, caller in callers.items():
            with undone():
                response = caller.send(route.method, path, body)
            wanted = (
                route.status
                if role in route.allowed
                else refusals.get(role, 404 if route.is_hidden else 403)
            )
            if response.status_code != wanted:
                wrong.append(f"{route} as {role}: {response.status_code} {response.content[:200]}")
            elif role == "arbitrator" and path not in OUTSIDE_THE_SCHEMA:
                check_against_schema(route.method, ROOT + path, response)

    assert wrong == []


@pytest.mark.slow
def test_a_public_campaign_opens_only_its_public_routes(world):
    Campaign.objects.update(is_public=True)
    strangers = {401: Caller(), 403: Caller(world.users["outsider"])}
    inside = [route for route in ROUTES if not ("outsider" in route.allowed or route.is_hidden)]
    wrong = []

    # With no body, a 400 would show that input was checked before the caller was.
    for route, path, _ in staged(world, inside):
        for refusal, caller in strangers.items():
            status = caller.send(route.method, path).status_code
            if status != (200 if route.public else refusal):
                wrong.append(f"{route}: {status}")

    assert wrong == []


def test_a_revoked_token_is_asked_to_sign_in(club, player):
    club.gangs[0].owner.tokens.all().delete()

    response = player.send("GET", "campaigns/")

    assert response.status_code == 401
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_browser_session_is_not_a_token(club, home, visitor):
    visitor.client.force_login(club.arbitrator.user)

    response = visitor.send("GET", home)

    assert response.status_code == 401
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_player_cannot_act_for_others(club, home):
    bystander = Caller(club.join().user)
    report = {"crews": [gang.pk for gang in club.gangs], "winners": []}
    founding = {"name": "Furies", "faction": "House Escher"}

    bystander.post(home + "battles/", report, expect=403)
    bystander.post(home + "crews/", founding | {"guest_name": "Sam"}, expect=403)
    bystander.post(home + "crews/", founding | {"player": club.join().name}, expect=403)


def test_only_arbitrators_see_a_claim_code_and_it_works_once(club, home, arbitrator, player):
    guest = club.found("Ghosts", guest="Sam")

    codes = [crew["claim_code"] for crew in arbitrator.results(home + "crews/")]
    assert codes == [None, None, guest.claim_code]
    assert {crew["claim_code"] for crew in player.results(home + "crews/")} == {None}
    assert player.get(f"crews/{guest.pk}/")["claim_code"] is None

    claimed = Caller(UserFactory(username="sam")).post(f"claims/{codes[2]}/accept/")
    assert (claimed["player"], claimed["is_guest"]) == ("sam", False)
    Caller(UserFactory()).post(f"claims/{codes[2]}/accept/", expect=409)
