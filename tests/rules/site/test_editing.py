import pytest

from rules.engine.refusal import Refusal
from rules.games import all_games
from rules.site.editing import NEW, Editor, entry_form, table_form
from rules.site.rule_differences import rule_differences

NECROMUNDA = all_games()["necromunda"]
FALLOUT, BLIGHTMEER = all_games()["fallout-factions"], all_games()["blightmeer"]


def row(low, high, name="Odd", **more):
    return {"low": low, "high": high, "name": name, **more}


def rows_of(game, key):
    return [table_form(game, key).row.values(each) for each in game.rulebook().tables()[key].rows]


def edited(game, key, rows, **head):
    editor = Editor(game, {})
    editor.set_table(key, head, rows)
    return editor


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_table_saved_as_it_is_stays_the_books(game):
    assert not any(
        edited(game, key, rows_of(game, key)).overlay for key in game.rulebook().tables()
    )


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_what_a_book_declares_matches_its_game(game):
    book = game.rulebook()
    keys = [shelf.key for shelf in book.shelves()]

    assert len(set(keys)) == len(keys)
    assert all(entry_form(game, shelf).inputs for shelf in book.shelves())
    assert all(game.counters[key].label == label for key, label in book.prizes.counters.items())
    if game.specials:
        kinds = {kind.key: kind.name for kind in game.specials.kinds}
        assert book.shelves()[-1].choices == {"kind": kinds}


def test_an_edited_table_is_a_house_rule_until_it_is_reset():
    editor = edited(NECROMUNDA, "escape", [row(3, 8, "Free"), row(2, 2), row(9, 12)], dice="2D6")

    assert editor.book().escape.source.label == "House rule"
    assert [each.span for each in editor.book().escape.rows] == ["2", "3–8", "9–12"]
    editor.reset_table("escape")
    assert editor.overlay == {}


@pytest.mark.parametrize(
    ("game", "key", "rows", "message"),
    [
        (NECROMUNDA, "escape", [row(1, 2), row(2, 4)], "for 5, 6, and more than one result for 2"),
        (NECROMUNDA, "escape", [row(1, 7)], "a D6 cannot give 7"),
        (NECROMUNDA, "escape", [row(1, 6), row(0, 0)], "a D6 cannot give 0"),
        (NECROMUNDA, "escape", [row(1, 6), row(4, 2)], "runs backwards"),
        (NECROMUNDA, "escape", [row(1, 6, effect="captured")], "not one of the choices"),
        (NECROMUNDA, "escape", [row(1, 6)] * 61, "at most 60 rows"),
        (NECROMUNDA, "lasting-injury", [row(11, 66, steps="BS -1")], "must stay on the card"),
        (NECROMUNDA, "lasting-injury", [row(11, 66, steps="Luck -1")], "Luck is not one of M,"),
        (NECROMUNDA, "lasting-injury", [row(11, 66, steps="BS")], "must end in a number"),
        (NECROMUNDA, "gang-tactics", [row(11, 36), row(41, 66, "ODD")], "ODD is there already"),
        (NECROMUNDA, "territories", [row(11, 66, "Settlement")], "Settlement is there already"),
        (NECROMUNDA, "territories", [row(11, 66, gear_name="Pie")], "Pie at the Trading Post"),
        (NECROMUNDA, "territories", [row(11, 66, recruit_name="Cook")], "no Subtype"),
        (NECROMUNDA, "advancement", [row(2, 12)], "must offer"),
        (FALLOUT, "serious-injury", [row(1, 10, stat="S")], "needs a result with no stat"),
        (BLIGHTMEER, "improvement", [row(1, 20, gains=["Mov"])], "not one of the choices"),
        (BLIGHTMEER, "improvement", [row(1, 20, gains=["skill"], checked=True)], "no stat"),
    ],
)
def test_a_table_that_could_not_be_played_is_refused_with_the_cause(game, key, rows, message):
    with pytest.raises(Refusal, match=message):
        edited(game, key, rows).book()


@pytest.mark.parametrize(
    ("game", "key", "dice"),
    [
        (NECROMUNDA, "lasting-injury", "D6"),
        (NECROMUNDA, "medical-escort", "D66"),
        (NECROMUNDA, "gang-tactics", "3D6"),
        (NECROMUNDA, "escape", "99D20"),
        (BLIGHTMEER, "hero-scars", "D66"),
    ],
)
def test_a_table_keeps_to_dice_that_its_script_can_read(game, key, dice):
    with pytest.raises(Refusal, match="choices for Dice"):
        edited(game, key, [], dice=dice)


@pytest.mark.parametrize(
    ("head", "prize", "message"),
    [
        ({"name": "Clean House"}, {}, "already called"),
        ({"sequence": "income", "who": "winners"}, {}, "Collect Income has no winners"),
        ({"sequence": "preparing"}, {}, "choices for Sequence"),
        ({}, {"counter": "credits"}, "how many"),
        ({}, {"counter": "debt", "amount": 1}, "choices for Gives"),
    ],
)
def test_a_table_of_the_groups_own_is_checked(head, prize, message):
    with pytest.raises(Refusal, match=message):
        edited(NECROMUNDA, NEW, [row(1, 6, **prize)], **{"name": "Luck"} | head).book()


@pytest.mark.parametrize(
    ("game", "shelf", "name", "values", "message"),
    [
        (NECROMUNDA, "trading-post", "autogun", {}, "already under Trading Post"),
        (NECROMUNDA, "trading-post", "A|B", {}, "cannot hold"),
        (NECROMUNDA, "outcasts-models", "Boss", {"subtypes": ["Leader", "Pet"]}, "cannot be both"),
        (FALLOUT, "the-railroad-models", "Mole", {}, "at least one Weapon Set"),
        (FALLOUT, "the-railroad-models", "Mole", {"sets": "A|B 20"}, "cannot hold"),
    ],
)
def test_an_entry_is_checked(game, shelf, name, values, message):
    def add():
        editor = Editor(game, {})
        editor.set_entry(shelf, name, values)
        editor.book()

    with pytest.raises(Refusal, match=message):
        add()


def test_gear_that_a_boon_names_cannot_be_renamed():
    editor = edited(NECROMUNDA, "territories", [row(11, 66, "Bakery", gear_name="Pie")])
    editor.set_entry("trading-post", "Pie", {"cost": 5})
    assert editor.book().trading_post["Pie"].cost == 5

    editor.set_entry("trading-post", "Tart", {}, replaces="Pie")

    with pytest.raises(Refusal, match="The Boon of Bakery needs Pie"):
        editor.book()


def test_scenarios_are_the_games_and_then_the_groups():
    editor = Editor(FALLOUT, {})
    editor.set_entry("scenarios", "Vault Dive", {})

    assert editor.book().scenario_names()[-2:] == ["Ambush", "Vault Dive"]


def test_departures_are_told_in_words():
    _, ransomed, escape = rows_of(NECROMUNDA, "escape")
    editor = edited(NECROMUNDA, "escape", [ransomed | {"low": 1}, escape | {"recovery": False}])
    editor.set_numbers({"budget": 1200, "succumbing_counts": True})
    editor.set_entry("trading-post", "Pie", {"cost": 5, "category": "Grenades"})

    told = rule_differences(NECROMUNDA, NECROMUNDA.rulebook(), editor.book())

    assert {each.topic: each.lines for each in told} == {
        "Founding": ("Credits to found a gang with: 1200, in place of 1000",),
        "Escape": (
            "Removed Executed (1)",
            "Ransomed. Roll: 1–4, in place of 2–4",
            "Daring Escape. Goes into Recovery: no, in place of yes",
        ),
        "Trading Post": ("Added Pie. Cost: 5; Category: “Grenades”",),
    }


def test_a_weapon_of_the_books_can_be_corrected_and_put_back():
    editor = Editor(NECROMUNDA, {})
    shelf = next(each for each in editor.standard.shelves() if each.key == "weapon-profiles")
    usual = entry_form(NECROMUNDA, shelf).values(editor.standard.weapons["Lasgun"])

    editor.set_entry(shelf.key, "lasgun", usual | {"traits": "Plentiful"})
    assert editor.book().armoury.weapon("Lasgun").profiles[0].traits == ("Plentiful",)

    editor.remove_entry(shelf.key, "Lasgun")
    assert editor.overlay == {}


@pytest.mark.parametrize("game", [NECROMUNDA, FALLOUT], ids=["necromunda", "fallout"])
def test_a_reminder_can_be_added(game):
    editor = Editor(game, {})

    editor.set_entry("reminders-traits", "Sticky", {"text": "It stays put."})

    assert editor.book().armoury.reminder("Sticky (2)", "Traits").text == "It stays put."
