"""What is chosen for a model as it is hired: in the shop, or else as the shop closes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.engine.changes import AddMark, edit
from rules.engine.crew import Crew, Fighter, Mark
from rules.engine.deals import HOLDER, Deal, Tap
from rules.engine.fields import Input, Option, Pick, Values
from rules.engine.refusal import Refusal
from rules.necromunda import chaos, composition, gear, kit, skills, spyrers
from rules.necromunda.access import is_senior, upgrades
from rules.necromunda.book import AnyPlay
from rules.necromunda.catalogue import Upgrade
from rules.necromunda.recruiting import pay, too_dear
from rules.necromunda.terms import SKILL, SPECIALISATION, SPECIALIST, TIER, UPGRADE


@dataclass(frozen=True)
class Choice:
    """`options(play, model)` are none once it is made. It `is_owed` if it cannot be left."""

    key: str
    label: str
    options: Callable[[AnyPlay, Fighter], Sequence[Option]]
    take: Callable[[AnyPlay, Fighter, str], None]
    is_owed: Callable[[AnyPlay, Fighter], bool] = lambda play, model: True


def new_models(play: AnyPlay, before: Crew) -> list[Fighter]:
    return [model for model in play.crew.roster if model.id not in before.fighters]


def deals(play: AnyPlay, before: Crew) -> list[Deal]:
    return [_deal(play, before, choice) for choice in CHOICES]


def still_owed(play: AnyPlay, before: Crew) -> list[str]:
    return [
        f"{model.name} needs their {options[0].group if choice is UPGRADES else choice.label}."
        for model in new_models(play, before)
        for choice in CHOICES
        if choice.is_owed(play, model) and (options := choice.options(play, model))
    ]


def finish(play: AnyPlay, before: Crew, *, may_roll: bool = True) -> None:
    """Check the gang's limits, then ask for whatever is owed."""
    composition.check_hiring(play, before)
    for hired in new_models(play, before):
        for choice in CHOICES:
            model = play.now(hired)
            if choice.is_owed(play, model) and (options := choice.options(play, model)):
                title = f"{model.name}: which {choice.label}?"
                choice.take(play, model, play.choose(f"{choice.key}:{model.id}", title, options))
        if _specialisations(play, play.now(hired)):
            play.highlight(f"{hired.name} has no specialisation yet. One can be added by hand.")
        if may_roll and play.book.role(hired).is_spawn:
            chaos.roll_characteristics(play, hired)


def _deal(play: AnyPlay, before: Crew, choice: Choice) -> Deal:
    """A Pet goes by its item's id, which is that of the line that bought it."""

    def by_key() -> dict[str, Fighter]:
        return {model.details.get("item", model.id): model for model in new_models(play, before)}

    def inputs() -> Sequence[Input]:
        open_to = {key: choice.options(play, model) for key, model in by_key().items()}
        who = tuple(Option(key, model.name) for key, model in by_key().items() if open_to[key])
        what = {o.key: Option(o.key, o.label) for options in open_to.values() for o in options}
        return [Pick(HOLDER, "For", who), Pick("choice", choice.label, tuple(what.values()))]

    def taps(model: Fighter | None) -> Iterator[Tap]:
        if model and model.id not in before.fighters:
            for each in choice.options(play, model):
                values = {HOLDER: model.details.get("item", model.id), "choice": each.key}
                group = f"{choice.label}: {each.group}" if each.group else choice.label
                group = each.group if choice is UPGRADES else group
                yield Tap(each.label, values, each.detail, group, each.barred)

    def make(_: str, values: Values) -> str:
        model = by_key().get(values[HOLDER])
        if model is None:
            raise Refusal("That is chosen only as a model is hired.")
        chosen = next((o for o in choice.options(play, model) if o.key == values["choice"]), None)
        if chosen is None or chosen.barred:
            why = chosen.barred if chosen else f"It is not open to {model.name}"
            raise Refusal(f"{values['choice']}: {why}.")
        choice.take(play, model, chosen.key)
        return f"{chosen.label} for {model.name}"

    label = f"Choose a new model’s {choice.label}"
    return Deal(choice.key, label, inputs, make, "Choose", taps=taps, is_copied=True)


def upgrade_options(play: AnyPlay, model: Fighter) -> list[Option]:
    role, taken = play.book.role(model), upgrades(model)
    has = kit.built_in(model, play.crew, play.book)

    def is_open(upgrade: Upgrade) -> bool:
        alike = sum(each.group == upgrade.group for each in taken)
        is_full = bool(upgrade.group) and alike >= role.most.get(upgrade.group, 1)
        return not (is_full or upgrade in taken) and upgrade.replaces in ("", *has)

    def option(upgrade: Upgrade) -> Option:
        told = [f"{upgrade.cost} credits"] * bool(upgrade.cost)
        told += [f"{stat} {steps:+}" for stat, steps in upgrade.steps.items()]
        told += [f"Primary: {', '.join(upgrade.primary)}"] * bool(upgrade.primary)
        group, barred = upgrade.group or "Options", too_dear(play.crew, upgrade.cost)
        return Option(upgrade.name, upgrade.name, " · ".join(told), group, barred)

    return [] if role.follows_the_leader else list(map(option, filter(is_open, role.upgrades)))


def add_upgrade(play: AnyPlay, model: Fighter, name: str) -> Upgrade:
    upgrade = next(each for each in play.book.role(model).upgrades if each.name == name)
    mark = Mark(
        id=play.new_id(UPGRADE, model.id, name),
        kind=UPGRADE,
        name=name,
        value=upgrade.cost,
        steps=upgrade.steps,
        details=upgrade.model_dump(exclude_defaults=True),
    )
    play.change(AddMark(model.id, mark, "On hiring"))
    if tags := [tag for tag in upgrade.subtypes if not model.is_a(tag)]:
        play.change(edit(model, "tags", (*model.tags, *tags), name))
    gear.merge_cards(play, model.id)
    return upgrade


def _buy_upgrade(play: AnyPlay, model: Fighter, name: str) -> None:
    pay(play, add_upgrade(play, model, name).cost, f"{name} for {model.name}", allowance=True)


def _owes_an_upgrade(play: AnyPlay, model: Fighter) -> bool:
    role = play.book.role(model)
    needed = role.least.keys() & {each.group for each in role.upgrades}
    return bool(needed - {each.group for each in upgrades(model)})


def _learning(key: str, label: str, sets: Callable[[AnyPlay, Fighter], Sequence[str]]) -> Choice:
    def options(play: AnyPlay, model: Fighter) -> list[Option]:
        if any(mark.id == play.new_id(key, model.id) for mark in model.marks):
            return []
        offered = skills.skill_options(model, sets(play, model), play.book)
        return offered if any(not each.barred for each in offered) else []

    def take(play: AnyPlay, model: Fighter, name: str) -> None:
        mark = Mark(id=play.new_id(key, model.id), kind=SKILL, name=name)
        play.change(AddMark(model.id, mark, "Chosen on hiring"))

    return Choice(key, label, options, take)


def _primary_sets(play: AnyPlay, model: Fighter) -> list[str]:
    is_due = play.book.numbers.starting_skill and is_senior(model)
    return skills.skill_sets(model, play.crew, play.book)[0] if is_due else []


def _power_sets(play: AnyPlay, model: Fighter) -> list[str]:
    role = play.book.role(model)
    names = [role.powers * role.starts_with_a_power, *(u.power_from for u in upgrades(model))]
    return [name for name in names if name in play.book.skill_sets]


def _specialisations(play: AnyPlay, model: Fighter) -> list[Option]:
    is_due = model.is_a(SPECIALIST) and not model.marked(SPECIALISATION)
    return skills.specialisations(play.book, model) if is_due else []


def _tiers(play: AnyPlay, model: Fighter) -> list[Option]:
    is_due = len(model.marked(TIER)) < play.book.role(model).starting_tiers
    return spyrers.next_tiers(model, play.crew, play.book) if is_due else []


UPGRADES = Choice("upgrade", "option", upgrade_options, _buy_upgrade, _owes_an_upgrade)
CHOICES = (
    UPGRADES,
    _learning("starting-skill", "Primary skill", _primary_sets),
    _learning("starting-power", "Wyrd power", _power_sets),
    Choice("specialise", "Specialisation", _specialisations, skills.specialise, lambda p, m: False),
    Choice("starting-tier", "Augmentation", _tiers, spyrers.augment),
)
