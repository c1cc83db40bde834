import pytest

from tests.rules.tabletop import refused
from tests.rules.urban_manhunt.hunts import (
    DEMEANORS,
    SPLIT,
    HuntTable,
    a_crim,
    a_library,
    an_empty_library,
    slots,
)


def with_a_deck(library, **card):
    library.tap("add_deck", name="Ours")
    return library.tap(f"add_card_{library.state.decks[-1].id}", **slots(2, 2, 1, 3), **card)


def test_the_shipped_set_is_labelled_unofficial_and_uses_every_demeanor_action_and_slot():
    library = a_library().state
    (deck,) = library.decks
    actions = {b.action for crim in library.crims for slot in crim.slots for b in slot.branches}

    assert "unofficial" in deck.name
    assert all(map(library.is_ours, [deck, *library.crims]))
    assert {crim.demeanor.lower() for crim in library.crims} == set(DEMEANORS)
    assert actions == {"Flee", "Charge", "Fight", "Shoot", "Seek Cover", "Hide"}
    assert len({slot for card in deck.cards for slot in card.slots.items()}) == 4 * 3
    assert {s.crim for card in deck.cards for s in card.spawn} == {c.id for c in library.crims}


def test_a_stat_card_is_typed_as_it_is_printed():
    library = a_library().tap("add_crim", **a_crim("hide", SPLIT, demeanor="Cunning")).state
    crim = library.crims[-1]

    assert (crim.demeanor, crim.move, crim.reach, crim.points) == ("Cunning", 7, 2, 3)
    assert [str(slot) for slot in crim.slots] == ["Hide", SPLIT, "Shoot"]
    assert not library.is_ours(crim)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"action_2": "Charge (1-5) or Flee (7-10)"}, "nothing happens on 6"),
        ({"action_3": " "}, "Action 3 is needed"),
        ({"demeanor": "Sleepy"}, "not one of the choices for Demeanor"),
        ({"move": -1}, "Move, in inches must be a whole number from 0 to 30"),
        ({"name": "lookout"}, "already one called lookout"),
    ],
)
def test_a_bad_stat_card_is_refused_at_the_field_at_fault(fault, reason):
    with refused(reason) as refusal:
        a_library().tap("add_crim", **a_crim() | fault)

    assert refusal.value.field.removeprefix("values.") in fault


@pytest.mark.parametrize(
    ("typical", "reason"), [(None, "“Typical” needs a choice"), ("4", "choices for Typical")]
)
def test_a_control_card_gives_every_demeanor_one_of_three_slots(typical, reason):
    library = a_library()

    with refused(reason):
        library.tap(f"add_card_{library.state.decks[0].id}", **slots() | {"typical": typical})


def test_saving_any_card_unchanged_changes_nothing():
    library = a_library()
    before = library.scene.stored

    for key in [key for key in library.moves if key.startswith("edit_")]:
        library.tap(key)

    assert library.scene.stored == before


def test_a_copy_of_a_card_is_edited_and_removed_by_itself():
    library = with_a_deck(an_empty_library(), restock=True)
    (first,) = library.state.decks[0].cards
    _, copy = library.tap(f"copy_card_{first.id}").state.decks[0].cards

    library.tap(f"edit_card_{copy.id}", typical="3")
    assert library.state.decks[0].cards[0] == first

    (left,) = library.tap(f"remove_card_{first.id}").state.decks[0].cards
    assert library.state.describe(left) == "3-2-1-3 · restock"


def test_a_crim_cannot_be_removed_while_a_card_spawns_it():
    library = with_a_deck(an_empty_library().tap("add_crim", **a_crim()), spawn_1="Crook")
    remove = f"remove_crim_{library.state.crims[0].id}"

    with refused("A card of Ours spawns it"):
        library.tap(remove)
    assert library.tap(f"remove_deck_{library.state.decks[0].id}").tap(remove).state.crims == []


def test_removing_the_shipped_set_keeps_what_the_groups_own_decks_need():
    library = with_a_deck(a_library().tap("add_crim", **a_crim()), spawn_1="Lookout").tap("clear")

    assert [crim.name for crim in library.state.crims] == ["Lookout", "Crook"]
    assert [deck.name for deck in library.state.decks] == ["Ours"]


def test_removing_the_shipped_set_keeps_what_was_added_to_it_or_changed_in_it():
    library = a_library()
    (deck,), brute = library.state.decks, library.state.crims[2]
    library.tap(f"add_card_{deck.id}", **slots(2, 2, 1, 3))
    library.tap(f"edit_card_{deck.cards[1].id}", typical="3")  # It spawns Pipe Swingers.
    library.tap(f"edit_card_{deck.cards[2].id}").tap(f"edit_crim_{brute.id}", name="Cyborg")

    left = library.tap("clear").state

    assert [crim.name for crim in left.crims] == ["Pipe Swinger", "Cyborg"]
    assert [*map(left.describe, left.cards)] == ["3-1-2-1 · 2 × Pipe Swinger · restock", "2-2-1-3"]
    assert [deck.name for deck in left.decks] == ["Deck 1"]
    assert "clear" not in library.moves


def test_a_library_holds_five_decks_with_different_names():
    library = an_empty_library()
    for name in "ABCDE":
        library.tap("add_deck", name=name)

    with refused("at most 5 decks"):
        library.tap("add_deck", name="F")
    with refused("already one called b"):
        library.tap(f"rename_deck_{library.state.decks[0].id}", name="b")


def test_a_hunt_starts_with_the_newest_deck_that_has_cards():
    library = with_a_deck(a_library()).tap("add_deck", name="Empty")

    assert HuntTable(kit=library).state.deck.name == "Ours"
