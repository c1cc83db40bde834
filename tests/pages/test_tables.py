"""Tables outside a campaign, as a browser with no scripts plays at them."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from rules.engine.refusal import Refusal
from rules.games import all_companions
from scenarios import limits, services, urls
from scenarios.models import Table
from tests.factories import UserFactory
from tests.tables import begun, character, move

pytestmark = pytest.mark.django_db

START = reverse("start_table")
HTMX = {"HX-Request": "true"}


def tap(client, table, **data):
    table.refresh_from_db()
    response = client.post(table.get_absolute_url(), {"version": table.version, **data})
    table.refresh_from_db()
    return response


def test_every_route_is_open_to_anyone_with_the_link(visit):
    table = services.start("manhunt", UserFactory())
    assert {route.name for route in urls.urlpatterns} == {"tables", "start_table", "table"}

    for client in (visit(None), visit(UserFactory())):
        assert client.get(reverse("tables")).status_code == 200
        assert client.get(client.post(START, {"kind": "manhunt"}).url).status_code == 200
        assert tap(client, table, move="place", **{"pick.place.crim": 1}).status_code == 302


def test_a_table_is_listed_for_its_owner_and_for_browsers_that_opened_it(visit):
    table = services.start("manhunt", UserFactory())
    url, guest, stranger = table.get_absolute_url(), visit(None), visit(UserFactory())
    guest.get(url)

    listed = [url in c.get(reverse("tables")).text for c in (visit(table.owner), guest, stranger)]

    assert listed == [True, True, False]


def test_an_expired_table_says_so_before_it_is_cleared(client):
    table = begun()
    Table.objects.update(used_at=timezone.now() - timedelta(days=31))

    response = client.get(table.get_absolute_url())

    assert response.status_code == 404
    assert "30 days" in response.text


def test_a_poll_that_has_seen_everything_costs_one_query(client, django_assert_num_queries):
    table = begun()
    url = f"{table.get_absolute_url()}?seen={table.version}"

    with django_assert_num_queries(1):
        assert client.get(url, headers=HTMX).status_code == 204
    move(table, "spend_1")

    assert "Breaker 1 spends 1 AP" in client.get(url, headers=HTMX).text


def test_dice_are_tapped_in_or_rolled_and_can_be_undone(client):
    table = begun()
    tap(client, table, move="crack_0_1")
    assert tap(client, table, roll="typed").status_code == 400

    tap(client, table, roll="typed", **{"face.1": 6})
    assert table.scene().state.doors[0].state.startswith("Closing")
    tap(client, table, undo="")
    tap(client, table, move_and_roll="crack_0_1")

    assert character(table, "Breaker 1").ap == 2
    assert [step.thrown[0].by_app for step in table.steps.all()[:2]] == [True, False]


def test_a_bad_card_names_the_rule_beside_its_field_and_keeps_what_was_typed(client):
    table = services.start("crim-cards", None)
    typed = {"name": "Petty Crook", "action_1": "Shoot", "action_3": "Flee"}
    typed["action_2"] = "Charge (1-7) or Seek Cover (7-10)"
    fields = {f"text.add_crim.{key}": text for key, text in typed.items()}

    response = tap(
        client, table, move="add_crim", **fields, **{"pick.add_crim.demeanor": "Cunning"}
    )

    assert response.status_code == 400
    assert (
        '<p class="error">A split must cover 1-10 exactly, but both happen on 7.' in response.text
    )
    assert all(f'value="{text}"' in response.text for text in typed.values())


def test_names_stay_text(client):
    table = services.start("manhunt", None)
    move(table, "join", name="<b>Bo</b>")

    page = client.get(table.get_absolute_url(), {"at": '"><i>'}).text

    assert "&lt;b&gt;Bo" in page
    assert "<b>Bo" not in page
    assert '"><i>' not in page


def test_an_unknown_companion_or_library_is_refused(client):
    assert client.post(START, {"kind": "chess"}).status_code == 400
    gone = client.post(START, {"kind": "manhunt", "kit": "0" * 32})

    assert "no such library" in gone.text
    assert not Table.objects.exists()


def test_starting_is_limited_for_each_address_whatever_it_claims_to_forward(client, visit):
    def start(by=client, **extra):
        return by.post(START, {"kind": "escape-route"}, **extra)

    assert {start().status_code for _ in range(30)} == {302}

    refused = start(headers={"X-Forwarded-For": "192.0.2.9"})
    assert refused.status_code == 429
    assert "30 new tables per hour" in refused.text
    assert start(REMOTE_ADDR="192.0.2.7").status_code == 302
    assert start(visit(UserFactory())).status_code == 302


def test_moves_are_limited_too(client, monkeypatch):
    monkeypatch.setattr(limits, "MOVES", replace(limits.MOVES, most=2))
    table = begun()

    assert [tap(client, table, move="spend_1").status_code for _ in range(3)] == [302, 302, 429]
    assert character(table, "Breaker 1").ap == 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", all_companions())
def test_every_open_move_can_be_reached_on_the_page(client, kind):
    table, chance = services.start(kind, None), Random(4)
    player, url = services.Player(None, chance), table.get_absolute_url()

    for _ in range(40):
        moves = [m for m in table.scene().moves.values() if not m.barred and not m.chosen]
        moves = [m for m in moves if m.key not in ("call_it", "generate")]
        if not moves:
            break
        wanted = chance.choice([m for m in moves if m.about == "stage"] * 3 + moves)
        assert f'value="{wanted.key}"' in client.get(url, {"at": wanted.about}, headers=HTMX).text
        try:
            services.move(table, player, table.version, wanted.key, {}, app_rolls=True)
        except Refusal:
            assert wanted.inputs
