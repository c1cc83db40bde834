"""Making a warband of an imported roster."""

from collections.abc import Iterator
from dataclasses import replace

from rules.blightmeer import gear, sheet, terms, units
from rules.blightmeer.book import MOST_UNITS, AnyPlay, Book
from rules.blightmeer.scars import afflict
from rules.blightmeer.terms import HENCHMAN, HERO, LEADER, OTHER_GEAR
from rules.engine.changes import Add, AddMark, edit
from rules.engine.conditions import BEFORE_ANY_GAME
from rules.engine.crew import Crew, Fighter, FighterStatus, Item, Mark
from rules.engine.fields import Option, Pick, Values, options
from rules.engine.listings import (
    Importing,
    Kit,
    Listed,
    Listing,
    share_out,
    stat_line,
    warn_of,
    warn_of_placeholders,
)
from rules.engine.loose_text import Health, same_name
from rules.engine.refusal import Refusal

UNLISTED = "other"


def enrol(play: AnyPlay, listing: Listing) -> None:
    warn_of_placeholders(play, listing.models)
    warn_of(play, "Units have no XP, so it is left off", (m.name for m in listing.models if m.xp))
    for n, model in enumerate(listing.models):
        _enrol_unit(play, play.new_id(n), model)
    if len(play.crew.roster) > MOST_UNITS:
        raise Refusal(f"Aftermath keeps at most {MOST_UNITS} units in a warband.")
    for n, kit in enumerate(listing.stash):
        play.change(Add(_item(play.new_id("stash", n), kit, kit.price or 0)))
    carried = (item.name for item in play.crew.items.values() if item.category == OTHER_GEAR)
    warn_of(play, "Kept as other gear, which takes no weapon slot", carried)


def _item(item_id: str, kit: Kit, value: int) -> Item:
    """Its category may follow its name, as on a card: `Sword (Melee weapon)`."""
    name, _, remark = kit.name.removesuffix(")").rpartition(" (")
    if name and (category := same_name(remark, terms.GEAR)):
        return gear.new_item(item_id, name, category, value)
    return gear.new_item(item_id, kit.name, OTHER_GEAR, value)


def _enrol_unit(play: AnyPlay, unit_id: str, model: Listed) -> None:
    usual = [stat.improved(play.book.placeholders[stat.key], 0) for stat in play.book.stats]
    cost, values = share_out(play, model, 0, [kit.price or 0 for kit in model.gear])
    unit = Fighter(
        id=unit_id,
        position=play.crew.next_position,
        name=model.name,
        profile=model.type or model.rank,
        kind=HERO if model.leads else model.rank,
        tags=(LEADER,) * model.leads,
        cost=cost,
        stats=stat_line(play, model, usual),
    )
    play.change(Add(unit))
    for n, (kit, value) in enumerate(zip(model.gear, values, strict=True)):
        item = _item(play.new_id(unit_id, n), kit, value)
        play.change(Add(replace(item, holder=unit_id)))
    for kind, names in ((terms.INNATE, model.skills), (terms.SCAR, model.injuries)):
        for n, name in enumerate(names):
            mark = Mark(id=play.new_id(unit_id, kind, n), kind=kind, name=name)
            play.change(AddMark(unit_id, mark))
    if model.is_unfit:
        afflict(play, unit, terms.RECOVERING, "", game=BEFORE_ANY_GAME)
    elif model.health == Health.DEAD:
        play.change(edit(unit, "status", FighterStatus.DEAD))


def _objections(crew: Crew, book: Book) -> Iterator[str]:
    slots = crew.count(terms.HERO_SLOTS) or min(book.numbers.hero_slots, book.numbers.most_heroes)
    if len(sheet.heroes(crew)) > slots:
        yield f"it has more than {slots} heroes"
    if any(unit.is_a(terms.LARGE) for unit in crew.roster):
        yield "it has a Large unit"


def _strays(crew: Crew, book: Book) -> Iterator[str]:
    if len(crew.roster) > MOST_UNITS:
        yield f"more than {MOST_UNITS} units"
    for mark in crew.marked(terms.WARBAND_TYPE):
        if len(mark.details) == 1 or not (mark.details or mark.name in book.warband_types):
            yield f"the warband type {mark.name}"
    for item in crew.items.values():
        if gear.is_loot(item) and "consumable" not in item.details:
            yield f"the Loot {item.name}"


def _settling(crew: Crew, book: Book) -> list[Pick]:
    types = (*options(book.warband_types), Option(UNLISTED, "Another: set it by hand afterwards"))
    return [] if crew.marked(terms.WARBAND_TYPE) else [Pick("type", "Warband type", types)]


def _settle_in(play: AnyPlay, answers: Values) -> None:
    if (name := answers.get("type", UNLISTED)) != UNLISTED:
        mark = Mark(id=play.new_id(terms.WARBAND_TYPE), kind=terms.WARBAND_TYPE, name=name)
        play.change(AddMark(play.crew.id, mark))
    units.grant_hero_slots(play)


IMPORTING = Importing[Book](
    enrol=enrol,
    kinds=(HERO, HENCHMAN),
    budget=lambda book: book.numbers.budget,
    keeps_change=False,
    ranks=(HENCHMAN, HERO),
    objections=_objections,
    settling=_settling,
    settle_in=_settle_in,
    stays_behind=lambda mark: mark.kind == terms.HIRE,
    strays=_strays,
)
