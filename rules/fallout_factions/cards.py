"""Model profiles, the Story Sheet and a crew's totals."""

from rules.engine.adjusting import ADJUSTMENT
from rules.engine.cards import Card, Panel, Progress, StatCell, Total, counted
from rules.engine.crew import CONDITION, Crew, Fighter
from rules.engine.rulebook import Stat
from rules.fallout_factions import sheet
from rules.fallout_factions.book import Book
from rules.fallout_factions.quests import current_quest, goals
from rules.fallout_factions.terms import (
    AT_HOME,
    CAPS,
    CONTROL,
    DEBT,
    GAMES,
    LEADER,
    LOCATIONS,
    PARTS,
    PENALTY,
    PERK,
    QUEST,
    SCOUTING,
    TIER,
    UPGRADE,
    XP,
    XP_SPENT,
)
from rules.fallout_factions.training import upgrades_bought
from rules.fallout_factions.weapon_lines import weapons_of


def card(model: Fighter, crew: Crew, book: Book) -> Card:
    weapons = [(w.name, ", ".join(sheet.mods(model, w))) for w in crew.gear(model.id)]
    kinds = {"Perks": PERK, "Upgrades": UPGRADE, "Injuries": PENALTY, "Adjustments": ADJUSTMENT}
    panels = [
        Panel("Weapons", counted(weapons), is_gear=True),
        *(Panel(t, counted((m.name, m.text) for m in model.marked(k))) for t, k in kinds.items()),
    ]
    held, most = upgrades_bought(model), sheet.limit(crew, "upgrades", book)
    return Card(
        id=model.id,
        name=model.name,
        profile=model.profile,
        tags=(*model.tags, model.kind),
        status=model.status,
        badges=tuple(mark.name for mark in model.marked(CONDITION) if model.active),
        stats=tuple(_cell(model, stat, book) for stat in book.stats),
        progress=Progress(f"{held} of {most} Upgrades", min(held, most), most),
        panels=tuple(panel for panel in panels if panel.entries),
        value=sheet.rating(model),
        weapons=weapons_of(model, crew, book),
    )


def _cell(model: Fighter, stat: Stat, book: Book) -> StatCell:
    shown = stat.shown(sheet.stat(model, stat.key, book))
    if any(stat.key in mark.steps for mark in model.marked(PENALTY)):
        return StatCell(stat.key, f"{shown}*", "worse")
    return StatCell(stat.key, shown, stat.change(model.stats[stat.key], model.steps(stat.key)))


def totals(crew: Crew, book: Book) -> dict[str, Total]:
    control, home = sheet.control(crew), sheet.home_turf(crew)
    return {
        "reputation": sheet.reputation(sheet.present(crew)),
        "tier": Total.plain("Tier", crew.count(TIER)),
        "control": Total("Control", tuple(control.items())),
        "caps": Total.plain("Caps", crew.count(CAPS)),
        "parts": Total.plain("Parts", crew.count(PARTS)),
        "xp": Total.plain("XP", crew.count(XP)),
        **{CONTROL[at]: Total.plain(at, n, minor=True) for at, n in control.items()},
        **{AT_HOME[at]: Total.plain(at, int(at == home), minor=True) for at in LOCATIONS},
    }


def panels(crew: Crew, book: Book) -> list[Panel]:
    home, quest = sheet.home_turf(crew), current_quest(crew)
    places = [
        (
            f"{location} (Home Turf)" if location == home else location,
            f"{crew.count(CONTROL[location])} Control · {crew.count(SCOUTING[location])} Scouting",
        )
        for location in LOCATIONS
    ]
    story = [
        ("Tier", str(crew.count(TIER))),
        ("Games Played", str(crew.count(GAMES))),
        ("Control", f"{sum(sheet.control(crew).values())} of {sheet.limit(crew, 'control', book)}"),
        ("Champions", f"{len(sheet.champions(crew))} of {sheet.limit(crew, 'champions', book)}"),
        ("Upgrades", f"up to {sheet.limit(crew, 'upgrades', book)} a model"),
        ("XP spent", str(crew.count(XP_SPENT))),
    ]
    if crew.count(DEBT):
        story.append(("Debt", f"{crew.count(DEBT)} Caps, repaid after each game"))
    progress = tuple((g.text, "achieved" if g.achieved else g.progress) for g in goals(crew))
    return [
        Panel("Story Sheet", tuple(story)),
        Panel(f"Quest: {quest.name}" if quest else "Quest", progress),
        Panel("Locations", tuple(places)),
        Panel("Chems", counted((chem.name, chem.category.split()[0]) for chem in crew.stash)),
    ]


def oddities(crew: Crew, book: Book) -> list[str]:
    found = []
    home, most = sheet.home_turf(crew), sheet.limit(crew, "control", book)
    if home and not crew.count(CONTROL[home]):
        found.append(f"{crew.name} would have no Control on its Home Turf, {home}.")
    if sum(sheet.control(crew).values()) > most:
        found.append(f"{crew.name} would be over its Control Limit of {most}.")
    if any(quest.details["tier"] > crew.count(TIER) for quest in crew.marked(QUEST)):
        found.append(f"{crew.name} has since completed another Quest, and would drop a Tier.")
    if sum(model.is_a(LEADER) for model in crew.roster) > 1:
        found.append(f"{crew.name} would have two Leaders.")
    return found
