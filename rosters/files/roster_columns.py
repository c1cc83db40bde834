"""What the columns of a roster can hold, and which way round its sheet lies."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rosters.files import crew_codes, pasted_lists
from rosters.files.layouts import (
    IGNORE,
    LAST_HEADER,
    Column,
    Layout,
    Meaning,
    Pointers,
    best_header,
    chosen_sheet,
    headings,
    lay_out,
    recognised,
)
from rosters.files.limits import MOST_COLUMNS
from rosters.files.sheets import Shape, Sheet
from rules.engine.game import AnyGame
from rules.engine.loose_text import folded, number_in
from rules.engine.refusal import Refusal

STAT = "stat-"
PRICES = "cost, price, credits, creds, cr, points, pts, caps, gold, gc, kosten, punkte, coût, coste"
A_PART = re.compile(
    r"(?=.*(base|hire|gear|equip|weapon|armou?r|kit|item|skill|advance|upgrade|mod|mount|extra))"
    r".*(cost|price|value|credits|points|pts|kosten)"
)


def meanings(game: AnyGame) -> list[Meaning]:
    who, crew = game.words.fighter, game.words.crew
    names = f"name, {who} name, fighter name, model name, {who}, fighter, model, character, ganger"
    types = f"profile, type, {who} type, fighter type, unit type, class, unit, model, fighter"
    each = "cost each, price each, points each, each, unit cost, unit price, cost per model"
    values = "value, rating, worth, current cost"
    totals = "total cost, total, total value, total credits, total points, total pts, subtotal, sum"
    gear = "gear, wargear, equipment, weapons, weapon, weapon set, kit, items, armour, armor"
    more_gear = "loadout, weapons and wargear, weapons wargear, stash, set a, set b, set c, set d"
    skills = "skills, skill, perks, abilities, skills and spells"
    crews = f"{crew}, {crew} name, gang, gang name, crew, warband, team"
    factions = f"faction, house, gang type, {game.words.faction}"
    return [
        Meaning("name", "Name", headings(names, "warrior, member, nom, nombre, nome, имя")),
        Meaning("type", "Type or profile", headings(types, "role, rank, typ, tipo, тип")),
        Meaning(
            "role", "Rank or group", headings("role, rank, category, group, kind, subtype, type")
        ),
        Meaning("count", "How many", headings("qty, quantity, count, how many, models, anzahl")),
        Meaning("cost", "Cost of one", headings(each, PRICES, values, f"{who} cost, цена")),
        Meaning("total", "Total cost of the row", headings(totals, "cost total", values, PRICES)),
        Meaning("part", "Part of the cost", headings(f"base, {who} cost, fighter cost"), many=True),
        Meaning("xp", "XP", headings("xp, exp, experience, total xp, current xp")),
        Meaning("status", "Status", headings("status, state, condition, conditions"), many=True),
        Meaning("dead", "Dead, if ticked", headings("dead")),
        Meaning("recovering", "Recovering, if ticked", headings("in recovery, recovery, absent")),
        Meaning("gear", "Gear", headings(gear, more_gear), many=True),
        Meaning("skills", "Skills", headings(skills), many=True),
        Meaning(
            "injuries", "Injuries", headings("injuries, injury, lasting injuries, scars, damage")
        ),
        *(
            Meaning(STAT + stat.key, f"{stat.name} ({stat.key})", headings(stat.key, stat.name))
            for stat in game.rulebook().stats
        ),
        Meaning("crew", f"Which {crew}", headings(crews)),
        Meaning("faction", game.words.faction.capitalize(), headings(factions)),
        Meaning("player", "Player", headings("player")),
        Meaning("funds", "Money in hand", headings(crew_codes.FUNDS)),
        Meaning("code", crew_codes.CODE, headings(crew_codes.CODE)),
    ]


def roster_layout(sheets: Sequence[Sheet], game: AnyGame, pointers: Pointers) -> Layout:
    known = meanings(game)
    sheet = chosen_sheet(sheets, known, pointers.sheet)
    is_mapped = pointers.header is not None or pointers.columns
    shape = pointers.shape or (Shape.ROWS if is_mapped else _likeliest_shape(sheet, known))
    if shape not in shapes_of(sheet):
        raise Refusal(f"This can be read as: {', '.join(shapes_of(sheet))}.", field="shape")
    if shape == Shape.COLUMNS:
        sheet = sheet.turned()
    elif shape == Shape.LIST:
        sheet = pasted_lists.as_table(sheet, [each.key for each in game.factions(game.rulebook())])
    layout = lay_out(sheets, sheet, known, pointers)
    columns = [
        c if c.letter in pointers.columns else _second_look(c, layout) for c in layout.columns
    ]
    return replace(layout, columns=columns)


def shapes_of(sheet: Sheet) -> list[Shape]:
    possible = {Shape.ROWS: True, Shape.COLUMNS: len(sheet.rows) <= MOST_COLUMNS}
    return [shape for shape in Shape if possible.get(shape, bool(sheet.text))]


def _likeliest_shape(sheet: Sheet, known: Sequence[Meaning]) -> Shape:
    if Shape.COLUMNS in shapes_of(sheet) and _has_headings_down_the_side(sheet, known):
        return Shape.COLUMNS
    score, header = best_header(sheet, known)
    cells = [*filter(None, sheet.rows[header - 1])] if header else []
    has_a_price = any(re.search(r"\d\d", cell) or _is_a_number(cell) for cell in cells)
    is_table = score > 2 or "name" in map(folded, cells)
    is_table = is_table or (not has_a_price and (score > 1 or header == 1))
    return Shape.LIST if not is_table and pasted_lists.looks_like_one(sheet) else Shape.ROWS


def _has_headings_down_the_side(sheet: Sheet, known: Sequence[Meaning]) -> bool:
    """Name has no other heading beside it, but has one right below it, or several further down."""
    known = [each for each in known if not each.key.startswith(STAT) and each.key != "total"]
    rows = [row for row in sheet.rows[:LAST_HEADER] if any(row)]
    for top, row in enumerate(rows):
        across = recognised(row, known)
        if [*across.values()] == ["name"] and len([*filter(None, row)]) > 1:
            (n,) = across
            down = recognised(["".join(each[n : n + 1]) for each in rows[top:]], known)
            return 1 in down or len(down) > 2
    return False


def _second_look(column: Column, layout: Layout) -> Column:
    """Beyond headings: gear that is all numbers is a cost, and a bare first column groups rows."""
    if not column.sample or layout.sheet.shape is Shape.LIST:
        return column
    is_numeric = all(map(_is_a_number, column.sample.split(", ")))
    is_unread = column.meaning == IGNORE
    if column.meaning == "gear" and is_numeric and not re.search("[a-z]", column.sample):
        return replace(column, meaning="part")
    if is_unread and A_PART.match(folded(column.heading)):
        return replace(column, meaning="part")
    is_bare = is_unread and layout.header and column is layout.columns[0] and not column.heading
    if is_bare and not is_numeric and not layout.has("role"):
        return replace(column, meaning="role")
    return column


def _is_a_number(cell: str) -> bool:
    return number_in(cell) is not None
