"""Requests from an old page: sent twice, or crossed with another phone's."""

import pytest

from rules.engine.refusal import Conflict
from scenarios import limits, services
from scenarios.stale import Repeated
from tests.api.caller import Caller
from tests.factories import UserFactory
from tests.rules.urban_manhunt.hunts import a_crim, slots
from tests.tables import NOBODY, begun, character, move, undo

pytestmark = pytest.mark.django_db

DECK = 19  # After six crims and twelve cards.


@pytest.fixture
def library():
    return services.start("crim-cards", None)


def form(table, key, **changes):
    """All that a page's form sends."""
    return {each.key: each.default for each in table.scene().moves[key].inputs} | changes


def posted(table, key, **changes):
    inputs, values = table.scene().moves[key].inputs, form(table, key, **changes)
    fields = {f"{each.kind}.{key}.{each.key}": values[each.key] for each in inputs}
    return {"version": table.version, "move": key, **fields}


def runner(library):
    library.refresh_from_db()
    return library.scene().state.crim(1)


@pytest.mark.parametrize(
    ("kind", "key", "values"),
    [
        ("crim-cards", "add_crim", a_crim()),
        ("crim-cards", "edit_crim_1", {"points": 7}),
        ("crim-cards", f"add_card_{DECK}", slots()),
        ("crim-cards", "copy_card_7", {}),
        ("crim-cards", "clear", {}),
        ("manhunt", "join", {"name": "Bo"}),
        ("manhunt", "place", {"crim": "1"}),
        ("escape-route", "add_breakers", {"name": "Bo"}),
        ("escape-route", "edit_1", {"key_card": True}),
        ("escape-route", "roll", {}),
    ],
)
def test_a_move_that_is_sent_again_counts_once_even_after_it_is_undone(kind, key, values):
    table = services.start(kind, None)
    services.move(table, NOBODY, 0, key, values)

    with pytest.raises(Repeated):
        services.move(table, NOBODY, 0, key, values)
    undo(table)
    with pytest.raises(Conflict):
        services.move(table, NOBODY, 0, key, values)

    assert table.steps.count() == 1


def test_a_late_repeat_of_an_edit_leaves_a_newer_edit_alone(library):
    services.move(library, NOBODY, 0, "edit_crim_1", {"points": 7})
    move(library, "edit_crim_1", points=9)

    with pytest.raises(Repeated):
        services.move(library, NOBODY, 0, "edit_crim_1", {"points": 7})

    assert runner(library).points == 9


def test_a_page_shows_a_second_tap_as_done_and_makes_it_once(client):
    table = begun()
    taps = [{"move": "spend_1"}, {"move": "crack_0_1"}, {"roll": "typed", "face.1": 6}]
    taps += [{"move": "crack_0_2"}, {"roll": "app"}, {"undo": ""}]

    for tap in taps:
        seen = table.version
        sent = [client.post(table.get_absolute_url(), {"version": seen, **tap}) for _ in range(2)]
        table.refresh_from_db()
        assert ([each.status_code for each in sent], table.version) == ([302, 302], seen + 1)

    assert [character(table, f"Breaker {n}").ap for n in (1, 2)] == [1, 3]


def test_other_dice_for_a_roll_that_is_made_are_no_repeat():
    table = begun()
    move(table, "crack_0_1")
    seen = table.version
    services.roll(table, NOBODY, seen, [6])

    with pytest.raises(Conflict, match="Someone else"):
        services.roll(table, NOBODY, seen, [2])


def test_another_users_same_tap_is_told_that_it_did_not_count():
    table = begun()
    seen = table.version
    services.move(table, NOBODY, seen, "spend_1", {})

    with pytest.raises(Conflict, match="Someone else"):
        services.move(table, services.Player(UserFactory()), seen, "spend_1", {})


@pytest.mark.parametrize(
    ("kind", "key", "first", "second"),
    [
        ("crim-cards", "edit_crim_1", {"points": 7}, {"action_3": "Hide"}),
        ("crim-cards", "edit_card_7", {"restock": True}, {"typical": "3"}),
        ("escape-route", "edit_1", {"name": "Odile"}, {"key_card": True}),
        ("manhunt", "figures", {"turns": 3}, {"style_points": 2}),
    ],
)
def test_two_phones_edits_to_different_fields_are_merged(kind, key, first, second):
    table = services.start(kind, None)
    forms, both = [form(table, key, **first), form(table, key, **second)], first | second
    expected = form(table, key, **both)

    for values in forms:
        services.move(table, NOBODY, 0, key, values)

    assert form(table, key) == expected


def test_two_phones_each_add_a_card(library):
    for n in (2, 3):
        services.move(library, NOBODY, 0, f"add_card_{DECK}", slots(n))

    assert [card.slots["Typical"] for card in library.scene().state.cards[12:]] == [2, 3]


def test_the_api_names_each_field_that_both_changed(library):
    mine = {"version": 0, "key": "edit_crim_1", "values": form(library, "edit_crim_1", points=9)}
    services.move(library, NOBODY, 0, "edit_crim_1", {"points": 7, "move": 8})

    refused = Caller().post(f"tables/{library.pk}/move/", mine, expect=409)

    assert refused["conflicts"] == ["Points for eliminating it is now “7”."]
    assert runner(library).points == 7


@pytest.mark.parametrize(
    ("typed", "status", "told"),
    [({"points": 9}, 409, "is now “7”"), ({"action_1": "Dance"}, 400, "not one of the actions")],
)
def test_a_refused_edit_comes_back_with_what_was_typed_and_the_other_phones_changes(
    client, library, typed, status, told
):
    mine = posted(library, "edit_crim_1", name="Sprinter", **typed)
    move(library, "edit_crim_1", points=7, reach=11)

    response = client.post(f"{library.get_absolute_url()}?at=crim_1", mine)

    (shown,) = response.context["controls"]["crim_1"][0].forms
    expected = form(library, "edit_crim_1", name="Sprinter", **typed)
    assert {each.input.key: each.value for each in shown.inputs} == expected
    assert (response.status_code, expected["reach"]) == (status, 11)
    assert told in response.text


def test_an_edit_of_a_card_that_has_been_removed_shows_what_was_typed(client, library):
    mine = posted(library, "edit_crim_1", name="<i>Sprinter")
    move(library, "clear")

    response = client.post(f"{library.get_absolute_url()}?at=crim_1", mine)

    assert response.status_code == 409
    assert "<b>&lt;i&gt;Sprinter</b>" in response.text


def test_an_edit_does_not_land_on_the_card_that_took_an_undone_ones_place(library):
    move(library, "add_crim", **a_crim())
    seen, mine = library.version, form(library, "edit_crim_20", points=9)
    undo(library)
    move(library, "add_crim", **a_crim(name="Thug"))

    with pytest.raises(Conflict, match="changed this too"):
        services.move(library, NOBODY, seen, "edit_crim_20", mine)


def test_an_edit_too_old_to_merge_is_refused(library, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 1)
    mine = form(library, "edit_crim_1", reach=4)
    move(library, "edit_crim_1", points=7)
    move(library, "rename", name="Club cards")

    with pytest.raises(Conflict, match="changed this too"):
        services.move(library, NOBODY, 0, "edit_crim_1", mine)
