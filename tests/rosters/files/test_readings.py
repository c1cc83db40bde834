"""Sheets and lists that could be read in more than one way."""

import pytest

from rosters.files.layouts import Pointers
from rosters.files.questions import Unanswered
from rules.engine.refusal import Refusal
from tests import files
from tests.files import lines, preview, warns

TWO_GANGS = {
    "a column": "Gang,Name,Cost\nMoths,Ash,90\nMoths,Elm,40\nRats,Fir,80\n",
    "a column, filled once": "Gang,Name,Cost\nMoths,Ash,90\n,Elm,40\nRats,Fir,80\n",
    "blocks": "Moths\nName,Cost\nAsh,90\nElm,40\n\nRats\nName,Cost\nFir,80\n",
    "lists": "Moths (Escher)\n- Ash (90)\n- Elm (40)\n\nRats (Goliath)\n- Fir (80)\n",
}


def costs(seen):
    return {each.name: each.cost for each in seen.fighters}


@pytest.mark.parametrize("kind", TWO_GANGS)
def test_two_gangs_are_asked_about(kind):
    with pytest.raises(Unanswered, match="Moths; Rats"):
        preview(TWO_GANGS[kind])
    moths, rats = (preview(TWO_GANGS[kind], answers={"crew": name}) for name in ("Moths", "Rats"))

    assert (moths.name, costs(moths)) == ("Moths", {"Ash": 90, "Elm": 40})
    assert (rats.name, costs(rats)) == ("Rats", {"Fir": 80})


def test_sections_with_their_own_headings_are_one_gang():
    table = "Leaders\nName,Cost\nAsh,90\n\nGangers\nName,Cost\nFir,80\n"

    assert costs(preview(table)) == {"Ash": 90, "Fir": 80}


@pytest.mark.parametrize(
    "table",
    [
        "Name,Type,Cost\nAsh,Leader,90\nWealth,Ganger,40\nUnspent,,75\nRep,,3\nWins,,2\n",
        "Name,Cost\nWealth,40\nAsh,90\n\nLeft to spend,75\nReputation,3\nPainted,2\nLost,1\n",
        "Cost,Notes,Name\n90,,Ash\n40,,Wealth\n\n75,for ammo,Unspent\n3,,Reputation\n",
        "Credits: 75\nReputation,3\nName,Type,Cost\nAsh,Leader,90\nWealth,Ganger,40\nRating,,130\n",
        "Ash - Leader - 90\nWealth - Ganger - 40\n\nCredits: 75\nReputation: 3\nTotal: 130\n",
    ],
)
def test_figures_about_the_gang_are_no_fighters(table):
    seen = preview(table)

    assert (costs(seen), seen.funds) == ({"Ash": 90, "Wealth": 40}, 75)
    assert seen.standing == ["3 Reputation"]


def test_a_guess_about_a_row_or_a_cost_can_be_overruled():
    table = "Name,Cost,Gear cost\nAsh,90,20\n\nWon,2\nPainted,30\n"

    seen = preview(table, answers={"parts": "yes", "row-5": "yes"})

    assert (costs(preview(table)), costs(seen)) == ({"Ash": 110}, {"Ash": 90, "Painted": 30})


def test_a_row_that_is_left_out_takes_its_gear_and_its_fault_along():
    table = "Name,Gear,Cost\nAsh,,90\nElm,,lots\n,Axe,10\nFir,,40\n,Club,5\n"

    seen = preview(table, left_out=[3])

    assert [(f.name, f.cost, f.gear) for f in seen.fighters] == [
        ("Ash", 90, []),
        ("Fir", 45, ["Club"]),
    ]


@pytest.mark.parametrize(
    ("dead", "status", "read"),
    [
        *((word, "", ("active", "")) for word in ("alive", "Nein", "no", "FALSE", "perhaps", "-")),
        *((word, "", ("dead", "")) for word in ("x", "Ja", "✓", "TRUE", "dead")),
        ("", "Critical Injury", ("recovering", "Critical Injury")),
        ("", "captured", ("recovering", "Captured")),
        ("", "Deadly", ("active", "")),
        ("", "Lost a hand", ("active", "")),
    ],
)
def test_only_a_word_that_is_known_kills(dead, status, read):
    elm = preview(f"Name,Cost,Dead?,Status\nAsh,90,,\nElm,40,{dead},{status}\n").fighters[1]

    assert (elm.status, elm.condition) == read


def test_a_status_that_is_not_known_is_asked_about():
    seen = preview("Name,Status\nAsh,\nElm,Tot\n", answers={"status-tot": "dead"})

    assert [each.status for each in seen.fighters] == ["active", "dead"]


def test_a_fault_is_placed_where_it_is_in_the_file():
    with pytest.raises(Refusal, match=r"Column C, row 3 \(Cost\): “lots”"):
        preview("Name,Ash,Elm\nType,Leader,Ganger\nCost,90,lots\n")
    with pytest.raises(Refusal, match="Line 2, Cost: “40, 3”"):
        preview("Ash - Leader - 90\nElm - Ganger - 40 - 3\n")


def test_a_list_with_bullets_under_its_models_and_prices_on_its_gear():
    seen = preview(
        "**Moths**\n"
        "Ash — Gang Queen — 205 credits, 64 XP\n• Boltgun (55)\n• Mesh armour - 15\nSkills: Dodge\n"
        "\n"
        "Mary-Lou [Gang Sister] (55): Lasgun\n"
        "Pip – Little Sister – 25c (in recovery)\n"
    )

    assert lines(seen) == [
        ("Ash", 205, 64, "active"),
        ("Mary-Lou", 55, 13, "active"),
        ("Pip", 25, 1, "recovering"),
    ]
    assert [sorted(f.gear) for f in seen.fighters] == [["Boltgun", "Mesh armour"], ["Lasgun"], []]
    assert seen.name == "Moths"
    assert seen.arrival.crew.everyone[0].marked("skill", "Dodge")


def test_a_dash_is_no_stat():
    game, crew = files.all_games()["necromunda"], preview("Name,M,Sv\nAsh,6,-\n").arrival.crew

    stats = {s.key: s.text for s in game.card(crew.everyone[0], crew, game.rulebook()).stats}

    assert (stats["M"], stats["Sv"]) == ('6"', "–")


def workbook(sheets, part, old, new):
    parts = files.xlsx_parts(sheets)
    assert old in parts[part]
    return files.zipped(parts | {part: parts[part].replace(old, new)})


def test_a_hidden_sheet_is_read_only_when_asked_for():
    sheets = {"Old": files.ROWS, "Now": [["Name", "Cost"], ["Ash", 90]]}
    file = workbook(sheets, "xl/workbook.xml", 'name="Old"', 'name="Old" state="hidden"')

    assert costs(preview(file)) == {"Ash": 90}
    assert len(preview(file, pointers=Pointers(sheet="Old")).fighters) == 3


def test_a_broken_formula_is_refused_by_row_and_column():
    rows, broken = [["Name", "Cost"], ["Ash", 90]], '<c r="B2" t="e"><f>#REF!*2</f><v>#REF!</v>'
    excel = workbook({"Gang": rows}, "xl/worksheets/0.xml", '<c r="B2"><v>90</v>', broken)
    parts = files.ods_parts([rows[0], ["Ash", "#REF!"]])
    error = ' office:string-value=""><text:p>#REF!'
    libre = files.zipped(
        parts | {"content.xml": parts["content.xml"].replace("><text:p>#REF!", error)}
    )

    for file in (excel, libre):
        with pytest.raises(Refusal, match=r"Row 2, column B \(Cost\).*#REF!"):
            preview(file)


def test_merged_cells_are_read_in_each_row_and_told_of():
    rows = [
        ["Name", "Gear", "Cost"],
        ["Ash", "Axe", 90],
        ["", "Club"],
        ["Elm", "", 40],
        ["Fir", "Sling"],
    ]
    spans = "".join(f'<mergeCell ref="{each}"/>' for each in ("A2:A3", "C2:C3", "C4:C5"))
    end = "</sheetData>"
    excel = workbook(
        {"G": rows}, "xl/worksheets/0.xml", end, f"{end}<mergeCells>{spans}</mergeCells>"
    )
    parts = files.ods_parts(rows)
    for text in ("Ash", "90", "40"):
        spanned = f' table:number-rows-spanned="2"><text:p>{text}'
        parts["content.xml"] = parts["content.xml"].replace(f"><text:p>{text}", spanned)

    for seen in map(preview, (excel, files.zipped(parts))):
        assert costs(seen) == {"Ash": 90, "Elm": 40, "Fir": 40}
        assert sorted(seen.fighters[0].gear) == ["Axe", "Club"]
        assert warns(seen, "C4 to C5 are merged")
