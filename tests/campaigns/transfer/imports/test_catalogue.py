import pytest

from campaigns.club.house_rules.services import import_stock
from campaigns.play.crews import services as crews
from rosters.files import catalogue_sheet
from rosters.files.layouts import Pointers
from rosters.files.opening import open_file
from rules.engine.refusal import Refusal
from rules.site import rule_files
from rules.site.editing import shelf_called
from tests.club import FOUNDING_DICE, Club

OWN_LIST, OWN_MODELS = "Another gang list", "another-gang-list-models"


class Boston(Club):
    game = "fallout-factions"


def bring_in(club, key, table, **answers):
    campaign = club.campaign
    game, shelf = campaign.game, shelf_called(campaign.game, key)
    opened = open_file(table.encode(), answers)
    layout = catalogue_sheet.catalogue_layout(opened, game, shelf, Pointers())
    stock = club.stock = catalogue_sheet.read(
        layout, shelf, game, campaign.rulebook, opened.questions
    )
    import_stock(club.arbitrator, campaign.house_rules.version, stock)
    return campaign.rulebook


def test_an_imported_gang_list_can_be_recruited_from(db):
    club = Club()
    table = 'Profile;Credits;Subtypes;M;WS;Primary\nScum Lord;90 cr;leader;"6""";3+;Combat/Brawn\n'

    profile = bring_in(club, OWN_MODELS, table).profiles[OWN_LIST]["Scum Lord"]
    sequence = crews.found(club.arbitrator, crews.Founding("Dregs", OWN_LIST, None, "Sam"))
    order = {"deal": "recruit", "values": {"profile": "Scum Lord", "name": "Vex"}}

    assert (profile.stats[:2], profile.primary) == ((6, 3), ("Combat", "Brawn"))
    assert club.answer(sequence, "founding", {"add": [order]}).crew.count("credits") == 910


def test_a_price_list_changes_prices_and_nothing_else(db):
    club = Club()
    bring_in(club, "trading-post", "Name,Cost,Slots\nHook,10,1\n")

    post = bring_in(club, "trading-post", "Item,Price\nrespirator,99\nHOOK,12\n").trading_post

    assert (post["Respirator"].cost, post["Hook"].cost, post["Hook"].slots) == (99, 12, 1)


def test_a_profile_takes_a_row_for_each_weapon_set(db):
    table = (
        "Class,Kind,Weapons,Caps\nScav,Grunt,Pipe Rifle,20\nScav,,Machete,15\nKnight,,Ripper,58\n"
    )

    book = bring_in(Boston(), "brotherhood-of-steel-models", table)

    profiles = book.factions["Brotherhood of Steel"].profiles
    assert profiles["Scav"].sets == {"Pipe Rifle": 20, "Machete": 15}
    assert profiles["Knight"].sets["Ripper"] == 58


def test_what_can_be_read_is_taken_and_the_rest_is_named_by_row(db):
    club = Club()
    table = """Category,Name,Slots,Cost
Hats,Bowler*,,15
Grenades,Spike,,30
Traps,Spike,,20
Hats,Gilding,,10% of item
Hats,bowler,,12
Pikes,Pike,7,10
Pikes,Hook,1,
"""

    post = bring_in(club, "trading-post", table).trading_post

    taken = {name: (post[name].category, post[name].cost) for name in club.stock.entries}
    assert taken == {
        "Bowler": ("Hats", 15),
        "Spike (Grenades)": ("Grenades", 30),
        "Spike (Traps)": ("Traps", 20),
    }
    assert [warning.split(":")[0] for warning in club.stock.warnings[:4]] == [
        "Row 5, column D (Cost)",
        "Row 6",
        "Row 7, column C (Slots)",
        "Row 8, column D (Cost)",
    ]


def test_a_catalogue_with_no_readable_row_stores_nothing(db):
    club = Club()

    with pytest.raises(Refusal, match=r"Row 2, column B \(Cost\)"):
        bring_in(club, "trading-post", "Name,Cost\nHook,lots\n")

    assert club.campaign.house_rules.version == 1


def test_a_list_takes_two_thousand_and_its_house_rules_still_fit_their_file(db):
    club = Club()
    rows = "".join(f"Relic number {n},Curiosities,{n}\n" for n in range(2000))

    book = bring_in(club, "trading-post", f"Name,Category,Cost\n{rows}")

    game = club.campaign.game
    file = rule_files.decoded(rule_files.exported(game, book).text())
    assert game.rulebook(rule_files.overlay_from(game, file)) == book
    with pytest.raises(Refusal, match="At most 2,000"):
        bring_in(club, "trading-post", "Name,Cost\nOne more,1\n")


def test_stats_that_are_not_given_stay_unknown_until_they_are_set(db):
    club = Club()
    table = "Name,Cost,Save\nDrudge,40,-\nOverseer,130,5+\n"

    bring_in(club, OWN_MODELS, table)

    sequence = crews.found(club.arbitrator, crews.Founding("Dregs", OWN_LIST, None, "Sam"))
    hires = [
        {"deal": "recruit", "values": {"profile": p, "name": p}} for p in ("Overseer", "Drudge")
    ]
    club.play(sequence, FOUNDING_DICE, founding={"add": hires, "done": True})
    gang = sequence.crew

    def card(name):
        shown = club.campaign.game.card(
            club.model(gang, name), club.roster(gang), club.campaign.rulebook
        )
        return shown.tags, {cell.key: cell.text for cell in shown.stats if cell.text != "–"}

    assert (card("Overseer"), card("Drudge")) == ((("Leader",), {"Sv": "5+"}), (("Ganger",), {}))
    club.adjust(gang, "stat", fighter=club.model(gang, "Drudge").id, stat="WS", to=4)
    club.adjust(gang, "stat", fighter=club.model(gang, "Drudge").id, stat="WS", steps=1)
    assert card("Drudge")[1] == {"WS": "3+"}


def test_the_leader_of_a_list_can_be_chosen(db):
    table = "Name,Cost\nOverseer,130\nDrudge,40\n"

    profiles = bring_in(Club(), OWN_MODELS, table, leader="Drudge").profiles[OWN_LIST]

    assert (profiles["Overseer"].subtypes, profiles["Drudge"].subtypes) == (
        ("Ganger",),
        ("Leader",),
    )
