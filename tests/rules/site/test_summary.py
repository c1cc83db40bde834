import pytest

from rules.engine.changes import Add, AddMark, Adjust, DropMark, Edit, Remove
from rules.necromunda import GAME
from rules.site.summary import Shift, summarise, tell
from tests.rules.necromunda.gangs import a_gang, ganger, injury, item

GANG = a_gang(ganger("Jax"), credits=20)
HOBBLED = injury("Hobbled", M=-1)


def summary(*changes):
    return {section.name: section for section in summarise(GANG, changes, GAME, GAME.rulebook())}


@pytest.mark.parametrize(
    ("change", "about", "text"),
    [
        (Adjust("Jax", "xp", 2), {"Jax"}, "+2 XP"),
        (AddMark("Jax", HOBBLED), {"Jax"}, "Hobbled"),
        (DropMark("Jax", HOBBLED), {"Jax"}, "Cleared: Hobbled"),
        (Add(ganger("Bex").model), {"Bex"}, "Joined as Ganger"),
        (Add(item("Axe")), {"Venom"}, "Gained Axe"),
        (Remove(item("Axe", holder="Jax")), {"Jax"}, "Gave up Axe"),
        (Edit("Axe", "holder", "Jax", None), {"Jax"}, "Axe went to the Stash"),
        (Edit("Axe", "holder", "Bex", "Jax"), {"Jax", "Bex"}, "Axe went to Jax"),
        (Edit("Jax", "name", "Jax", "Jaxa"), {"Jax"}, "Renamed from Jax to Jaxa"),
        (Edit("Jax", "tags", (), ("Leader",)), {"Jax"}, "Now Leader"),
        (Edit("Jax", "status", "active", "dead"), {"Jax"}, "Now dead"),
    ],
)
def test_change_is_told_in_the_story_of_whoever_it_touches(change, about, text):
    told = tell(change, "Venom", {"Jax": "Jax", "Axe": "Axe"}, GAME.counters)

    assert (set(told.about), told.text) == (about, text)


def test_bookkeeping_and_changes_that_cancel_out_are_left_unsaid():
    assert (
        summary(Adjust("Jax", "battles", 1), AddMark("Jax", HOBBLED), DropMark("Jax", HOBBLED))
        == {}
    )


def test_a_takedown_is_counted_once_beside_its_xp():
    jax = summary(Adjust("Jax", "xp", 2, "Took one out"), Adjust("Jax", "takedowns", 1))["Jax"]

    assert [line.text for line in jax.lines] == ["+2 XP"]
    assert Shift("takedowns", 0, 1) in jax.shifts
    assert summary(Adjust("Jax", "takedowns", 1, "Forgotten"))["Jax"].lines[0].text == "+1 takedown"


def test_number_that_moved_twice_is_one_line_with_both_reasons():
    gang = summary(
        Adjust("Venom", "credits", 30, "Victory"), Adjust("Venom", "credits", -5, "Fine")
    )["Venom"]

    assert [(line.text, line.reason) for line in gang.lines] == [
        ("+25 credits", "Victory +30, Fine -5")
    ]
    assert gang.shifts == (Shift("Wealth", 120, 145), Shift("Credits", 20, 45))


def test_number_that_ends_where_it_began_still_says_what_moved_it():
    gang = summary(
        Adjust("Venom", "credits", 30, "Victory"), Adjust("Venom", "credits", -30, "Ransom")
    )["Venom"]

    assert [(line.text, line.reason) for line in gang.lines] == [
        ("±0 credits", "Victory +30, Ransom -30")
    ]


def test_fighter_shows_before_and_after():
    sections = summary(Adjust("Jax", "xp", 2), AddMark("Jax", HOBBLED))

    assert list(sections) == ["Jax"]
    assert sections["Jax"].shifts == (Shift("XP", 13, 15), Shift("M", '5"', '4"'))


def test_a_hiring_that_is_undone_has_a_section():
    (told,) = summary(Remove(GANG.fighters["Jax"]))["Jax"].lines

    assert told.text == "Never joined"
