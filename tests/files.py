"""Roster files of every kind, made in memory, and a preview of any of them."""

import json
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from rosters.files import previews
from rosters.files.layouts import Pointers
from rosters.files.opening import open_file
from rosters.files.sheets import letter
from rules.games import all_games

ROWS = [
    ["Name", "Type", "Cost", "XP", "WS", "Gear", "Status"],
    ["Maëlle Thorn", "Gang Queen", 190, 64, "2+", "Lasgun, 2x Rusty hook", ""],
    ["Оса", "Gang Sister", 55, 14, "4+", "Autogun", "In recovery"],
    ["Wick", "Little Sister", 25, 1, "5+", "", ""],
]
MESSY_WORKBOOK = {
    "To paint": [["Bases"], ["Banner"]],
    "Gang": [
        ["The Tallow Queens"],
        ["Credits", "40 credits"],
        [],
        ["", "FIGHTER ", "Class", "Qty", "Paid", "Exp"],
        ["Bosses", "Maëlle Thorn", "Gang Queen", 1, 190, 64],
        ["Rabble", "Wick", "little sister", 2, "25,0", ""],
        ["", "Spare", "Gang Sister", 0, 40, ""],
        [],
        ["", "Total", "", 3, 240, ""],
    ],
}
YAKTRIBE = {
    "gang": {
        "gang_name": "Soot &amp; Cinders",
        "gang_type": "House Goliath",
        "credits": "15",
        "reputation": "4",
        "stash": ["Respirator", {"name": "Lucky bolt", "qty": "2"}],
        "gangers": [
            {
                "name": "Big &quot;Slag&quot;",
                "type": "Forge Tyrant",
                **{"m": 4, "bs": "5", "ld": 5, "cl": 4},
                "cost": "205",
                "xp": "9",
                "equipment": [{"name": "Stub Gun", "qty": "2"}],
                "skills": ["iron jaw"],
                "injuries": ["Eye Injury", "Eye Injury"],
                "status": "Recovery",
            },
            {"name": "Clinker", "type": "Bully", "cost": 45, "xp": None, "status": "Dead"},
        ],
    }
}


def _selection(name, kind, cost, *inner, **more):
    costs = [{"name": "Credits", "value": cost}]
    return {"name": name, "type": kind, "costs": costs, "selections": list(inner), **more}


_STATS = [
    {"name": key, "$text": text} for key, text in zip("MSTW", ('6"', "4", "3", "2"), strict=True)
]
NEW_RECRUIT = {
    "roster": {
        "name": "Gutter Choir",
        "gameSystemName": "Necromunda",
        "forces": [
            {
                "catalogueName": "House Orlock",
                "selections": [
                    _selection("Gang options", "upgrade", 0),
                    _selection(
                        "Road Captain",
                        "model",
                        115,
                        _selection("Autogun", "upgrade", 20, _selection("Sling", "upgrade", 5)),
                        customName="Hob",
                        profiles=[{"typeName": "Fighter", "characteristics": _STATS}],
                    ),
                    _selection("Pack", "unit", 0, _selection("Greenhorn", "model", 40, number=2)),
                ],
            }
        ],
    }
}


def as_text(rows, separator=","):
    def cell(value):
        text = str(value)
        return '"' + text.replace('"', '""') + '"' if set(text) & {separator, '"', "\n"} else text

    return "".join(separator.join(map(cell, row)) + "\r\n" for row in rows)


def as_json(tree):
    return json.dumps(tree).encode()


def as_ros(tree):
    def element(tag, node):
        lists = {key: value for key, value in node.items() if isinstance(value, list)}
        plain = (key for key in node if key not in lists and key != "$text")
        attributes = "".join(f" {key}={quoteattr(str(node[key]))}" for key in plain)
        inner = "".join(
            f"<{key}>{''.join(element(key[:-1], each) for each in values)}</{key}>"
            for key, values in lists.items()
        )
        return f"<{tag}{attributes}>{escape(node.get('$text', ''))}{inner}</{tag}>"

    return element("roster", tree["roster"] | {"xmlns": "urn:example:roster"}).encode()


def zipped(parts):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def xlsx_parts(sheets):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def row(number, values):
        cells = (cell(f"{letter(n)}{number}", v) for n, v in enumerate(values) if v != "")
        return f'<row r="{number}">{"".join(cells)}</row>'

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationship Id="r{0}" Type="' + office + '/{1}" Target="{2}"/>'
    names = "".join(f'<sheet name="{s}" sheetId="{n}" r:id="r{n}"/>' for n, s in enumerate(sheets))
    links = "".join(link.format(n, "worksheet", f"worksheets/{n}.xml") for n in range(len(sheets)))
    parts = {
        "_rels/.rels": f"<Relationships>{link.format(0, 'officeDocument', 'xl/workbook.xml')}"
        "</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for n, rows in enumerate(sheets.values()):
        data = "".join(row(number, values) for number, values in enumerate(rows, start=1))
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    return parts


def as_xlsx(sheets):
    return zipped(xlsx_parts(sheets))


ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def ods_parts(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(str(value))) for value in row) for row in rows)
    table = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
        "content.xml": f'<office:spreadsheet {ODF}><table:table table:name="Gang">{table}'
        "</table:table></office:spreadsheet>",
    }


def preview(file, game="necromunda", pointers=None, answers=None, **choices):
    game = all_games()[game]
    opened = open_file(file.encode() if isinstance(file, str) else file, answers)
    layout = previews.layout_of(opened, game, pointers or Pointers())
    return previews.preview(opened, layout, game, game.rulebook(), previews.Choices(**choices))


def lines(seen):
    return [(each.name, each.cost, each.xp, each.status) for each in seen.fighters]


def warns(seen, words):
    return any(words in warning for warning in seen.warnings)
