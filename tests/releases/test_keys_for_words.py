"""The first release stored a waiver, and told a feed's rows apart, by their words."""

import pytest

from campaigns.transfer.exports.upgrades import KEYS
from rules.engine.waivers import IMPORT
from rules.games import all_games

FIGHTERS = {"k1": "Kid (the 2nd)", "s1": "Sister"}
WAIVED = {
    "necromunda": {
        "Sister: In Recovery": "unfit:s1",
        "Kid (the 2nd): Captured": "unfit:k1",
        "At most 5 Fighters may Work Territory; you chose 6": "workers",
        "Champions, Brutes and Hangers-on outnumber the rest by 1": "composition",
        "Tom is a Pet and carries nothing": "carrying",
        "Chem-synth is Exclusive and not on this gang's Equipment List": "carrying",
        "Servo-arm is for a Champion only": "carrying",
        "Hotshot pack goes with a weapon that Sister lacks: Lasgun": "carrying",
        "Sister has no weapon free for Mono-sight: each takes one accessory": "carrying",
        "Set A would need 4 weapon slots; a card has 3": "set-slots",
        "Sister does not buy from the Goliath list": "other-list",
        "Exclusive, and on none of your models' Equipment Lists": "exclusive",
        "Nobody visited the Trading Post this cycle": "post-closed",
    },
    "fallout-factions": {
        "Sister: At the limit of 3 Upgrades": "upgrades:s1",
        "At least 4 of your 8 models must play": "line-up",
        "3 doses is the most": "doses",
        "At the limit of 3 Champions": "champions",
        "At most 3 with this Weapon Set": "same-set",
    },
    "blightmeer": {
        "Only heroes carry Loot": "loot",
        "Sister has only 2 weapon slots": "carrying",
        "Sister can carry only 1 shield": "carrying",
        "The warband is full, at 12 units": "size",
        "All 4 hero slots are taken": "hero-slots",
        "A new warband cannot have Large units": "large",
    },
}


@pytest.mark.parametrize("game", WAIVED)
def test_a_waivers_words_become_a_code_of_its_game(game):
    found = {words: KEYS.waiver_codes(words, FIGHTERS) for words in WAIVED[game]}

    assert found == {words: [code] for words, code in WAIVED[game].items()}
    declared = {rule.code for rule in all_games()[game].waivable}
    assert {code.partition(":")[0] for code in WAIVED[game].values()} <= declared


def test_every_code_that_it_gives_is_still_a_rules():
    declared = {rule.code for game in all_games().values() for rule in (*game.waivable, IMPORT)}

    assert {*KEYS.FOR_A_FIGHTER, *KEYS.FOR_THE_CREW} <= declared


def test_words_that_were_no_rules_waive_nothing():
    assert KEYS.waiver_codes("Anything goes", FIGHTERS) == [""]


@pytest.mark.parametrize(
    ("text", "is_about_a_battle_alone", "kind"),
    [
        ("Vipers beat Anvils.", True, "result"),
        ("ann voided battle 3: Never played", True, "news"),
        ("A former member amended game 12: Wrong winner", True, "news"),
        ("bob no longer plays Vipers.", False, "handed back"),
        ("Cycle 2 has begun.", False, "news"),
    ],
)
def test_a_feed_rows_words_give_its_kind(text, is_about_a_battle_alone, kind):
    found = KEYS.kind_of(text, is_headline=False, is_about_a_battle_alone=is_about_a_battle_alone)

    assert found == kind
