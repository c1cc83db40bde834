"""Whose a card library is, how long it lasts, and what hunts save to it."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from campaigns.club.people.deleting import delete_account
from campaigns.play.tables import services as hosting
from scenarios import services, tasks
from scenarios.models import Table
from scenarios.services import Player
from tests.api.caller import Caller
from tests.factories import PASSWORD, UserFactory
from tests.rules.urban_manhunt.hunts import a_crim
from tests.tables import Zone, move, undo

pytestmark = pytest.mark.django_db


@pytest.fixture
def owned():
    library = services.start("crim-cards", UserFactory())
    move(library, "rename", by=Player(library.owner), name="Club cards")
    return library


@pytest.fixture
def a_year_passes(monkeypatch):
    def wait():
        then = timezone.now() + timedelta(days=365)
        monkeypatch.setattr(timezone, "now", lambda: then)
        tasks.clear_expired()

    return wait


def started(client, kind="crim-cards", **more):
    url = client.post(reverse("start_table"), {"kind": kind, **more}).url
    return Table.objects.get(pk=url.split("/")[-2])


def add_deck(client, library, name):
    library.refresh_from_db()
    form = {"version": library.version, "move": "add_deck", "text.add_deck.name": name}
    return client.post(library.get_absolute_url(), form)


def owner_of(table):
    return Table.objects.get(pk=table.pk).owner


def has_crook(table):
    state = Table.objects.get(pk=table.pk).scene().state
    return "Crook" in [crim.name for crim in getattr(state, "library", state).crims]


# How long it lasts


def test_a_library_that_was_typed_into_outlasts_the_tables(client, a_year_passes):
    typed, _, hunt = started(client), started(client), started(client, "manhunt")
    add_deck(client, typed, "Ours")
    copy = started(client, kit=typed.pk)
    move(hunt, "begin")

    a_year_passes()

    assert set(Table.objects.all()) == {typed, copy}
    assert "Ours" in client.get(typed.get_absolute_url()).text
    assert Caller().get(f"tables/{typed.pk}/")["expires_at"] is None


def test_upgrading_keeps_the_libraries_that_were_typed_into(a_year_passes):
    typed, _, hunt = (services.start(kind, None) for kind in ("crim-cards",) * 2 + ("manhunt",))
    Table.objects.filter(pk__in=[typed.pk, hunt.pk]).update(version=3)

    import_module("scenarios.migrations.0003_keep_typed_libraries").keep_typed_libraries(apps, None)
    a_year_passes()

    assert list(Table.objects.all()) == [typed]


def test_a_deleted_accounts_library_expires(owned, a_year_passes):
    delete_account(owned.owner)

    a_year_passes()

    assert not Table.objects.exists()


# Whose it is


@pytest.mark.parametrize("way_in", ["account_signup", "account_login"])
def test_a_guests_library_is_theirs_once_they_sign_up_or_in(client, visit, way_in):
    mine, friends = started(client), started(visit(None))
    for library in (mine, friends):
        add_deck(client, library, "Ours")
    if way_in == "account_login":
        UserFactory(username="ana")
    form = dict.fromkeys(("password", "password1", "password2"), PASSWORD)

    client.post(reverse(way_in), {"username": "ana", "login": "ana", **form})

    assert (owner_of(mine).username, owner_of(friends)) == ("ana", None)
    assert mine.get_absolute_url() in visit(owner_of(mine)).get(reverse("tables")).text


def test_a_signed_in_friend_can_help_with_a_guests_library_but_does_not_take_it(client, visit):
    library = started(client)

    assert add_deck(visit(UserFactory()), library, "Theirs").status_code == 302

    assert owner_of(library) is None
    assert add_deck(client, library, "Ours").status_code == 302


def test_a_library_that_no_browser_started_goes_to_the_first_who_types_in_it(client):
    library, user = services.start("crim-cards", None), UserFactory()
    add_deck(client, library, "Ours")

    client.force_login(user)

    assert owner_of(library) == user


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_only_its_owner_changes_a_library(owned, visit, is_signed_in):
    user, url, path = UserFactory() if is_signed_in else None, owned.get_absolute_url(), "tables/"
    client, api, seen = visit(user), Caller(user), {"version": owned.version}

    refused = add_deck(client, owned, "Half typed")
    assert (refused.status_code, "Half typed" in refused.text) == (403, True)
    assert client.post(url, seen | {"undo": ""}).status_code == 403
    api.post(f"{path}{owned.pk}/move/", seen | {"key": "clear"}, expect=403)
    api.post(f"{path}{owned.pk}/undo/", seen, expect=403)

    assert 'name="move"' not in client.get(url, {"at": "crim_1"}).text
    assert api.get(f"{path}{owned.pk}/")["editor"] == owned.owner.username
    Caller(owned.owner).post(f"{path}{owned.pk}/move/", seen | {"key": "clear"})


def test_others_hunt_with_a_library_or_copy_it(owned, client):
    user = UserFactory()
    hunt = started(client, "manhunt", kit=owned.pk)
    copy = Caller(user).post("tables/", {"kind": "crim-cards", "kit": owned.pk})

    Caller(user).post(f"tables/{copy['id']}/move/", {"version": 0, "key": "clear"})

    assert hunt.scene().state.library.name == "Club cards"
    assert (copy["progress"], copy["editor"]) == ("Copy of Club cards", user.username)
    assert len(Table.objects.get(pk=owned.pk).scene().state.crims) == 6


# What hunts save to it


def test_a_crim_added_in_a_hunt_is_in_the_library_for_the_next(owned):
    hunt = services.start("manhunt", None, owned)
    move(owned, "add_deck", by=Player(owned.owner), name="Added meanwhile")

    move(hunt, "add_crim", by=Player(owned.owner), **a_crim("Hide (1-2) or Flee (3-10)"))

    owned.refresh_from_db()
    saved, played = owned.scene().state.crims[-1], hunt.scene().state.library.crims[-1]
    assert saved.model_dump(exclude={"id"}) == played.model_dump(exclude={"id"})
    assert owned.scene().state.decks[-1].name == "Added meanwhile"
    assert hunt.scene().state.unsaved == []


def test_a_hunt_with_no_library_is_given_one(client):
    hunt, user = started(client, "manhunt"), UserFactory()
    move(hunt, "add_crim", by=Player(None, guest=hunt.guest), **a_crim())

    assert hunt.kit.get_absolute_url() in client.get(reverse("tables")).text
    assert Caller().get(f"tables/{hunt.pk}/")["kit"] == str(hunt.kit_id)
    client.force_login(user)
    assert (has_crook(hunt.kit), owner_of(hunt.kit)) == (True, user)


def test_another_players_crim_waits_for_the_librarys_owner_even_after_the_hunt(owned):
    hunt = services.start("manhunt", owned.owner, owned)
    move(hunt, "add_crim", **a_crim())
    assert (has_crook(hunt), has_crook(owned)) == (True, False)
    assert f"Only {owned.owner} can change" in hunt.steps.get().said[-1].text
    move(hunt, "begin")
    move(hunt, "call_it")

    with pytest.raises(PermissionDenied):
        move(hunt, "save_20")
    move(hunt, "save_20", by=Player(owned.owner))

    assert has_crook(owned)
    assert "save_20" not in hunt.scene().moves


def test_a_hunt_never_overwrites_the_librarys_crim_of_the_same_name():
    library = services.start("crim-cards", None)
    hunt = services.start("manhunt", None, library)
    move(library, "add_crim", **a_crim(points=9))

    move(hunt, "add_crim", **a_crim(points=2))

    library.refresh_from_db()
    assert [table.steps.count() for table in (hunt, library)] == [1, 1]
    assert "already one called Crook" in hunt.steps.get().said[-1].text


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_undo_takes_the_crim_out_of_a_library_that_has_not_moved_on(has_moved_on):
    library = services.start("crim-cards", None)
    hunt = services.start("manhunt", None, library)
    move(hunt, "add_crim", **a_crim())
    if has_moved_on:
        move(library, "rename", name="Club cards")

    undo(hunt)

    assert (has_crook(hunt), has_crook(library)) == (False, has_moved_on)


def test_undo_in_a_hunt_is_no_way_into_someone_elses_library(owned):
    hunt = services.start("manhunt", None, owned)
    move(hunt, "add_crim", by=Player(owned.owner), **a_crim())

    undo(hunt)

    assert (has_crook(hunt), has_crook(owned)) == (False, True)


def test_a_league_hunt_saves_to_a_guests_library_and_keeps_its_link_from_spectators():
    zone, library = Zone("Neon", "Rust"), services.start("crim-cards", None, guest="a browser")
    seat = zone.actor_for(zone.gangs[0])
    hunt = hosting.start(seat, zone.gangs, library).table

    move(hunt, "add_crim", by=Player(seat.user), **a_crim())

    assert has_crook(library)
    assert Caller(zone.join().user).get(f"tables/{hunt.pk}/")["kit"] is None
