"""A group's own tables, rolled as extra steps of a sequence."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from rules.engine.changes import Add
from rules.engine.crew import IN_PLAY, Item
from rules.engine.facts import Result
from rules.engine.fields import Option
from rules.engine.play import Play, Roll
from rules.engine.rulebook import Extra, Prize, Rulebook
from rules.engine.script import Script
from rules.site.mercenaries import with_mercenaries

AnyPlay = Play[Rulebook, Any]
RESULTS = {"winners": Result.WON, "losers": Result.LOST}


def extended(script: Script, kind: str, book: Rulebook) -> Script:
    """A game's script as a campaign plays it.

    `kind` names the sequence: founding, preparing, battle, actions, income, ranks or update.
    """
    return with_mercenaries(_with_tables(script, kind, book), kind)


def _with_tables(script: Script, kind: str, book: Rulebook) -> Script:
    extras = [extra for extra in book.extras if extra.sequence == kind]
    if not extras:
        return script
    first = [extra for extra in extras if extra.when == "first"]
    last = [extra for extra in extras if extra.when == "last"]

    def play_all(play: AnyPlay) -> None:
        for extra in first:
            _roll_on(play, extra)
        script.play(play)
        since_a_roll = takewhile(lambda asked: not asked.is_roll, reversed(play.asked.values()))
        optional = [asked.key for asked in since_a_roll if asked.is_optional]
        for extra in last:
            _roll_on(play, extra)
        # The review puts the optional questions, so these dice must not lock their answers.
        for key in reversed(optional):
            play.asked[key] = play.asked.pop(key)

    steps = (*(extra.name for extra in first), *script.steps, *(extra.name for extra in last))
    return replace(script, steps=steps, play=play_all)


def _roll_on(play: AnyPlay, extra: Extra) -> None:
    play.step(extra.name)
    if play.crew.status not in IN_PLAY:
        play.skip(f"{play.crew.name} is out of the campaign, so does not roll.")
        return
    if extra.who in RESULTS and play.facts.own.result is not RESULTS[extra.who]:
        play.skip(f"Only {extra.who} roll on {extra.name}.")
        return
    rows = tuple(row.model_copy(update={"text": _told(row, play.book)}) for row in extra.rows)
    key = f"extra-{play.book.extras.index(extra)}"
    roll = Roll(key, extra.name, extra.model_copy(update={"rows": rows}))
    prize = extra.at(play.roll(roll, "A house rule."))
    reason = f"{extra.name}: {prize.name}"
    if prize.counter:
        _pay(play, prize, reason)
    if prize.xp:
        _teach(play, prize, key, reason)
    if prize.item:
        _give(play, prize, key, reason)
    if prize.text:
        play.highlight(f"{reason}. {prize.text}")


def _told(prize: Prize, book: Rulebook) -> str:
    worth = book.worth(prize)
    return f"{worth}. {prize.text}".strip() if worth else prize.text


def _pay(play: AnyPlay, prize: Prize, reason: str) -> None:
    """A loss stops at the counter's floor, and a gain first pays off any debt."""
    counter = play.counters[prize.counter]
    spare = max(0, play.crew.count(counter.key) - counter.floor)
    play.adjust(counter.key, max(prize.amount, -spare), reason)
    if prize.amount < -spare:
        play.note(f"There was only {spare} to lose.")
    if counter.debt:
        play.repay(counter.key)


def _teach(play: AnyPlay, prize: Prize, key: str, reason: str) -> None:
    """The default, which a job takes, is whoever has the least."""
    xp, roster = play.book.prizes.xp, play.crew.roster
    if not roster:
        play.note(f"Nobody is on the roster to gain {prize.xp} XP.")
        return
    choices = [Option(each.id, each.name, f"{each.count(xp)} XP") for each in roster]
    greenest = min(roster, key=lambda each: each.count(xp))
    title = f"{prize.name}: who gains {prize.xp} XP?"
    chosen = play.choose(f"{key}:xp", title, choices, default=greenest.id)
    play.adjust(xp, prize.xp, reason, play.crew.fighter(chosen))


def _give(play: AnyPlay, prize: Prize, key: str, reason: str) -> None:
    found = Item(id=play.new_id(key), name=prize.item, value=prize.item_value)
    if item := play.book.stashed(found, play.crew):
        play.change(Add(item, reason))
    else:
        play.note(f"There is no room for {prize.item}, so it is left behind.")
