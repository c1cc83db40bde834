import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rosters.files.layouts import Pointers
from rosters.files.opening import open_file
from rosters.files.questions import Unanswered
from rules.engine.loose_text import number_in
from rules.engine.refusal import Refusal
from tests import files
from tests.files import ROWS, as_text, lines, preview, warns

GANG = [
    ("Maëlle Thorn", 190, 64, "active"),
    ("Оса", 55, 14, "recovering"),
    ("Wick", 25, 1, "active"),
]
UNTIDY = [["My gang"], [], [f" {cell.upper()} " for cell in ROWS[0]], *ROWS[1:], ["Total", "", 270]]
SAME_GANG = {
    "commas": as_text(ROWS),
    "semicolons": as_text(ROWS, ";").encode("utf-8-sig"),
    "tabs": as_text(ROWS, "\t").encode("utf-16"),
    "declared": "sep=|\n" + as_text(ROWS, "|"),
    "untidy": as_text(UNTIDY, ";"),
    "xlsx": files.as_xlsx({"Gang": ROWS}),
    "ods": files.zipped(files.ods_parts(ROWS)),
}


@pytest.mark.parametrize("kind", SAME_GANG)
def test_a_gang_reads_alike_however_it_is_saved(kind):
    seen = preview(SAME_GANG[kind])

    assert lines(seen) == GANG
    assert (seen.faction, seen.funds) == ("House Escher", 730)


NAMES = {
    "cp1252": ["Hélène", "Søren Peña", "Jürgen Weiß"],
    "cp1250": ["Żaneta Gałąź", "Świerszcz"],
    "cp1251": ["Оса", "Иван Грозный"],
    "cp1253": ["Αθηνά", "Νίκος"],
    "cp1254": ["Ayşe Yılmaz", "Çağrı"],
    "cp932": ["さくら", "太郎"],
    "mac_roman": ["Jürgen Weiß", "Zoë"],
}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_code_page_is_read_rightly_or_asked_about_with_the_names_under_each(encoding):
    names = NAMES[encoding]
    file = as_text([["Name", "Cost"], *([name, 10] for name in names)], ";").encode(encoding)

    try:
        (question,) = open_file(file).questions.asked
    except Unanswered as unanswered:
        question = unanswered.question

    right = next(option for option in question.options if option.detail == ", ".join(names))
    assert question.answer in (right.key, "")
    assert question.answer or encoding != "cp1252"
    assert [each.name for each in preview(file, answers={"encoding": encoding}).fighters] == names


def test_numbers_as_people_write_them():
    written = {"135 credits": 135, "70,0": 70, "1,200": 1200, "1.200,00": 1200, "4+": 4, '5"': 5}
    unclear = dict.fromkeys(["12.5", "-5", "1/2", "D6", "3 or 4", "1e9", "#REF!", "25% of it"])

    assert {text: number_in(text) for text in written | unclear} == written | unclear


def test_every_row_of_a_messy_workbook_is_accounted_for():
    seen = preview(files.as_xlsx(files.MESSY_WORKBOOK), pointers=Pointers(columns={"E": "cost"}))

    assert (seen.name, seen.funds) == ("The Tallow Queens", 40)
    assert [each[:2] for each in lines(seen)] == [
        ("Maëlle Thorn", 190),
        ("Wick 1", 25),
        ("Wick 2", 25),
    ]
    assert all(warns(seen, words) for words in ("To paint", "Row 7", "Row 9"))


@pytest.mark.parametrize(
    ("table", "costs"),
    [
        ("Name,Base cost,Gear cost,Total\nA,40,15,55\n", [55]),
        ("Name,Base cost,Gear cost\nA,40,15\n", [55]),
        ("Name,Base,Weapons,Cost\nA,40,15,55\n", [55]),
        ("Name,Qty,Cost each,Total\nA,2,25,50\n", [25, 25]),
        ("Name,Qty,Total\nA,2,50\n", [25, 25]),
        ("Name,Qty,Base cost,Gear cost,Total\nA,2,20,5,25\n", [25, 25]),
        ("Name,Unit price,Gear price,Skill/Advance cost,Cost\nA,70,45,20,140\n", [140]),
        ("Name,Gun,Armour,Cost\nA,30,15,45\nB,10,5,15\n", [45, 15]),
        ("Name,Cost,Weapon cost\nA,100,70\nB,30,30\n", [170, 60]),
        ("Name,Cost,Weapon cost\nB,30,30\n", [60]),
        ("Name,Gear,Cost\nA,,100\n,Axe,10\n,2x Knife,10\nB,,40\n", [120, 40]),
        ("Name,Cost\n2x Rat,10\nTotal Recall,5\n", [10, 10, 5]),
    ],
)
def test_the_cost_of_a_model_among_several_columns(table, costs):
    assert [each.cost for each in preview(table).fighters] == costs


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Name,Cost\nA,10\nB,lots\n", r"Row 3, column B \(Cost\): “lots”"),
        ("Name,Qty,Total\nA,3,50\n", r"Row 2, column C \(Total\): 50 does not share"),
        ("Name,Gear,Cost\nA,Axe,Sword,10\n", "Row 2 has more cells"),
        ('Name,Cost\nA,10\n"B,20\n', "Row 3 leaves a quotation mark open"),
        ("Name,Type,Cost\nA,Ganger,10\nB,Gan", "cut off"),
        ("Dear diary\nIt rained.\n", "which column holds the names"),
        ("Name,Cost\n", "No living models"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(table, cause):
    with pytest.raises(Refusal, match=cause):
        preview(table)


def test_a_table_with_no_headings_can_be_mapped():
    pointers = Pointers(header=0, columns={"A": "name", "B": "cost"})

    assert lines(preview("Ash,30\n", pointers=pointers)) == [("Ash", 30, 0, "active")]


def test_the_command_prints_a_preview_or_the_cause(tmp_path):
    (path := tmp_path / "gang.csv").write_bytes(as_text(ROWS).encode())

    call_command("preview_roster", str(path), game="necromunda", stdout=(out := StringIO()))

    shown = json.loads(out.getvalue())
    assert [(f["name"], f["cost"], f["xp"], f["status"]) for f in shown["fighters"]] == GANG
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("preview_roster", str(tmp_path / "none.csv"), game="necromunda")
