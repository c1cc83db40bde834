"""Scars, the Pits and the Blight."""

from collections.abc import Sequence
from dataclasses import replace

from rules.blightmeer import sheet, units
from rules.blightmeer.book import AnyPlay, Effect, Fate, GamePlay
from rules.blightmeer.game_record import Record, can_catch_blight, kept_away
from rules.blightmeer.improvements import Attempt
from rules.blightmeer.terms import (
    BLIGHTED,
    DEATHTOUCHED,
    GAMES_HELD,
    GOLD,
    HELD,
    HERO,
    INNATE,
    PIT_FIGHTER,
    RECOVERING,
    SCAR,
)
from rules.engine.changes import AddMark
from rules.engine.conditions import lift
from rules.engine.crew import CONDITION, Fighter, FighterStatus, Mark
from rules.engine.fields import Option, Pick
from rules.engine.play import Roll
from rules.engine.prompts import GridRow
from rules.engine.rulebook import Table

WON, LOST, NOT_NOW = "won", "lost", "not_now"
BEAT_A_HERO, LOST_TO_A_HERO = "beat_a_hero", "lost_to_a_hero"


def resolve_scars(play: GamePlay, record: Record) -> list[Attempt]:
    """Returns the improvement attempts that were earned on the way."""
    captives = _count_the_missed_game(play)
    for deeds in record.deeds:
        if deeds.infected and play.now(deeds.unit).active:
            afflict(play, deeds.unit, BLIGHTED, "Caught in the game", game=play.facts.number)

    fallen = [unit for unit in map(play.now, record.incapacitated) if unit.active]
    if not fallen:
        play.skip("Nobody was incapacitated.")
    rolls = [_fate_roll("scar", "Scars", _table(play, unit), unit) for unit in fallen]
    fates = [
        (unit, _table(play, unit).at(score))
        for unit, score in zip(fallen, play.roll_all("Scars", rolls), strict=True)
    ]
    for unit, fate in fates:
        _suffer(play, unit, fate)

    def who_rolled(effect: Effect) -> list[Fighter]:
        return [unit for unit, fate in fates if fate.effect is effect]

    _major_wounds(play, who_rolled(Effect.MAJOR_WOUND))
    victors = _pit_fights(play, who_rolled(Effect.PIT_FIGHT))
    victors += _rematches(play, captives)
    _roll_for_blight(play)
    return [
        *(Attempt(hero, "scar", advantage=True) for hero in who_rolled(Effect.IMPROVEMENT)),
        *(Attempt(hero, "Pit Fight") for hero in victors),
    ]


def afflict(play: AnyPlay, unit: Fighter, condition: str, reason: str, *, game: int) -> None:
    if not sheet.has(play.now(unit), condition):
        mark = Mark(
            id=play.new_id(condition, unit.id),
            kind=CONDITION,
            name=condition,
            passes=condition == RECOVERING,
            details={"game": game},
        )
        play.change(AddMark(unit.id, mark, reason))
        if condition == HELD:
            play.adjust(GAMES_HELD, -play.now(unit).count(GAMES_HELD), "", unit)


def _table(play: GamePlay, unit: Fighter) -> Table[Fate]:
    return play.book.hero_scars if unit.is_a(HERO) else play.book.henchman_scars


def _fate_roll(purpose: str, label: str, table: Table[Fate], unit: Fighter) -> Roll:
    """A roll whose result says so when it kills a hero who is already Deathtouched."""
    roll = Roll(purpose, label, table, unit)
    if not sheet.has(unit, DEATHTOUCHED):
        return roll

    def reads(faces: Sequence[int]) -> str:
        is_fatal = _touches(table.at(sum(faces)), unit)
        return f"Deathtouched again: {unit.name} dies." if is_fatal else roll.in_words(faces)

    return replace(roll, reads_faces=reads)


def _touches(fate: Fate, unit: Fighter) -> bool:
    """Whether a result is a brush with death. So is the Blight, for one who cannot catch it."""
    cannot_catch = not can_catch_blight(unit)
    return fate.effect is Effect.DEATHTOUCHED or (fate.effect is Effect.BLIGHT and cannot_catch)


def _count_the_missed_game(play: GamePlay) -> list[Fighter]:
    """The wounded come back. Returns those who spent the game in the Pits."""
    captives = []
    for unit in play.crew.roster:
        for mark in kept_away(unit, play.facts):
            if mark.name == HELD:
                play.adjust(GAMES_HELD, 1, "", unit)
                captives.append(play.now(unit))
            else:
                lift(play, unit, RECOVERING, "Back with the warband")
    return captives


def _suffer(play: GamePlay, unit: Fighter, fate: Fate) -> None:
    match fate.effect:
        case Effect.DEAD:
            _die(play, unit, "Died of wounds")
        case _ if _touches(fate, unit):
            _brush_with_death(play, unit, "Scars")
        case Effect.BLIGHT:
            afflict(play, unit, BLIGHTED, "Scars", game=play.facts.number)
        case Effect.MISS_GAME:
            afflict(play, unit, RECOVERING, fate.name, game=play.facts.number)
        case Effect.LASTING:
            _scar(play, unit, fate.name, fate.text.removesuffix("."))
        case Effect.HATRED:
            _scar(play, unit, f"{fate.name} of {_hated(play, unit)}", "")


def _hated(play: GamePlay, unit: Fighter) -> str:
    enemies = {side.crew.id: side.crew.name for side in play.facts.enemies}
    choices = [Option(key, name) for key, name in enemies.items()]
    return enemies[play.choose(f"hatred:{unit.id}", f"Who took {unit.name} out?", choices)]


def _scar(play: GamePlay, unit: Fighter, name: str, text: str) -> None:
    if unit.marked(SCAR, name):
        play.note(f"{unit.name} already has {name}.")
    else:
        mark = Mark(id=play.new_id(SCAR, unit.id), kind=SCAR, name=name, text=text)
        play.change(AddMark(unit.id, mark, "Scars"))


def _brush_with_death(play: GamePlay, unit: Fighter, reason: str) -> None:
    """A hero survives one; a henchman does not."""
    if not unit.is_a(HERO):
        _die(play, unit, reason)
    elif sheet.has(play.now(unit), DEATHTOUCHED):
        _die(play, unit, "Deathtouched twice")
    else:
        afflict(play, unit, DEATHTOUCHED, reason, game=play.facts.number)
        play.highlight(f"{unit.name} is Deathtouched.")


def _die(play: GamePlay, unit: Fighter, reason: str) -> None:
    with play.fate_of(unit, FighterStatus.DEAD):
        units.strike_off(play, unit, FighterStatus.DEAD, reason)
        tell = play.headline if unit.is_a(HERO) else play.highlight
        tell(f"{unit.name} of {play.crew.name} died.")


def _major_wounds(play: GamePlay, heroes: list[Fighter]) -> None:
    table, steps = play.book.major_wound, play.book.numbers.major_wound_steps
    rolls = [Roll("wound", table.name, table, hero) for hero in heroes]
    for hero, score in zip(heroes, play.roll_all("Major Wounds", rolls), strict=True):
        wound = table.at(score)
        mark = Mark(
            id=play.new_id(SCAR, hero.id),
            kind=SCAR,
            name=table.name,
            text=f"{wound.name} worse by {steps}",
            steps={wound.stat: -steps},
        )
        play.change(AddMark(hero.id, mark, "Scars"))


def _pit_fights(play: GamePlay, heroes: list[Fighter]) -> list[Fighter]:
    """Returns the winners."""
    if not heroes:
        return []
    outcomes = (Option(WON, "Won", _prize(play)), Option(LOST, "Lost", HELD))
    pick = Pick("outcome", "The fight", outcomes, default=WON)
    rows = [GridRow(hero.id, hero.name, (pick,)) for hero in heroes]
    text = "Play each out at the table, against the Pit Fighter."
    answers = play.grid("pit", "Pit Fights", rows, text)
    losers = [hero for hero in heroes if answers[hero.id]["outcome"] == LOST]
    for hero in losers:
        afflict(play, hero, HELD, "Lost a Pit Fight", game=play.facts.number)
        if not hero.marked(INNATE, PIT_FIGHTER):
            skill = Mark(id=play.new_id(PIT_FIGHTER, hero.id), kind=INNATE, name=PIT_FIGHTER)
            play.change(AddMark(hero.id, skill, "Lost a Pit Fight"))
        play.headline(f"{hero.name} of {play.crew.name} is held in the Pits.")
    return _pay_out(play, [hero for hero in heroes if hero not in losers])


def _rematches(play: GamePlay, captives: list[Fighter]) -> list[Fighter]:
    """Any fight frees a captive, won or lost. Returns the winners."""
    if not captives:
        return []
    numbers = play.book.numbers
    scale = (numbers.first_rematch, numbers.second_rematch, numbers.later_rematch)
    fees = {hero.id: scale[min(hero.count(GAMES_HELD), len(scale)) - 1] for hero in captives}

    def row(hero: Fighter) -> GridRow:
        cost = f"A rematch costs {fees[hero.id]}g"
        barred = cost if fees[hero.id] > play.crew.count(GOLD) else ""
        outcomes = (
            Option(NOT_NOW, "Stays in the Pits"),
            Option(WON, "Won a rematch", barred=barred),
            Option(LOST, "Lost a rematch", barred=barred),
            Option(BEAT_A_HERO, "Beat a hero sent to the Pits"),
            Option(LOST_TO_A_HERO, "Lost to a hero sent to the Pits"),
        )
        pick = Pick("outcome", "Since then", outcomes, default=NOT_NOW)
        return GridRow(hero.id, hero.name, (pick,), cost)

    text = f"Any fight sets a hero free. Winning it also earns {_prize(play)}."
    answers = play.grid("rematch", "Rematches in the Pits", [*map(row, captives)], text)
    outcome = {hero.id: answers[hero.id]["outcome"] for hero in captives}
    for hero in captives:
        if outcome[hero.id] in (WON, LOST):
            play.adjust(GOLD, -fees[hero.id], f"Rematch for {hero.name}")
        if outcome[hero.id] != NOT_NOW:
            lift(play, hero, HELD, "Fought again")
            play.headline(f"{hero.name} of {play.crew.name} is free of the Pits.")
    return _pay_out(play, [hero for hero in captives if outcome[hero.id] in (WON, BEAT_A_HERO)])


def _prize(play: GamePlay) -> str:
    return f"{play.book.numbers.pit_purse}g and an improvement attempt"


def _pay_out(play: GamePlay, winners: list[Fighter]) -> list[Fighter]:
    for hero in winners:
        play.adjust(GOLD, play.book.numbers.pit_purse, f"{hero.name} won a Pit Fight")
        play.repay(GOLD)
    return winners


def _roll_for_blight(play: GamePlay) -> None:
    table, sick = play.book.blight, [u for u in play.crew.roster if sheet.has(u, BLIGHTED)]
    rolls = [_fate_roll("blight", table.name, table, unit) for unit in sick]
    for unit, score in zip(sick, play.roll_all(table.name, rolls), strict=True):
        match table.at(score).effect:
            case Effect.DEATHTOUCHED:
                _brush_with_death(play, unit, table.name)
            case Effect.CURED:
                lift(play, unit, BLIGHTED, "Cured")
