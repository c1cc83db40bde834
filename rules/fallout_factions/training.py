"""Upgrades and Perks.

Boston's training tables are not built in: the app keeps the dice, and the player picks the stat
that their book gives for one of them.
"""

from collections.abc import Sequence

from rules.engine.changes import AddMark, edit
from rules.engine.crew import Fighter, Mark
from rules.engine.fields import Option, Text
from rules.engine.play import Roll
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.fallout_factions import sheet, waivable
from rules.fallout_factions.book import AnyPlay, Book
from rules.fallout_factions.terms import (
    CHAMPION,
    HEALTH,
    LEADER,
    NATURAL_LEADER,
    PENALTY,
    PERK,
    UPGRADE,
    XP,
    XP_SPENT,
)

OTHER_PERK = "other"


def upgrades_bought(model: Fighter) -> int:
    """A Lieutenant's free Upgrades stand outside the limit."""
    return sum(not mark.details.get("free") for mark in model.marked(UPGRADE))


def upgrade_cost(model: Fighter, book: Book) -> int:
    costs = book.upgrade_costs[model.kind]
    cost = costs[str(min(len(model.marked(UPGRADE)), max(map(int, costs))))]
    if sheet.has_story_perk(model, "Savant", book):
        return max(0, cost - book.numbers.savant_discount)
    return cost


def cannot_upgrade(play: AnyPlay, model: Fighter) -> str:
    crew, book = play.crew, play.book
    most, cost = sheet.limit(crew, "upgrades", book), upgrade_cost(model, book)
    full = f"At the limit of {most} Upgrades"
    if upgrades_bought(model) >= most and (full := play.bar(waivable.UPGRADES, full, model)):
        return full
    if all(option.barred for option in _stat_options(model, book)):
        return "Every stat is at its maximum"
    return f"Needs {cost} XP" if cost > crew.count(XP) else ""


def train(play: AnyPlay, models: Sequence[Fighter]) -> None:
    for model in models:
        cost = upgrade_cost(model, play.book)
        with play.deed(f"Upgrade for {model.name}", f"upgrade:{model.id}"):
            play.adjust(XP, -cost, f"Upgrade for {model.name}")
            play.adjust(XP_SPENT, cost, "")
    scores = play.throw_all("Crew Training", [_roll(model, "training") for model in models])
    for model, faces in zip(models, scores, strict=True):
        with play.deed(f"Upgrade for {model.name}", f"upgrade:{model.id}"):
            _upgrade(play, model, faces, f"upgrade:{model.id}")


def promote_lieutenant(play: AnyPlay) -> None:
    """In a crew that has lost its Leader, a Champion with the Lieutenant Perk takes over."""
    champions = [model for model in sheet.present(play.crew) if model.is_a(CHAMPION)]
    heirs = [model for model in champions if sheet.has_story_perk(model, "Lieutenant", play.book)]
    if sheet.leader(play.crew) or not heirs:
        return
    choices = [Option(model.id, model.name) for model in heirs]
    heir = play.crew.fighter(play.choose("lieutenant", "Which Lieutenant takes over?", choices))
    make_leader(play, heir, "Lieutenant")
    play.headline(f"{heir.name} now leads {play.crew.name}.")
    for n in range(1, play.book.numbers.lieutenant_upgrades + 1):
        if not all(option.barred for option in _stat_options(play.now(heir), play.book)):
            faces = play.throw(_roll(heir, "lieutenant", n), "A free Upgrade for the new Leader.")
            _upgrade(play, play.now(heir), faces, f"lieutenant:{n}", free=True)


def make_leader(play: AnyPlay, model: Fighter, reason: str) -> None:
    if not model.is_a(CHAMPION) or sheet.leader(play.crew):
        raise Refusal("Only a Champion can lead, and only in a crew that has no Leader.")
    play.change(edit(play.now(model), "tags", (LEADER,), reason))
    learn(play, model, NATURAL_LEADER, reason)


def learn(play: AnyPlay, model: Fighter, perk: str, reason: str) -> None:
    if not play.now(model).marked(PERK, perk):
        mark = Mark(id=play.new_id(PERK, model.id, perk), kind=PERK, name=perk)
        play.change(AddMark(model.id, mark, reason))


def _roll(model: Fighter, purpose: str, attempt: int = 1) -> Roll:
    def reads(faces: Sequence[int]) -> str:
        return "Keep the " + " or the ".join(map(str, dict.fromkeys(faces))) + "."

    return Roll(purpose, "Upgrade", "2D10", model, attempt, reads_faces=reads)


def _upgrade(
    play: AnyPlay, model: Fighter, faces: list[int], key: str, *, free: bool = False
) -> None:
    title = f"{model.name} rolled {faces[0]} and {faces[1]}: which stat?"
    text = (
        "Keep one die, and pick what your faction's training table gives for it. "
        "Roll again at the table for a die that shows a stat at its maximum."
    )
    stat = play.choose(key, title, _stat_options(model, play.book), text=text)
    mark = Mark(
        id=play.new_id(key),
        kind=UPGRADE,
        name=f"{stat} +1",
        steps={stat: 1},
        value=play.book.upgrade_ratings[model.kind][stat],
        details={"free": True} if free else {},
    )
    play.change(AddMark(model.id, mark, "Upgrade"))
    if len(play.now(model).marked(UPGRADE)) % play.book.numbers.upgrades_per_perk == 0:
        _choose_perk(play, play.now(model), key)


def _stat_options(model: Fighter, book: Book) -> list[Option]:
    """The maximum is checked against the stat without its penalty."""
    options = []
    for stat in book.stats:
        penalty = sum(mark.steps.get(stat.key, 0) for mark in model.marked(PENALTY))
        base = model.stats[stat.key] + model.steps(stat.key) - penalty
        barred = "At its maximum" if base >= stat.best else ""
        if stat.key == HEALTH and any(HEALTH in mark.steps for mark in model.marked(UPGRADE)):
            barred = "Upgraded once already"
        star = "*" if penalty else ""
        now, after = (
            stat.shown(stat.improved(model.stats[stat.key], model.steps(stat.key) + n)) + star
            for n in (0, 1)
        )
        detail = f"{now} → {after} · Rating +{book.upgrade_ratings[model.kind][stat.key]}"
        options.append(Option(stat.key, stat.name, detail, barred=barred))
    return options


def _choose_perk(play: AnyPlay, model: Fighter, key: str) -> None:
    choices = [
        Option(
            perk, perk, f"{stat.key} {least}", stat.name, _cannot_take(play, model, stat.key, perk)
        )
        for stat in play.book.stats
        for perk, least in play.book.perks.get(stat.key, {}).items()
    ]
    choices.append(Option(OTHER_PERK, "Another Perk from my book", group="Or"))
    text = "This list is borrowed from the core game."
    perk = play.choose(f"perk:{key}", f"{model.name} also gains a Perk", choices, text=text)
    if perk == OTHER_PERK:
        row = GridRow("perk", model.name, (Text("name", "Perk"),))
        perk = play.grid(f"typed-perk:{key}", "Which Perk?", [row])["perk"]["name"]
        if model.marked(PERK, perk) or perk == NATURAL_LEADER:
            raise Refusal(f"{model.name} cannot gain {perk}.", field="perk.name")
    learn(play, model, perk, "Perk")


def _cannot_take(play: AnyPlay, model: Fighter, stat: str, perk: str) -> str:
    least = play.book.perks[stat][perk]
    if model.marked(PERK, perk):
        return "Already held"
    return f"Needs {stat} {least}" if sheet.stat(model, stat, play.book) < least else ""
