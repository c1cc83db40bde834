"""Chaos cults: their rituals, and their Spawn."""

from collections.abc import Sequence

from rules.engine.changes import AddMark, DropMark
from rules.engine.crew import Fighter, FighterStatus, Mark
from rules.engine.fields import Check, Option, Pick, options
from rules.engine.play import Roll
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.necromunda.book import AnyPlay
from rules.necromunda.catalogue import Ritual
from rules.necromunda.conditions import send_to_recovery
from rules.necromunda.leaving import strike_off
from rules.necromunda.recruiting import enlist
from rules.necromunda.terms import ADVANCEMENT, FAVOUR, XP

OMENS = {
    "won": ("Won a battle this cycle", 1),
    "lost": ("Lost a battle this cycle", -1),
    "rose": ("Reputation rose this cycle", 1),
    "fell": ("Reputation fell this cycle", -1),
}


def roll_characteristics(play: AnyPlay, spawn: Fighter) -> None:
    def steps_for(score: int) -> int:
        return {1: -1, 6: 1}.get(score, 0)

    def reads(score: int) -> str:
        return ("As on the profile", "A step better", "A step worse")[steps_for(score)]

    keys = play.book.spawn.rolled
    rolls = [Roll(f"warped-{key}", key, "D6", spawn, reads=reads) for key in keys]
    scores = play.roll_all(f"What has {spawn.name} become?", rolls)
    if steps := {key: steps_for(n) for key, n in zip(keys, scores, strict=True) if steps_for(n)}:
        mark_id = play.new_id("warped", spawn.id)
        mark = Mark(id=mark_id, kind=ADVANCEMENT, name="Warped Monstrosity", steps=steps)
        play.change(AddMark(spawn.id, mark, "Rolled on joining"))


def restrain(play: AnyPlay, spawn: Fighter, standing: Sequence[Fighter]) -> list[Fighter]:
    """After a battle that it fought in. Returns the handlers whom it hurts."""
    rules, by_id = play.book.spawn, {model.id: model for model in standing}
    text = f"Up to {rules.handlers}. Unless one rolls {rules.held_on}+ it goes into Recovery."
    choices = [Option(model.id, model.name, model.profile) for model in standing]
    title = f"Who brings {spawn.name} to heel?"
    chosen = play.choose_any(f"handlers:{spawn.id}", title, choices, text) if choices else []
    if len(chosen) > rules.handlers:
        raise Refusal(f"At most {rules.handlers} can handle {spawn.name}.")

    def reads(score: int) -> str:
        return "Holds it." if score >= rules.held_on else "Is mauled." if score == 1 else "Fails."

    rolls = [Roll(f"handle-{spawn.id}", "handling", "D6", by_id[k], reads=reads) for k in chosen]
    scores = play.roll_all(title, rolls)
    if max(scores, default=0) < rules.held_on:
        send_to_recovery(play, spawn, "Out of Control")
    return [by_id[key] for key, score in zip(chosen, scores, strict=True) if score == 1]


def hold_ritual(play: AnyPlay, ritual: Ritual, focus: Fighter | None) -> None:
    favours = play.crew.marked(FAVOUR)
    omens = (Check(key, label) for key, (label, _) in OMENS.items())
    gods = Pick("god", "In the name of", options(ritual.gods), default=ritual.gods[0])
    row = GridRow("ritual", "The ritual", (gods, *omens))
    said = play.grid("ritual", "Lead the ritual", [row])["ritual"]
    name = f"Favour of the {said['god']}"
    bonus = sum(by for key, (_, by) in OMENS.items() if said[key])
    bonus += sum(ritual.favour if mark.name == name else -ritual.favour for mark in favours)
    roll = Roll("ritual", "The ritual", "2D6", reads=lambda score: f"{score + bonus} in all")
    faces = play.throw(roll, f"With {bonus:+}, it needs {ritual.succeeds_on} or more.")
    if faces == [1, 1] or sum(faces) + bonus <= ritual.backfires_on:
        play.change(*(DropMark(play.crew.id, mark, "The ritual backfired") for mark in favours))
        play.highlight("The ritual backfires.")
        if focus:
            _transform(play, focus, ritual.spawn)
    elif sum(faces) + bonus >= ritual.succeeds_on:
        play.change(*(DropMark(play.crew.id, mark, "A new ritual") for mark in favours))
        mark = Mark(id=play.new_id(FAVOUR), kind=FAVOUR, name=name)
        play.change(AddMark(play.crew.id, mark, "Lead Ritual"))
        if focus:
            xp = play.roll(Roll("focus", "Ritual Focus", "D3", focus)) + ritual.focus_xp
            play.adjust(XP, xp, "Ritual Focus", focus)


def _transform(play: AnyPlay, focus: Fighter, name: str) -> None:
    """By our ruling, their gear goes to the Stash."""
    with play.fate_of(focus, FighterStatus.LOST):
        strike_off(play, focus, FighterStatus.LOST, "Ritual Focus", gear_saved=True)
        profile = play.book.profiles[play.crew.faction][name]
        spawn_id = play.new_id("spawn", focus.id)
        spawn = enlist(play, spawn_id, f"What was {focus.name}"[:60], name, profile)
        play.headline(f"{focus.name} of {play.crew.name} became a {name}.")
        roll_characteristics(play, spawn)
