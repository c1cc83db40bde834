"""Who may carry what."""

from collections.abc import Iterator

from rules.engine.crew import Crew, Fighter, Item
from rules.necromunda import kit
from rules.necromunda.access import gang_lists, is_listed, is_senior, own_lists
from rules.necromunda.book import Book
from rules.necromunda.terms import ACCESSORIES, PROSPECT, SPECIALISATION, WEAPONS


def cannot_carry(model: Fighter, item: Item, gang: Crew, book: Book) -> str:
    for objections in (_of_the_item, _of_the_profile, _of_other_kit):
        if objection := next(objections(model, item, gang, book), ""):
            return objection
    return ""


def _of_the_item(model: Fighter, item: Item, gang: Crew, book: Book) -> Iterator[str]:
    if "item" in model.details:
        yield f"{model.name} is a Pet and carries nothing."
    if item.details.get("exclusive") and not is_listed(item.name, gang_lists(gang, book), book):
        yield f"{item.name} is Exclusive and not on this gang's Equipment List."
    if only := item.details.get("only"):
        whose = only.split(" or ")
        if not any(each in model.profile or model.marked(SPECIALISATION, each) for each in whose):
            yield f"{item.name} is for a {only} only."
    is_foreign = item.category in book.list_of(gang).own_only
    if is_foreign and not is_listed(item.name, own_lists(gang, book), book):
        yield f"{gang.faction} use only their own {item.category}."


def _of_the_profile(model: Fighter, item: Item, gang: Crew, book: Book) -> Iterator[str]:
    if model.profile not in book.roles:
        return
    role, sections = book.role(model), kit.sections(item, gang, book)
    if role.buys_only is not None and sections.isdisjoint(role.buys_only):
        beyond = " and ".join(role.buys_only) or "its own options"
        yield f"A {model.profile} takes nothing but {beyond}."
    barred = {*role.barred, *(() if model.is_a(PROSPECT) else role.barred_once_promoted)}
    # What a list files under two kinds of weapon is open to whoever may have either.
    kinds = sections - {item.category, WEAPONS}
    if item.category in barred or (kinds and kinds <= barred):
        yield f"A {model.profile} cannot have {min(sections & barred)}."
    if role.weapons_from and WEAPONS in sections and sections.isdisjoint(role.weapons_from):
        yield f"A {model.profile} has {' and '.join(role.weapons_from)} only."
    carried = [other for other in gang.gear(model.id) if other.id != item.id]
    for section in sorted(sections & role.most.keys()):
        if sum(section in kit.sections(each, gang, book) for each in carried) >= role.most[section]:
            yield f"{section}: a {model.profile} has at most {role.most[section]}."


def _of_other_kit(model: Fighter, item: Item, gang: Crew, book: Book) -> Iterator[str]:
    carried = [other for other in gang.gear(model.id) if other.id != item.id]
    if kit.is_add_on(item) and not kit.free_hosts(
        item, carried, kit.hosts(model.id, gang, book), gang, book
    ):
        yield _no_host(model, item, book)
    effect = book.effect_of(item.name)
    for name in (*kit.built_in(model, gang, book), *(other.name for other in carried)):
        other = book.effect_of(name)
        if effect.kind and effect.kind == other.kind:
            yield f"A model has one {effect.kind}, and {model.name} has {name}."
        if name in effect.excludes or item.name in other.excludes:
            yield f"{item.name} cannot be used with {name}."
    if effect.one_per_gang:
        if not is_senior(model):
            yield f"{item.name} is for a Leader or Champion only."
        if any(i.name == item.name and i.holder and i.id != item.id for i in gang.items.values()):
            yield f"A gang has one {item.name}."


def _no_host(model: Fighter, item: Item, book: Book) -> str:
    effect = book.effect_of(item.name)
    if item.category != ACCESSORIES:
        fits = " or ".join(item.details["fits"])
        return f"{item.name} goes with a weapon that {model.name} lacks, or has used: {fits}."
    if wanted := effect.needs or ("two-slot weapons" if effect.lightens else ""):
        return f"{item.name} is for {wanted}, and {model.name} has none free."
    return f"{model.name} has no weapon free for {item.name}: each takes one accessory."
