"""Units joining, leading and leaving a warband."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from rules.blightmeer import gear, sheet, waivable
from rules.blightmeer.book import MOST_UNITS, AnyPlay
from rules.blightmeer.terms import (
    GOLD,
    HELD,
    HENCHMAN,
    HERO,
    HERO_SLOTS,
    IMMUNE,
    INNATE,
    LARGE,
    LEADER,
)
from rules.engine.changes import Add, AddMark, Remove, edit
from rules.engine.crew import CrewStatus, Fighter, FighterStatus, Mark
from rules.engine.deals import Deal
from rules.engine.fields import Check, Count, Input, Option, Pick, Text, Values
from rules.engine.refusal import Refusal


def hiring_deals(play: AnyPlay) -> list[Deal]:
    return [_typed_unit_deal(play), _another_deal(play)]


def cannot_join(play: AnyPlay, role: str, *, large: bool = False) -> str:
    crew = play.crew
    most, slots = sheet.warband_type(crew, play.book).most_units, crew.count(HERO_SLOTS)
    if len(crew.roster) >= most and (
        full := play.bar(waivable.SIZE, f"The warband is full, at {most} units")
    ):
        return full
    if role == LEADER and sheet.leader(crew):
        return "The warband already has a Leader"
    needs_a_slot = role != HENCHMAN and len(sheet.heroes(crew)) >= slots
    if needs_a_slot and (
        taken := play.bar(waivable.HERO_SLOTS, f"All {slots} hero slots are taken")
    ):
        return taken
    if large and crew.status == CrewStatus.FOUNDING:
        return play.bar(waivable.LARGE, "A new warband cannot have Large units")
    return ""


def _typed_unit_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        roles = tuple(Option(r, r, barred=cannot_join(play, r)) for r in (LEADER, HERO, HENCHMAN))
        role = HENCHMAN if roles[0].barred else LEADER
        stats = []
        for stat in play.book.stats:
            low, high = stat.limits
            start = stat.improved(play.book.placeholders[stat.key], 0)
            stats.append(Count(stat.key, stat.key, low=low, high=high, default=start))
        return [
            Text("name", "Name", longest=50),
            Count("cost", "Cost", high=999, hint="For each one, without gear."),
            Pick("role", "Role", roles, default=role),
            Count("count", "How many", low=1, high=MOST_UNITS, default=1, hint="For henchmen."),
            Text("profile", "Unit type", required=False, hint="As your warband's list has it."),
            *stats,
            Text("skills", "Skills and rules", longest=200, required=False, rare=True),
            Check("large", LARGE, rare=True),
            Check("immune", IMMUNE, rare=True),
        ]

    def make(line_id: str, values: Values) -> str:
        role = values["role"]
        if role != HENCHMAN and values["count"] > 1:
            raise Refusal("Heroes are hired one at a time.")
        unit = Fighter(
            id=line_id,
            name=values["name"],
            position=0,
            profile=values["profile"] or (values["name"] if values["count"] > 1 else role),
            kind=HENCHMAN if role == HENCHMAN else HERO,
            tags=(LARGE,) * values["large"] + (IMMUNE,) * values["immune"],
            cost=values["cost"],
            stats={stat.key: values[stat.key] for stat in play.book.stats},
        )
        skills = [name.strip() for name in values["skills"].split(",") if name.strip()]
        return _in_words(_hire(play, unit, role, skills, values["count"]), unit.cost)

    text = "Copy the stats from your warband's list: the ones filled in are only placeholders."
    return Deal("unit", "Type in a unit", inputs, make, "Hire", text, hires=True)


def _another_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        known = tuple(
            Option(u.id, u.name, f"{u.profile} · {u.cost}g", barred=cannot_join(play, u.kind))
            for u in play.crew.everyone
        )
        return [
            Pick("like", "Like", known),
            Count("count", "How many", low=1, high=MOST_UNITS, default=1),
            Text("name", "Called", longest=50, required=False),
            Check("gear", "Buy the same gear", default=True),
        ]

    def make(line_id: str, values: Values) -> str:
        model = play.crew.fighters.get(values["like"])
        if model is None:
            raise Refusal("The unit to copy is no longer in the warband.")
        unit = replace(
            model,
            id=line_id,
            name=values["name"] or model.profile,
            tags=tuple(tag for tag in model.tags if tag in (LARGE, IMMUNE)),
            status=FighterStatus.ACTIVE,
            marks=(),
            counters={},
        )
        kit = [i for i in play.crew.gear(model.id) if values["gear"] and not gear.is_loot(i)]
        skills = [mark.name for mark in model.marked(INNATE) if mark.details.get("from_hiring")]
        hired = _hire(play, unit, unit.kind, skills, values["count"])
        for new in hired:
            for item in kit:
                gear.buy(play, replace(item, id=play.new_id(new.id, item.id), holder=new.id))
        return _in_words(hired, unit.cost + sum(item.value for item in kit))

    text = "The new unit starts as the old one did, without its improvements or scars."
    return Deal("another", "Hire another like…", inputs, make, "Hire", text)


def _hire(play: AnyPlay, unit: Fighter, role: str, skills: list[str], many: int) -> list[Fighter]:
    hired = []
    for n in range(many):
        if reason := cannot_join(play, role, large=unit.is_a(LARGE)):
            raise Refusal(f"{reason}.", because=reason)
        new = replace(
            unit,
            id=play.new_id(unit.id, n) if n else unit.id,
            name=_unused_name(play, unit.name, numbered=many > 1),
            position=play.crew.next_position,
            tags=(LEADER,) * (role == LEADER) + unit.tags,
        )
        play.adjust(GOLD, -new.cost, f"Hired {new.name}")
        play.change(Add(new))
        for skill in dict.fromkeys(skills):
            mark_id = play.new_id(new.id, INNATE, skill)
            mark = Mark(id=mark_id, kind=INNATE, name=skill, details={"from_hiring": True})
            play.change(AddMark(new.id, mark))
        hired.append(new)
    return hired


def _unused_name(play: AnyPlay, name: str, *, numbered: bool) -> str:
    taken = {unit.name for unit in play.crew.everyone}
    if not numbered and name not in taken:
        return name
    return next(f"{name} {n}" for n in count(1 + (name in taken)) if f"{name} {n}" not in taken)


def _in_words(hired: list[Fighter], each: int) -> str:
    return f"{', '.join(unit.name for unit in hired)} for {each * len(hired)}g"


def make_hero(play: AnyPlay, henchman: Fighter, reason: str) -> None:
    """A promotion brings a hero slot with it, if none is free."""
    play.change(edit(henchman, "tags", (*henchman.tags, HERO), reason))
    if len(sheet.heroes(play.crew)) > play.crew.count(HERO_SLOTS):
        play.adjust(HERO_SLOTS, 1, f"{henchman.name} was promoted")


def grant_hero_slots(play: AnyPlay) -> None:
    """A warband's first slots: the usual number, or as many as the heroes that it brings."""
    if not play.crew.count(HERO_SLOTS):
        slots = min(play.book.numbers.hero_slots, play.book.numbers.most_heroes)
        play.adjust(HERO_SLOTS, max(slots, len(sheet.heroes(play.crew))), "Founding")


def make_leader(play: AnyPlay, hero: Fighter, reason: str) -> None:
    if not hero.is_a(HERO):
        raise Refusal(f"{hero.name} is not a hero, so cannot lead.")
    if hero.is_a(LEADER):
        raise Refusal(f"{hero.name} already leads.")
    if old := sheet.leader(play.crew):
        play.change(edit(old, "tags", tuple(tag for tag in old.tags if tag != LEADER), reason))
    play.change(edit(hero, "tags", (LEADER, *hero.tags), reason))


def replace_leader(play: AnyPlay, key: str) -> None:
    heroes = [hero for hero in sheet.heroes(play.crew) if not hero.is_mercenary]
    if heroes and not sheet.leader(play.crew):
        candidates = [Option(hero.id, hero.name, hero.profile) for hero in heroes]
        title, text = "Who leads the warband now?", "It has lost its Leader, so a hero takes over."
        heir = play.crew.fighter(play.choose(key, title, candidates, text=text))
        make_leader(play, heir, "New Leader")
        play.highlight(f"{heir.name} is the new Leader.")


def strike_off(play: AnyPlay, unit: Fighter, fate: FighterStatus, reason: str) -> None:
    """Only a unit that retires, and is there to hand it in, leaves its gear to the warband."""
    keeps = fate == FighterStatus.RETIRED and not sheet.has(unit, HELD)
    with play.fate_of(unit, fate):
        for item in play.crew.gear(unit.id):
            left = edit(item, "holder", None, f"Left by {unit.name}")
            play.change(left if keeps else Remove(item, f"Lost with {unit.name}"))
        play.change(edit(play.now(unit), "status", fate, reason))
