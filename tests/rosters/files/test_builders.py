"""Files from list builders, and matching them to the catalogue."""

from copy import deepcopy

import pytest

from rules.games import all_games
from tests.files import NEW_RECRUIT, YAKTRIBE, as_json, as_ros, lines, preview, warns, zipped

GAME = all_games()["necromunda"]


def stats(seen):
    crew = seen.arrival.crew
    return {s.key: s.text for s in GAME.card(crew.everyone[0], crew, GAME.rulebook()).stats}


def test_a_yaktribe_gang():
    seen = preview(as_json(YAKTRIBE))
    crew = seen.arrival.crew

    assert (seen.name, seen.faction, seen.funds) == ("Soot & Cinders", "House Goliath", 15)
    assert lines(seen) == [('Big "Slag"', 205, 9, "recovering"), ("Clinker", 45, 1, "dead")]
    assert sorted(item.name for item in crew.stash) == ["Lucky bolt", "Lucky bolt", "Respirator"]
    assert [mark.name for mark in crew.everyone[0].marked("injury")] == ["Eye Injury"] * 2
    assert GAME.figures(crew, GAME.rulebook())["rating"] == 205
    assert warns(seen, "older edition")
    assert (crew.count("reputation"), [held.name for held in crew.held]) == (4, [])


def test_injuries_count_once_whichever_stats_are_taken():
    own, listed = preview(as_json(YAKTRIBE), catalogue_stats=False), preview(as_json(YAKTRIBE))

    assert (stats(own)["BS"], stats(own)["Cl"], stats(own)["Sv"]) == ("5+", "4", "5+")
    assert (stats(listed)["BS"], stats(listed)["Cl"]) == ("5+", "8")
    assert (own.catalogue_stats, listed.catalogue_stats) == (False, True)


@pytest.mark.parametrize(
    "file",
    [as_json(NEW_RECRUIT), as_ros(NEW_RECRUIT), zipped({"gang.ros": as_ros(NEW_RECRUIT)})],
    ids=["json", "ros", "rosz"],
)
def test_a_models_cost_includes_its_nested_selections(file):
    seen = preview(file)

    assert [each[:2] for each in lines(seen)] == [
        ("Hob", 140),
        ("Greenhorn 1", 20),
        ("Greenhorn 2", 20),
    ]
    assert (seen.faction, seen.leader, stats(seen)["M"]) == ("House Orlock", "Hob", '6"')
    assert warns(seen, "Gang options")
    assert not warns(seen, "another game")


def test_another_games_roster_is_warned_of():
    assert warns(preview(as_ros(NEW_RECRUIT), "blightmeer"), "another game’s roster")


def test_a_match_and_the_leader_can_be_changed():
    seen = preview(
        as_json(NEW_RECRUIT), profiles={"Greenhorn": "custom:Ganger"}, leader="Greenhorn 2"
    )

    assert [each.tags for each in seen.arrival.crew.roster] == [
        ("Champion",),
        ("Ganger",),
        ("Leader",),
    ]


def test_a_yaktribe_gang_brings_its_standing_and_vehicles_for_approval():
    file = deepcopy(YAKTRIBE)
    file["gang"]["campaign_territories"] = ["old ruins", "Settlement", "Moon Base"]
    file["gang"]["vehicles"] = [{"name": "Big Red", "type": "Ridgehauler", "cost": "230", "m": 7}]

    seen, fresh = preview(as_json(file)), preview(as_json(file), afresh=True)

    assert seen.standing == ["4 Reputation", "Settlement", "Old Ruins"]
    assert (lines(seen)[-1], seen.leader) == (("Big Red", 230, 0, "active"), 'Big "Slag"')
    assert seen.arrival.crew.everyone[-1].kind == "Vehicle"
    assert all(words in seen.approval for words in ("standing", "vehicle"))
    assert warns(seen, "Moon Base")
    assert fresh.standing == []


def chosen(name, *inner, kind="upgrade", cost=0, number=1, **more):
    """A selection with every attribute that the schema requires."""
    costs = [{"name": "Credits", "typeId": "c", "value": cost}]
    ids = {"id": name, "entryId": name, "type": kind, "number": number}
    return {"name": name, **ids, "costs": costs, "selections": list(inner), **more}


def campaign_roster():
    queen = chosen(
        "Gang Queen",
        chosen("Weapons", chosen("Stiletto knife"), chosen("Boltgun", cost=55)),
        chosen("Lasgun", number=0),
        chosen("Experience", chosen("1 XP", number=67)),
        chosen("Skills", chosen("Agility", chosen("Dodge", cost=20))),
        chosen("Lasting Injuries", chosen("Eye Injury", number=2)),
        kind="model",
        cost=135,
    )
    sister = chosen(
        "Gang Sister",
        chosen("XP", number=15),
        chosen("Hand Injury", group="Injuries"),
        chosen("In Recovery"),
        kind="model",
        cost=40,
    )
    selections = [
        chosen("Gang Queen", queen, chosen("Respirator", cost=15), kind="unit", customName="Vesk"),
        sister | {"customName": "Moll"},
        chosen("Stash", chosen("Autogun", cost=20)),
        chosen("Reputation", number=5),
    ]
    force = {"id": "f", "name": "Gang", "catalogueName": "House Escher", "selections": selections}
    return {"roster": {"name": "Ash Choir", "gameSystemName": "Necromunda", "forces": [force]}}


@pytest.mark.parametrize("written", [as_json, as_ros])
def test_a_campaign_roster_keeps_its_names_xp_injuries_and_free_gear(written):
    seen = preview(written(campaign_roster()))
    crew = seen.arrival.crew
    vesk, moll = crew.everyone

    assert lines(seen) == [
        ("Vesk", 135 + 55 + 20 + 15, 67, "active"),
        ("Moll", 40, 15, "recovering"),
    ]
    assert sorted(seen.fighters[0].gear) == ["Boltgun", "Respirator", "Stiletto knife"]
    assert [mark.name for mark in vesk.marked("injury")] == ["Eye Injury"] * 2
    assert vesk.marked("skill", "Dodge")
    assert [mark.name for mark in moll.marked("injury")] == ["Hand Injury"]
    assert ([item.name for item in crew.stash], seen.standing) == (["Autogun"], ["5 Reputation"])


def test_xml_is_read_in_the_encoding_that_it_declares():
    text = as_ros(NEW_RECRUIT).decode().replace("Hob", "Jiří")

    seen = preview(f'<?xml version="1.0" encoding="ISO-8859-2"?>{text}'.encode("iso8859_2"))

    assert seen.leader == "Jiří"


def test_a_model_can_be_left_out():
    assert [each.name for each in preview(as_json(YAKTRIBE), left_out=[2]).fighters] == [
        'Big "Slag"'
    ]
