from django.urls import reverse

from tests.factories import UserFactory
from web import rates

CALCULATOR = "/api/v1/tools/special-scenarios/"
SIX_PLAYERS = {"law": 2, "chaos": 2, "underworld": 2, "rounds": 1}


def calculate(client, **options):
    return client.post(CALCULATOR, SIX_PLAYERS, content_type="application/json", **options)


def test_the_calculators_take_300_calls_a_minute(client):
    assert {calculate(client).status_code for _ in range(300)} == {200}


def test_visitors_are_limited_by_address_and_members_are_not(db, client, visit, monkeypatch):
    monkeypatch.setattr(rates, "VISITS", rates.Rate("requests", 2, "minute"))
    member = visit(UserFactory())

    assert [client.get("/").status_code for _ in range(3)] == [200, 200, 429]
    assert calculate(client, headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 429
    assert calculate(client, REMOTE_ADDR="192.0.2.9").status_code == 200
    assert client.get("/healthz").status_code == 200
    assert [member.get("/").status_code for _ in range(3)] == [200] * 3


def test_pages_allow_no_inline_script_and_no_framing(db, client):
    policy = client.get("/")["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_error_pages_are_the_sites_own(club, visit, monkeypatch):
    player = visit(club.gangs[0].owner)
    player.raise_request_exception = False
    monkeypatch.setattr("campaigns.site.views.render", lambda *_: 1 / 0)
    responses = {
        403: player.get(reverse("settings", args=[club.campaign.pk])),
        404: player.get("/nowhere/"),
        500: player.get("/"),
    }

    for status, response in responses.items():
        assert response.status_code == status
        assert 'href="/"' in response.text
        assert "ZeroDivisionError" not in response.text
