"""A fighter who is hired for one battle, and the sequences' part in that."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from rules.engine.changes import Add, Change, Remove, edit, in_order
from rules.engine.crew import MERCENARY, Crew, Fighter, FighterStatus, Item, Mark
from rules.engine.game import AnyGame
from rules.engine.ids import derived
from rules.engine.listings import Listed, Listing
from rules.engine.play import Play
from rules.engine.rulebook import Rulebook
from rules.engine.script import Script
from rules.site.one_off import run_once, warnings_in

TAG = "Mercenary"


def joining(
    model: Listed, crew: Crew, game: AnyGame, book: Rulebook, namespace: UUID
) -> tuple[list[Change], list[str]]:
    """What puts a mercenary on a crew, with their gear and any pet, and what had to be assumed."""
    blank = Crew(id=crew.id, name=crew.name, faction=crew.faction)
    listing = Listing(models=(model,))
    run = run_once(lambda play: game.importing.enrol(play, listing), blank, game, book, namespace)

    def marks(thing: Fighter | Item, fighter_id: str | None) -> tuple[Mark, ...]:
        mark_id, details = str(derived(namespace, thing.id)), {"fighter": fighter_id}
        hired = Mark(id=mark_id, kind=MERCENARY, name="Hired for one battle", details=details)
        return in_order([*thing.marks, hired])

    lead = run.crew.everyone[0].id
    fighters = [
        replace(each, position=n, tags=(*each.tags, TAG), marks=marks(each, lead))
        for n, each in enumerate(run.crew.everyone, start=crew.next_position)
    ]
    items = [replace(item, marks=marks(item, lead)) for item in run.crew.items.values()]
    arrivals: list[Fighter | Item] = [*fighters, *items]
    return [Add(thing, TAG) for thing in arrivals], warnings_in(run)


def with_mercenaries(script: Script, kind: str) -> Script:
    """They get ready and fight, leave once that is written up, and do nothing else."""

    def fight(play: Play[Rulebook, Any]) -> None:
        script.play(play)
        for fighter in play.facts.own.crew.roster:
            if fighter.is_mercenary and fighter.id in play.crew.fighters:
                _leave(play, play.now(fighter))

    def stand_aside(play: Play[Rulebook, Any]) -> None:
        whole = play.crew
        fighters = {f.id: f for f in whole.roster if f.is_mercenary}
        items = {i.id: i for i in whole.items.values() if i.holder in fighters}
        if not fighters:
            return script.play(play)
        play.crew = replace(
            whole,
            fighters={key: f for key, f in whole.fighters.items() if key not in fighters},
            items={key: i for key, i in whole.items.items() if key not in items},
        )
        script.play(play)
        after = play.crew
        play.crew = replace(after, fighters=after.fighters | fighters, items=after.items | items)
        return None

    if kind == "preparing":
        return script
    return replace(script, play=fight if kind == "battle" else stand_aside)


def _leave(play: Play[Rulebook, Any], fighter: Fighter) -> None:
    """Their own gear goes with them, dead or alive. What they were lent goes to the stash."""
    why = "Hired for one battle"
    with play.deed(f"{fighter.name} moved on"):
        for item in list(play.crew.items.values()):
            if any(mark.details.get("fighter") == fighter.id for mark in item.marked(MERCENARY)):
                play.change(Remove(item, why))
            elif item.holder == fighter.id and not item.marked(MERCENARY):
                play.change(edit(item, "holder", None, why))
        if fighter.status in (FighterStatus.ACTIVE, FighterStatus.STASHED):
            play.change(edit(fighter, "status", FighterStatus.RETIRED, why))
            play.highlight(f"{fighter.name} was hired for this one, and moves on.")
