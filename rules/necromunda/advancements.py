"""Ranks reached, the Advancements they earn, and promotions.

A job leaves a "due" mark for each rank. One that waits keeps its roll on that mark.
"""

from dataclasses import replace

from rules.engine.changes import AddMark, DropMark, edit
from rules.engine.crew import Crew, Fighter, Mark
from rules.engine.fields import LATER, Option
from rules.engine.play import Roll
from rules.engine.script import Script
from rules.necromunda import gear, skills
from rules.necromunda.book import Book, CyclePlay
from rules.necromunda.cards import rank
from rules.necromunda.rows import SkillGain
from rules.necromunda.tactics import gain_tactics
from rules.necromunda.terms import (
    ADVANCEMENT,
    CHAMPION,
    DUE,
    GANGER,
    PROSPECT,
    RANKED_TO,
    SPECIALIST,
    XP,
)

SKILL_GAINS = {
    SkillGain.RANDOM_PRIMARY: "A random Primary skill",
    SkillGain.CHOSEN_PRIMARY: "Choose a Primary skill",
    SkillGain.RANDOM_SECONDARY: "A random Secondary skill",
    SkillGain.CHOSEN_SECONDARY: "Choose a Secondary skill",
    SkillGain.ANY: "Choose any skill",
}


def record_ranks(play: CyclePlay) -> None:
    play.step("Ranks reached")
    for model in play.crew.roster:
        ranked = model.count(RANKED_TO)
        reached = [xp for xp in play.book.thresholds if ranked < xp <= model.count(XP)]
        with play.deed(f"{model.name} reached a new rank"):
            for xp in reached:
                due = Mark(
                    id=play.new_id(model.id, xp),
                    kind=DUE,
                    quiet=True,
                    name="Advancement due",
                    details={"xp": xp},
                )
                play.change(AddMark(model.id, due, f"Reached {xp} XP, {rank(xp, play.book)}"))
            play.adjust(RANKED_TO, max(reached, default=ranked) - ranked, "", model)


def advance_models(play: CyclePlay) -> None:
    dues = [(model, due) for model in play.crew.roster for due in _due_now(model)]
    if not dues:
        play.skip("No model has reached a new rank.")
    staying = {model.id for model in play.crew.roster if _stays_a_prospect(play, model)}
    unrolled = [
        (model, due)
        for model, due in dues
        if "rolled" not in due.details
        and (model.id in staying or not _only_promoted(model, due, play.book))
    ]
    rolls = [
        Roll(
            f"advancement:{due.details['xp']}",
            f"Advancement at {due.details['xp']} XP",
            play.book.advancement,
            model,
            reads=lambda score: f"Any result up to {score}.",
        )
        for model, due in unrolled
    ]
    scores = play.roll_all("Advancements", rolls, "You may take the result rolled or any lower.")
    fresh = {due.id: score for (_, due), score in zip(unrolled, scores, strict=True)}

    waiting = set()
    for model, due in dues:
        # The roll is written down first, so that it outlasts waiting, or undoing the choice.
        rolled = _write_down(play, model, due, fresh[due.id]) if due.id in fresh else due
        name = f"{model.name}'s Advancement at {due.details['xp']} XP"
        with play.deed(name):
            if model.id in waiting or not _advance(play, play.now(model), rolled, staying):
                waiting.add(model.id)
                play.note(f"{name} waits.")


def _stays_a_prospect(play: CyclePlay, model: Fighter) -> bool:
    """Where a list makes promotion a choice. One who is away keeps their guns."""
    dues, at = _due_now(model), play.book.numbers.prospect_promotion_xp
    is_due = any(due.details["xp"] >= at and not due.details.get("taken") for due in dues)
    if not (is_due and model.is_a(PROSPECT) and play.book.list_of(play.crew).promotion_is_optional):
        return False
    choices = [
        Option("stay", "Stay a Prospect", "Roll the Advancement"),
        Option("promote", "Be promoted", "Their guns go to the Stash"),
    ]
    title = f"Is {model.name} promoted?"
    return play.choose(f"promote:{model.id}", title, choices, default="stay") == "stay"


def _due_now(model: Fighter) -> list[Mark]:
    """A correction may have taken the XP back, or left two due for one rank. Those wait."""
    by_rank = {due.details["xp"]: due for due in model.marked(DUE)}
    return [by_rank[xp] for xp in sorted(by_rank) if xp <= model.count(XP)]


def _write_down(play: CyclePlay, model: Fighter, due: Mark, score: int) -> Mark:
    rolled = replace(due, text=f"rolled {score}", details=due.details | {"rolled": score})
    play.change(DropMark(model.id, due), AddMark(model.id, rolled))
    return rolled


def _only_promoted(model: Fighter, due: Mark, book: Book) -> bool:
    """Whether this rank brings a Prospect's promotion and no roll, or has already had its roll."""
    if due.details.get("taken"):
        return True
    if not (book.numbers.promotion_replaces_roll and model.is_a(PROSPECT)):
        return False
    ranks = [mark.details["xp"] for mark in model.marked(DUE)]
    promoting = [xp for xp in ranks if xp >= book.numbers.prospect_promotion_xp]
    return bool(due.details["xp"] == min(promoting, default=None))


def _advance(play: CyclePlay, model: Fighter, due: Mark, staying: set[str]) -> bool:
    """Resolve one rank, unless the player would rather wait."""
    xp, score = due.details["xp"], due.details.get("rolled")
    key, reason = f"advancement:{model.id}:{xp}", f"Advancement at {xp} XP"
    if score is not None:
        options, values = _options(model, score, play.crew, play.book)
        title = f"{model.name} rolled {score}: which Advancement?"
        later = Option(LATER, "Decide next cycle", "The roll is kept", group="Or")
        default = LATER if play.facts.unattended else None
        chosen = play.choose(key, title, [*options, later], default=default)
        if chosen == LATER or not _take(play, model, chosen, values[chosen], key, reason):
            return False
    play.change(DropMark(model.id, due, "Taken"))
    if model.id in staying or _promote(play, play.now(model), xp):
        return True
    promotion = replace(due, name="Promotion due", text="", details={"xp": xp, "taken": True})
    play.change(AddMark(model.id, promotion, "Left for the player"))
    return False


def _options(
    model: Fighter, score: int, gang: Crew, book: Book
) -> tuple[list[Option], dict[str, int]]:
    """Every result up to the score; or the whole table, if none of those is legal."""
    stats = {stat.key: stat for stat in book.stats}
    within: list[Option] = []
    beyond: list[Option] = []
    values: dict[str, int] = {}
    for row in reversed(book.advancement.rows):
        group, options = f"{row.span} · +{row.value} credits", []
        for key in row.stats:
            stat, base, steps = stats[key], model.stats[key], model.steps(key)
            now, after = stat.improved(base, steps), stat.improved(base, steps + 1)
            barred = "At its maximum" if now == stat.best else ""
            change = "" if barred else f"{stat.shown(now)} → {stat.shown(after)}"
            options.append(Option(key, stat.name, change, group, barred))
        for gain in row.skills:
            sets = skills.sets_for(model, gain, gang, book)
            detail = "" if gain is SkillGain.ANY else ", ".join(sets)
            barred = "" if sets else "This model has no such Skill Set, or no skill left in it"
            options.append(Option(gain, SKILL_GAINS[gain], detail, group, barred))
        values |= {option.key: row.value for option in options}
        (within if row.rolls[0] <= score else beyond).extend(options)
    return (within if any(not option.barred for option in within) else beyond + within), values


def _take(play: CyclePlay, model: Fighter, chosen: str, value: int, key: str, reason: str) -> bool:
    if chosen in SKILL_GAINS:
        name = skills.pick_skill(play, model, SkillGain(chosen), key)
        if name == LATER:
            return False
        skills.learn(play, model, name, reason, value)
    else:
        name = "Improved " + next(stat.name for stat in play.book.stats if stat.key == chosen)
        mark = Mark(
            id=play.new_id(key), kind=ADVANCEMENT, name=name, steps={chosen: 1}, value=value
        )
        play.change(AddMark(model.id, mark, reason))
    play.note(f"{model.name} gains {name}, worth {value} credits.")
    return True


def _promote(play: CyclePlay, model: Fighter, xp: int) -> bool:
    """Make any promotion that this rank brings, unless it must wait for the player."""
    numbers = play.book.numbers
    if model.is_a(PROSPECT) and xp >= numbers.prospect_promotion_xp:
        title = f"{model.name} becomes a Ganger: which specialisation?"
        choices = skills.specialisations(play.book)
        chosen = skills.choose_or_wait(play, f"specialise:{model.id}", title, choices)
        if chosen == LATER:
            return False
        _retitle(play, model, PROSPECT, GANGER, SPECIALIST)
        skills.specialise(play, model, chosen, numbers.prospect_promotion_value)
        gear.stash_what_promotion_bars(play, model)
    elif model.is_a(GANGER) and xp >= numbers.ganger_promotion_xp:
        _retitle(play, model, GANGER, CHAMPION)
        skills.learn_free_skills(play, model)
        reason = f"{model.name} is now a Champion."
        gain_tactics(play, numbers.champion_tactics, f"promotion:{model.id}", reason)
    return True


def _retitle(play: CyclePlay, model: Fighter, old: str, *new: str) -> None:
    tags = (*new, *(tag for tag in model.tags if tag != old and tag not in new))
    play.change(edit(model, "tags", tags, "Promoted"))
    play.headline(f"{model.name} of {play.crew.name} was promoted to {new[0]}.")


RANKS = Script("Ranks reached", ("Ranks reached",), record_ranks)
