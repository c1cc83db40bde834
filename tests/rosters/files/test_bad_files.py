"""Whatever is sent gives a preview or a refusal."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from rosters.files import catalogue_sheet
from rosters.files.layouts import Pointers
from rosters.files.limits import MOST_BYTES, MOST_UNPACKED
from rosters.files.opening import open_file
from rosters.files.own_format import ROSTER_FILE, RosterFile
from rules.engine.refusal import Refusal
from rules.games import all_games
from rules.site.editing import Editor, shelf_called
from tests import files
from tests.files import ROWS, as_json, as_text, preview, zipped

ODD = ["", "-1", "1e999", "9" * 400, "NaN", "x" * 200, "\0", "\ud800", "&#" + "9" * 5000, '"', "0"]
ODD_VALUES = [*ODD, None, True, -1, 10**30, 0.5, [], {}, [[1]], [None], {"name": {}}]
ROS = files.as_ros(files.NEW_RECRUIT)


def with_a_far_cell():
    parts = files.xlsx_parts({"Gang": ROWS})
    parts["xl/worksheets/0.xml"] = parts["xl/worksheets/0.xml"].replace('"E4"', '"XFD1048576"')
    return zipped(parts)


def with_repeated_rows():
    parts, row = files.ods_parts(ROWS), "<table:table-row"
    repeated = f'{row} table:number-rows-repeated="999999"'
    return zipped(parts | {"content.xml": parts["content.xml"].replace(row, repeated)})


REFUSED = {
    "large": (lambda: b"a" * (MOST_BYTES + 1), "at most 1.5 MB"),
    "bomb": (lambda: zipped({"a.ros": b" " * (MOST_UNPACKED + 1)}), "unpacks to more"),
    "zip in a zip": (lambda: zipped({"a.zip": zipped({"a.ros": ROS})}), "not text"),
    "far cell": (with_a_far_cell, "2,100 rows"),
    "repeated rows": (with_repeated_rows, "2,100 rows"),
    "rows": (lambda: "Name,Cost\n" + "A,1\n" * 2101, "2,100 rows"),
    "columns": (lambda: "a," * 101, "100 columns"),
    "models": (lambda: "Name,Qty\nRat,101\n", "at most 100 models"),
    "items": (lambda: "Name,Qty,Gear\nRat,100,Axe\n" + ",,40x Axe\n" * 1900, "600 items"),
    "deep JSON": (lambda: '{"a":' * 65 + "1" + "}" * 65, "nested"),
    "deeper JSON": (lambda: "[" * 40_000, "nested"),
    "deep XML": (lambda: "<a>" * 400_000, "nested"),
    "entities": (lambda: '<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>', "DOCTYPE"),
    "cut JSON": (lambda: as_json(files.YAKTRIBE)[:-9], "cut off"),
    "cut XML": (lambda: ROS[:-20], "cut off"),
    "cut workbook": (lambda: files.as_xlsx({"Gang": ROWS})[:-40], "cut off"),
    "other JSON": (lambda: '{"numbers": {}}', "not a roster"),
    "PDF": (lambda: b"%PDF-1.7", "a PDF"),
    "empty": (lambda: b" \n", "empty"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_past_a_limit_or_of_the_wrong_kind_is_refused(kind):
    make, cause = REFUSED[kind]

    with pytest.raises(Refusal, match=cause):
        preview(make())


def mangled(raw, chance):
    """Bytes with one stretch cut off, cut out, doubled or overwritten, or one word replaced."""
    start = chance.randrange(len(raw))
    end = start + chance.randint(1, 12)
    word = chance.choice(list(re.finditer(rb"\w+", raw)))
    odd = chance.choice(ODD).encode(errors="surrogatepass")
    return chance.choice(
        [
            raw[:start],
            raw[:start] + raw[end:],
            raw[:end] + raw[start:],
            raw[:start] + chance.randbytes(2) + raw[start + 2 :],
            *[raw[: word.start()] + odd + raw[word.end() :]] * 3,
        ]
    )


def altered(tree, chance):
    """JSON that is still well formed, with one value replaced or taken out."""
    tree, places = json.loads(json.dumps(tree)), []
    nodes = [tree]
    for node in nodes:
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            places.append((node, key))
            nodes += [node[key]] if isinstance(node[key], dict | list) else []
    node, key = chance.choice(places)
    if chance.random() < 0.2:
        del node[key]
    else:
        node[key] = chance.choice(ODD_VALUES)
    return as_json(tree)


def in_a_zip(parts, name, chance):
    return zipped(parts | {name: mangled(parts[name].encode(), chance)})


def own_file(key):
    crew = preview(as_json(files.YAKTRIBE), key).arrival.crew
    return ROSTER_FILE.dump_python(RosterFile(game=key, crew=crew), mode="json")


# A workbook takes a process to read, so it gets fewer turns.
MUTANTS = {
    "csv": (100, lambda chance, game: mangled(as_text(ROWS).encode(), chance)),
    "yaktribe": (80, lambda chance, game: altered(files.YAKTRIBE, chance)),
    "new recruit": (80, lambda chance, game: altered(files.NEW_RECRUIT, chance)),
    "ros": (80, lambda chance, game: mangled(ROS, chance)),
    "rosz": (80, lambda chance, game: mangled(zipped({"a.ros": ROS}), chance)),
    "own": (80, lambda chance, game: altered(own_file(game), chance)),
    "xlsx": (6, lambda c, game: in_a_zip(files.xlsx_parts({"G": ROWS}), "xl/worksheets/0.xml", c)),
    "ods": (6, lambda chance, game: in_a_zip(files.ods_parts(ROWS), "content.xml", chance)),
}


@pytest.mark.parametrize("kind", MUTANTS)
def test_a_mutated_roster_can_be_shown_or_is_refused(kind):
    (turns, mutate), chance, refusals = MUTANTS[kind], Random(7), []

    for _ in range(turns):
        game = chance.choice(list(all_games().values()))
        try:
            crew = preview(mutate(chance, game.key), game.key).arrival.crew
        except Refusal as refusal:
            refusals.append(refusal.message)
            continue
        book = game.rulebook()
        assert all(game.card(each, crew, book).name.encode() for each in crew.everyone)
        assert game.totals(crew, book)

    assert all(message.encode().endswith((b".", b"?")) for message in refusals)


def test_a_mutated_catalogue_is_playable_or_refused():
    game, chance, added = all_games()["necromunda"], Random(7), 0
    shelf = shelf_called(game, "outcasts-models")
    table = b"Name,Cost,Subtypes,M,Primary\nScum Lord,90,Leader,5,Combat/Brawn\n"

    for _ in range(25):
        with suppress(Refusal):
            opened, editor = open_file(mangled(table, chance)), Editor(game, {})
            layout = catalogue_sheet.catalogue_layout(opened, game, shelf, Pointers())
            stock = catalogue_sheet.read(layout, shelf, game, game.rulebook(), opened.questions)
            stock.put_on_shelf(editor)
            added += len(shelf.entries(editor.book()))

    assert added
