import json

import pytest

from rules.engine.refusal import Refusal
from rules.games import all_games
from rules.site.editing import NEW, Editor
from rules.site.rule_files import RuleSet, decoded, exported, overlay_from

GAME = all_games()["necromunda"]
ROWS = [{"low": 1, "high": 6, "name": "Café"}]


@pytest.fixture(scope="module")
def book():
    editor = Editor(GAME, {})
    editor.set_numbers({"budget": 1200})
    editor.set_prices({("trading_post", "Autogun", "cost"): 0})
    editor.set_table("escape", {}, ROWS)
    editor.set_table(NEW, {"name": "Scavenging"}, ROWS)
    editor.set_entry("outcasts-models", "Scummer", {"cost": 30, "subtypes": ["Ganger"]})
    return editor.book()


def read(raw):
    return GAME.rulebook(overlay_from(GAME, decoded(raw)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_back_the_same_rules(book, encoding):
    assert read(exported(GAME, book).text().replace("\n", "\r\n").encode(encoding)) == book


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-40], "cut off"),
        (lambda text: text + " " * 520_000, "at most 500 KB"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: text.replace("1200", "[" * 300 + "]" * 300), "nested too deeply"),
        (lambda text: text.replace("1200", "9" * 5000), "number that is too long"),
        (lambda text: text.replace("1200", "1300"), "changed since it was exported"),
        (lambda text: text.replace("1200", "NaN"), "damaged at rules / numbers / budget"),
        (lambda text: text.replace("Café", "\\ud800"), "damaged"),
        (lambda text: text.replace('"added"', '"stats"'), "damaged at rules / "),
        (lambda text: text.replace("necromunda", "blightmeer"), "another game"),
        (lambda text: text.replace('_version": 1', '_version": 2'), "only version 1"),
        (lambda text: "[]", "not a file of Aftermath house rules"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(book, spoil, message):
    with pytest.raises(Refusal, match=message):
        read(spoil(exported(GAME, book).text()).encode())


@pytest.mark.parametrize(
    ("forged", "message"),
    [
        ({"numbers": {"budget": -1}}, "Credits to found a gang with: This must be greater"),
        ({"numbers": {"budget": True}}, "whole number"),
        ({"prices": [{"path": ["settlement", "income"], "cost": 9}]}, "no price at settlement"),
        ({"tables": {"ranks": {"head": {}, "rows": []}}}, "no table called ranks"),
        ({"tables": {"escape": {"head": {"source": "printed"}, "rows": ROWS}}}, "not asked for"),
        ({"added": {"trading-post": {"Autogun": {}}}}, "already under"),
        ({"added": {"trading-post": {"A\0B": {}}}}, "cannot be stored"),
        ({"added": {"skill-sets": {"Luck": {}}}}, "no list called skill-sets"),
    ],
)
def test_a_file_with_a_good_checksum_can_do_only_what_the_editors_can(book, forged, message):
    file = exported(GAME, book).model_dump()
    file["rules"] |= forged
    file["checksum"] = RuleSet(**file["rules"]).checksum()

    with pytest.raises(Refusal, match=message):
        read(json.dumps(file))
