"""Wrap-up: who succumbs, what lasts, and what becomes of captives."""

from dataclasses import dataclass

from rules.engine.changes import Adjust, DropMark
from rules.engine.crew import Crew, Fighter, FighterStatus
from rules.engine.fields import Option
from rules.engine.names import namesakes
from rules.engine.play import Roll
from rules.necromunda import chaos
from rules.necromunda.battle_record import Ended, Record
from rules.necromunda.book import BattlePlay
from rules.necromunda.conditions import impose, send_to_recovery, unfit
from rules.necromunda.injuries import lasting_roll, lasting_table, scar
from rules.necromunda.rows import Effect, Fate
from rules.necromunda.terms import (
    CRITICAL_DAMAGE,
    CRITICAL_INJURY,
    FIGHTER,
    HELD_FOR_RANSOM,
    INJURY,
    OUT_OF_ACTION,
    VEHICLE,
    XP,
)

NOBODY = "nobody"


@dataclass(frozen=True)
class Death:
    model: Fighter
    cause: str


def wrap_up(play: BattlePlay, record: Record) -> list[Death]:
    casualties = record.who_ended(Ended.OUT) + _succumb(play, record.who_ended(Ended.SERIOUS))
    casualties += _mauled(play, record, casualties)
    for model in (each for each in casualties if play.book.role(each).injury == "none"):
        play.note(f"{model.name} is only Out Cold, as always.")
    casualties = [model for model in casualties if play.book.role(model).injury != "none"]
    if not casualties:
        play.skip("Nobody went Out of Action, so there are no injury rolls.")
        return []
    tables = [lasting_table(model, play.book) for model in casualties]
    rolls = [lasting_roll(model, play.book) for model in casualties]
    scores = play.roll_all(
        "Lasting Injuries", rolls, "Roll now, or enter what came up in the game."
    )
    fates = {
        model.id: table.at(score)
        for model, table, score in zip(casualties, tables, scores, strict=True)
    }
    for model in casualties:
        if play.book.role(model).injury == "better_of_two":
            fates[model.id] = _either(play, model, fates[model.id])
        _suffer(play, model, fates[model.id])
    captives = [model for model in casualties if fates[model.id].effect is Effect.CAPTURED]
    rolls = [Roll("escape", "Escape", play.book.escape, model) for model in captives]
    for model, score in zip(captives, play.roll_all("Captured", rolls), strict=True):
        fates[model.id] = play.book.escape.at(score)
        _after_capture(play, model, fates[model.id])
    return [Death(m, fates[m.id].name) for m in casualties if fates[m.id].effect is Effect.DEAD]


def _mauled(play: BattlePlay, record: Record, casualties: list[Fighter]) -> list[Fighter]:
    """The handlers whom a Spawn hurts after the battle."""
    fought = [deeds.model for deeds in record.fought]
    spawn = [model for model in fought if play.book.role(model).is_spawn]
    standing = [m for m in fought if m.is_a(FIGHTER) and m not in (*casualties, *spawn)]
    hurt = {model.id: model for each in spawn for model in chaos.restrain(play, each, standing)}
    return list(hurt.values())


def _either(play: BattlePlay, model: Fighter, first: Fate) -> Fate:
    table = lasting_table(model, play.book)
    second = table.at(play.roll(Roll("lasting", f"second {table.name}", table, model, attempt=2)))
    fates = {fate.name: fate for fate in (first, second)}
    choices = [Option(fate.name, fate.name, fate.text) for fate in fates.values()]
    return fates[play.choose(f"either:{model.id}", f"Which does {model.name} keep?", choices)]


def _glitch_again(play: BattlePlay, model: Fighter, fate: Fate) -> None:
    table, attempt = lasting_table(model, play.book), 1
    left = play.roll(Roll("glitches", fate.name, "D3", model, reads=lambda n: f"{n} more"))
    while left:
        attempt += 1
        further = table.at(play.roll(Roll("lasting", table.name, table, model, attempt)))
        if further.effect not in (Effect.MULTIPLE, Effect.DEAD):
            _suffer(play, model, further, attempt)
            left -= 1


def _succumb(play: BattlePlay, models: list[Fighter]) -> list[Fighter]:
    needed = play.book.numbers.survives_on

    def reads(score: int) -> str:
        return "Pulls through." if score >= needed else "Succumbs, and so is Out of Action."

    rolls = [Roll("succumb", "hanging on", "D6", model, reads=reads) for model in models]
    scores = play.roll_all("Do they pull through?", rolls, f"Each needs {needed} or more.")
    lost = [model for model, score in zip(models, scores, strict=True) if score < needed]
    if play.book.numbers.succumbing_counts:
        for model in lost:
            play.tally(OUT_OF_ACTION, 1, _enemy(play, model).id)
    return lost


def _suffer(play: BattlePlay, model: Fighter, fate: Fate, attempt: int = 1) -> None:
    mark_id = play.new_id(INJURY, model.id, attempt) if attempt > 1 else ""
    match fate.effect:
        case Effect.LASTS:
            scar(play, model, fate, mark_id=mark_id)
        case Effect.MULTIPLE:
            _glitch_again(play, model, fate)
        case Effect.LESSON:
            roll = Roll("lesson", fate.name, "D3", model, attempt, lambda score: f"+{score} XP")
            play.adjust(XP, play.roll(roll), fate.name, model)
        case Effect.HATES_FACTION:
            enemy = _enemy(play, model)
            scar(play, model, fate, f"Hatred of {enemy.faction or enemy.name}", mark_id=mark_id)
        case Effect.HATES_GANG:
            scar(play, model, fate, f"Hatred of {_enemy(play, model).name}", mark_id=mark_id)
        case Effect.HATES_MODEL:
            _bear_a_grudge(play, model, fate, mark_id)
        case Effect.REPAIR:
            _shake_loose(play, model, fate)
        case Effect.CRITICAL:
            condition = CRITICAL_DAMAGE if model.is_a(VEHICLE) else CRITICAL_INJURY
            impose(play, model, condition, lasting_table(model, play.book).name)
            play.highlight(f"{model.name}: {fate.name}. {fate.text}")
        case Effect.DEAD:
            enemy, killer = _attacker(play, model)
            if killer:
                reason = f"{fate.name}: {model.name} of {play.crew.name}"
                with play.fate_of(model, FighterStatus.DEAD):
                    play.send(enemy.id, Adjust(killer.id, XP, play.book.numbers.xp_kill, reason))
                    play.highlight(
                        f"{killer.name} of {enemy.name} gains {play.book.numbers.xp_kill} XP."
                    )
    if fate.recovery:
        send_to_recovery(play, model, fate.name)


def _after_capture(play: BattlePlay, model: Fighter, fate: Fate) -> None:
    if fate.recovery:
        send_to_recovery(play, model, fate.name)
    if fate.effect is Effect.RANSOMED:
        captor, each = _enemy(play, model), play.book.numbers.ransom_per_pip
        roll = Roll("ransom", "the ransom", "D6", model, reads=lambda n: f"{n * each} credits")
        price = play.roll(roll, f"{captor.name} ask D6×{each} credits.") * each
        text = f"{price} credits to {captor.name}"
        impose(play, model, HELD_FOR_RANSOM, "Captured", text, price=price, captor=captor.id)
        play.headline(f"{captor.name} hold {model.name} of {play.crew.name} for ransom.")


def _bear_a_grudge(play: BattlePlay, model: Fighter, fate: Fate, mark_id: str) -> None:
    """With no attacker to hate, the model hates their gang."""
    enemy, attacker = _attacker(play, model)
    if not attacker:
        rows = lasting_table(model, play.book).rows
        fate = next((row for row in rows if row.effect is Effect.HATES_GANG), fate)
    scar(play, model, fate, f"Hatred of {(attacker or enemy).name}", mark_id=mark_id)


def _shake_loose(play: BattlePlay, vehicle: Fighter, fate: Fate) -> None:
    damage = {mark.id: mark for mark in vehicle.marked(INJURY)}
    choices = [Option(mark.id, mark.name, mark.text) for mark in damage.values()]
    title = f"{vehicle.name}: which damage is knocked back into shape?"
    chosen = play.choose(f"repair:{vehicle.id}", title, [*choices, Option("none", "None")])
    if chosen in damage:
        play.change(DropMark(vehicle.id, damage[chosen], fate.name))


def _enemy(play: BattlePlay, model: Fighter) -> Crew:
    """The gang that brought a model down. Asked at most once, and only with several enemies."""
    gangs = {side.crew.id: side.crew for side in play.facts.enemies}
    key = f"enemy:{model.id}"
    choices = [Option(gang.id, gang.name) for gang in gangs.values()]
    return gangs[play.recall(key) or play.choose(key, f"Who brought down {model.name}?", choices)]


def _attacker(play: BattlePlay, model: Fighter) -> tuple[Crew, Fighter | None]:
    enemy = _enemy(play, model)
    fit = [other for other in enemy.roster if not unfit(other)]
    names = namesakes(enemy)
    choices = [Option(other.id, names.get(other.id, other.name), other.profile) for other in fit]
    choices.append(Option(NOBODY, "Nobody in particular", "A fall, a hazard or their wounds"))
    title = f"Which of {enemy.name} took down {model.name}?"
    key = f"attacker:{model.id}"
    return enemy, enemy.fighters.get(play.recall(key) or play.choose(key, title, choices))
