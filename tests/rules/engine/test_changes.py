from dataclasses import replace

import pytest

from rules.engine.changes import (
    CHANGES,
    Add,
    AddMark,
    Adjust,
    DropMark,
    Edit,
    Remove,
    applied,
    edit,
    inverses,
)
from rules.engine.crew import CREW, Mark
from rules.engine.difference import difference, revision
from rules.engine.refusal import Conflict
from tests.rules.engine.toy import ADA, BAND, MILL, SCAR, SWORD

LIMP = Mark(id="limp", kind="injury", name="Limp")
EVERY_KIND = [
    Adjust("band", "gold", -10),
    Adjust("ada", "xp", 3),
    edit(BAND, "status", "active"),
    edit(ADA, "name", "Adah"),
    edit(ADA, "tags", ("Leader",)),
    edit(SWORD, "holder", None),
    edit(SWORD, "sets", ("A", "B")),
    Add(replace(ADA, id="bo", name="Bo")),
    Add(replace(SWORD, id="axe", name="Axe")),
    Add(replace(MILL, id="farm", name="Farm")),
    Remove(MILL),
    AddMark("ada", LIMP),
    AddMark("band", LIMP),
    DropMark("ada", SCAR),
]


@pytest.mark.parametrize("change", [*EVERY_KIND, Remove(SWORD), Remove(ADA)])
def test_each_change_has_an_exact_inverse(change):
    after = change.apply(BAND)

    assert after != BAND
    assert change.inverse().apply(after) == BAND
    assert change.inverse().inverse() == change


def test_changes_that_build_on_each_other_undo_in_reverse():
    changes = [edit(SWORD, "holder", None), Remove(replace(SWORD, holder=None))]

    assert applied(applied(BAND, changes), inverses(changes)) == BAND


def test_changes_and_crews_survive_json():
    after = applied(BAND, EVERY_KIND)

    assert CHANGES.validate_json(CHANGES.dump_json(EVERY_KIND)) == EVERY_KIND
    assert CREW.validate_json(CREW.dump_json(after)) == after


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Adjust("nobody", "xp", 1), "sold or lost"),
        (Edit("sword", "holder", None, "ada"), "been moved"),
        (Edit("ada", "status", "dead", "active"), "has changed"),
        (Add(SWORD), "already has Sword"),
        (Remove(replace(MILL, id="farm")), "no longer has"),
        (Remove(replace(SWORD, holder=None)), "moved or changed"),
        (AddMark("ada", SCAR), "already has Scar"),
        (DropMark("ada", LIMP), "no longer has Limp"),
    ],
)
def test_change_that_no_longer_fits_is_a_conflict(change, reason):
    with pytest.raises(Conflict, match=reason):
        change.apply(BAND)


def test_difference_leads_from_one_crew_to_the_other_and_back():
    after = applied(BAND, EVERY_KIND)

    assert applied(BAND, difference(BAND, after)) == after
    assert applied(after, difference(after, BAND)) == BAND
    assert difference(BAND, BAND) == []


def test_difference_replaces_what_cannot_be_edited():
    dearer = replace(SWORD, value=99)

    assert difference(BAND, replace(BAND, items={"sword": dearer})) == [Remove(SWORD), Add(dearer)]


def test_revision_posts_only_what_differs_and_says_why():
    old = [
        Adjust("band", "gold", 30, "Victory"),
        Adjust("ada", "xp", 1),
        AddMark("ada", LIMP, "Fell"),
    ]
    new = [Adjust("band", "gold", 10, "Draw"), Adjust("ada", "xp", 1)]

    assert revision(BAND, old, new) == [
        Adjust("band", "gold", -30, "Victory"),
        Adjust("band", "gold", 10, "Draw"),
        DropMark("ada", LIMP, "Taken back: Fell"),
    ]
