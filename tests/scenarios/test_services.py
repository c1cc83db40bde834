from datetime import timedelta
from uuid import UUID

import pytest
from django.utils import timezone

from rules.engine.refusal import Conflict, Refusal
from scenarios import limits, services, tasks
from scenarios.models import Step, Table
from tests.factories import UserFactory
from tests.tables import NOBODY, begun, character, move, roll, undo

pytestmark = pytest.mark.django_db


def rolls(step):
    return [(line.faces, line.by_app) for line in step.thrown]


def test_a_move_from_a_stale_page_is_refused():
    table = begun()
    seen = table.version
    services.move(table, NOBODY, seen, "spend_1", {})

    with pytest.raises(Conflict, match="moved first"):
        services.move(table, NOBODY, seen, "spend_1", {})

    assert character(table, "Breaker 1").ap == 2


def test_moves_about_different_characters_do_not_collide_unless_the_turn_has_moved_on():
    table = begun()
    seen = table.version

    for key in ("spend_1", "spend_5"):
        services.move(table, NOBODY, seen, key, {})
    move(table, "recover")
    move(table, "next_turn")

    with pytest.raises(Conflict, match="moved first"):
        services.move(table, NOBODY, seen, "spend_2", {})


def test_undoing_a_flip_and_flipping_again_gives_the_same_card():
    table, flipped = services.start("manhunt", None), set()
    move(table, "begin")

    for _ in range(6):
        move(table, "flip")
        flipped.add(table.scene().state.card.id)
        undo(table)

    assert len(flipped) == 1


def test_each_tie_is_broken_afresh_but_undo_cannot_fish_for_another_hunter(settings):
    settings.SECRET_KEY = "with the table's id, this seeds the draws"
    Table.objects.filter(pk=services.start("manhunt", None).pk).update(id=UUID(int=1))
    table, nearest = Table.objects.get(), []
    move(table, "join", name="Bo")
    move(table, "begin")

    def break_tie():
        move(table, "tie", tied=["1", "2"])
        return table.steps.first().said[0].text.partition("counts as ")[2]

    for _ in range(12):
        nearest.append(break_tie())
        undo(table)
        assert break_tie() == nearest[-1]

    assert set(nearest) == {"Hunter 1.", "Bo."}


def test_part_of_a_seed_is_not_taken_for_a_word():
    with pytest.raises(Refusal, match="part of a seed"):
        move(services.start("escape-route", None), "seed", seed="2-7-112")


def test_two_phones_can_each_type_in_a_name_at_once():
    table = services.start("manhunt", None)

    for name in ("Ana", "Bo"):
        services.move(table, NOBODY, 0, "join", {"name": name})

    assert [hunter.name for hunter in table.scene().state.hunters] == ["Hunter 1", "Ana", "Bo"]


def test_a_move_waits_for_its_dice_and_holds_up_the_others():
    table = begun()
    move(table, "crack_0_1")

    assert character(Table.objects.get(), "Breaker 1").ap == 3
    with pytest.raises(Conflict, match="A roll comes first"):
        move(table, "spend_2")
    roll(table, 6)

    assert character(table, "Breaker 1").ap == 2
    assert rolls(table.steps.first()) == [((6,), False)]
    with pytest.raises(Conflict, match="No roll is waiting"):
        roll(table, 6)


def test_the_app_rolls_whatever_was_not_typed():
    table = services.start("escape-route", None)
    move(table, "roll")
    roll(table, 2)
    roll(table, 1, 2, 3)
    roll(table)

    allowance, dice = table.scene().state.allowance, rolls(table.steps.get())
    assert (allowance.exits, allowance.tiles) == (2, 6)
    assert dice[:2] == [((2,), False), ((1, 2, 3), False)]
    assert [by_app for _, by_app in dice[2:]] == [True] * (1 + len(allowance.obstacles))


def test_a_face_that_the_die_lacks_is_refused_and_the_roll_still_waits():
    table = begun()
    move(table, "crack_0_1")

    with pytest.raises(Refusal, match="from 1 to 6"):
        roll(table, 7)

    assert table.steps.first().waiting_for.dice == "D6"


def test_undo_goes_back_move_by_move_and_keeps_the_dice_in_the_log():
    table = begun()
    opening = table.state
    move(table, "spend_1")
    move(table, "crack_0_1")
    roll(table, 1)

    undo(table)
    assert character(table, "Breaker 1").ap == 2
    undo(table)

    assert table.state == opening
    assert [step.is_undone for step in table.steps.all()] == [True, True, False, False]
    assert rolls(table.steps.first()) == [((1,), False)]


def test_undo_cancels_a_roll_that_is_waiting():
    table = begun()
    move(table, "crack_0_1")

    undo(table)
    move(table, "spend_1")

    assert character(table, "Breaker 1").ap == 2


def test_undo_reopens_a_finished_game():
    table = begun()
    move(table, "call_it")
    assert (table.is_over, table.progress) == (True, "Finished")

    undo(table)

    assert (table.is_over, table.progress) == (False, "Turn 1 of 8")


def test_undo_reaches_only_so_far(monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 2)
    table = services.start("escape-route", None)
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(table)
    move(begun(table), "spend_1")
    undo(table)
    undo(table)

    with pytest.raises(Refusal, match="last 2 moves"):
        undo(table)


def test_a_table_is_bounded_in_moves_and_in_size(monkeypatch):
    act, library = begun(), services.start("crim-cards", None)
    monkeypatch.setattr(limits, "MOST_STEPS", 2)
    monkeypatch.setattr(limits, "MOST_STATE_KB", 1)

    with pytest.raises(Refusal, match="at most 2 moves"):
        move(act, "spend_1")
    with pytest.raises(Refusal, match="at most 1 KB"):
        move(library, "add_deck", name="Ours")

    assert not library.steps.exists()


def test_a_hunt_takes_a_copy_of_its_library():
    library = services.start("crim-cards", None)
    move(library, "rename", name="Club cards")
    hunt = services.start("manhunt", None, library)
    move(library, "clear")

    hunt.refresh_from_db()
    assert hunt.scene().state.library.name == "Club cards"
    assert hunt.scene().state.deck.cards
    with pytest.raises(Refusal, match="not played with that"):
        services.start("escape-route", None, library)


def test_only_tables_without_an_owner_expire_thirty_days_after_their_last_use():
    _, recent, adopted, reused = begun(), begun(), begun(), services.start("crim-cards", None)
    owned = services.start("manhunt", UserFactory())
    move(adopted, "spend_1", by=services.Player(UserFactory()))
    Table.objects.update(used_at=timezone.now() - timedelta(days=30, minutes=1))
    Table.objects.filter(pk=recent.pk).update(used_at=timezone.now() - timedelta(days=29))
    hunt = services.start("manhunt", None, reused)

    tasks.clear_expired()

    assert set(Table.objects.all()) == {recent, adopted, reused, owned, hunt}
    assert {step.table for step in Step.objects.all()} == {recent, adopted}
