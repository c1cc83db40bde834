"""Making a gang of an imported roster."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rules.engine.changes import Add, AddMark, edit
from rules.engine.crew import CONDITION, Crew, Fighter, FighterStatus, Holding, Item, Mark
from rules.engine.deals import STASH
from rules.engine.fields import Values
from rules.engine.listings import (
    Importing,
    Kit,
    Listed,
    Listing,
    missing_stats,
    share_out,
    stat_line,
    warn_of,
    warn_of_placeholders,
)
from rules.engine.loose_text import Health, same_name
from rules.engine.rulebook import UNKNOWN
from rules.necromunda import allegiance, gear, skills, terms, yaktribe
from rules.necromunda.access import own_lists
from rules.necromunda.book import RANKS, AnyPlay, Book
from rules.necromunda.carrying import cannot_carry
from rules.necromunda.catalogue import Profile
from rules.necromunda.conditions import impose, send_to_recovery
from rules.necromunda.ground import home_of
from rules.necromunda.injuries import scar
from rules.necromunda.recruiting import MOST_MODELS, TYPICAL_STATS, enlist
from rules.necromunda.rows import WRITTEN_DOWN
from rules.necromunda.terms import CHAMPION, INJURY, LEADER, PET, VEHICLE
from rules.necromunda.trading import acquire

STANDINGS = (*RANKS, terms.BRUTE, terms.HANGER_ON, PET)
CHANGED_MEANING = ("i", "ld", "cl", "wil", "int")
CAPTURED = "Captured"
MOST_TERRITORIES = 30


def enrol(play: AnyPlay, listing: Listing) -> None:
    custom = [model for model in listing.models if not model.profile]
    like = {model.name: _alike(play, model) for model in custom}
    warn_of_placeholders(
        play, (model for model in custom if not (like[model.name] or model.rank == VEHICLE))
    )
    warn_of(
        play,
        "Skill Sets and missing stats are borrowed from the catalogue",
        (f"{name} as {profile}" for name, profile in like.items() if profile),
    )
    warn_of(play, "With no Skill Sets", (name for name in like if not like[name]))
    pets = {model.profile for model in listing.models}
    for n, model in enumerate(listing.models):
        _enrol_model(play, play.new_id(n), model, pets)
    for n, kit in enumerate(listing.stash):
        _hand_over(play, _item(play, play.new_id(STASH, n), kit), None, pets)
    warn_of(
        play,
        "Not in the catalogue, so kept as custom equipment that takes no weapon slot",
        (item.name for item in play.crew.items.values() if not item.category),
    )
    _bring_territories(play, listing.holdings)


def _bring_territories(play: AnyPlay, names: Sequence[str]) -> None:
    """Every gang has one Settlement, so a gang with nothing more starts as any other does."""
    home = home_of(play.crew, play.book).name
    known = [row.name for row in play.book.territories.rows]
    held = [name for each in names if (name := same_name(each, known))][:MOST_TERRITORIES]
    unknown = (name for name in names if not same_name(name, [home, *known]))
    warn_of(play, "Not among this campaign’s Territories, so left behind", unknown)
    for n, name in enumerate([home, *held] if held else []):
        play.change(Add(Holding(id=play.new_id("ground", n), name=name, fixed=name == home)))


def _settle_in(play: AnyPlay, answers: Values) -> None:
    allegiance.settle(play, answers)
    if not any(held.fixed for held in play.crew.held):
        name = home_of(play.crew, play.book).name
        home = Holding(id=play.new_id("settlement"), name=name, fixed=True)
        play.change(Add(home, "Every gang has one"))
    if not play.crew.count(terms.REPUTATION):
        play.adjust(terms.REPUTATION, play.book.numbers.starting_reputation, "Founding")
    if not play.crew.marked(terms.TACTIC):
        play.warn("No Gang Tactics are rolled. Add those that they have with Adjust by hand.")


def _outdated(model: Listed, book: Book) -> Collection[str]:
    """The older edition has Cool but no Save."""
    missing = missing_stats(model, book)
    return CHANGED_MEANING if "Sv" in missing and "Cl" not in missing else ()


def _objections(gang: Crew, book: Book) -> Iterator[str]:
    listed = book.profiles.get(gang.faction, {})
    if any(model.is_a(VEHICLE) and model.profile not in listed for model in gang.roster):
        yield "it has a vehicle that is not in the catalogue"


def _enrol_model(play: AnyPlay, model_id: str, model: Listed, pets: set[str]) -> None:
    profile = _profile(play, model)
    table = play.book.lasting_damage if profile.type == VEHICLE else play.book.lasting_injury
    table = play.book.rig_glitch if terms.SPYRER in profile.subtypes else table
    fates = {row.name: row for row in table.rows}
    suffered = [fates.get(same_name(name, fates)) for name in model.injuries]
    lost = [key for f in suffered if f for key, steps in f.steps.items() for _ in range(-steps)]
    bought = [kit for kit in model.gear if not same_name(kit.name, profile.built_in)]
    items = [_item(play, play.new_id(model_id, n), kit) for n, kit in enumerate(bought)]
    cost, values = share_out(play, model, profile.cost, [item.value for item in items])
    own = {
        "cost": cost,
        "xp": profile.xp if model.xp is None else model.xp,
        "stats": tuple(stat_line(play, model, profile.stats, lost).values()),
    }
    if model.xp is not None and model.xp < profile.xp and model.health != Health.DEAD:
        play.warn(f"{model.name} keeps {model.xp} XP, though the profile starts with {profile.xp}.")
    title = model.profile or model.type or model.rank
    fighter = enlist(play, model_id, model.name, title, profile.model_copy(update=own))

    priced = [replace(item, value=value) for item, value in zip(items, values, strict=True)]
    for item in sorted(priced, key=lambda item: -item.slots):
        _hand_over(play, item, fighter, {item.name} if model.health == Health.DEAD else pets)
    known = [skill.name for each in play.book.skill_sets.values() for skill in each]
    for name in model.skills:
        skills.learn(play, fighter, same_name(name, known) or name, "")
    for n, (name, fate) in enumerate(zip(model.injuries, suffered, strict=True)):
        mark_id = play.new_id(model_id, INJURY, n)
        if fate and fate.effect in WRITTEN_DOWN:
            scar(play, fighter, fate, mark_id=mark_id)
            continue
        play.change(AddMark(model_id, Mark(id=mark_id, kind=INJURY, name=name)))
        if model.health != Health.DEAD:
            play.warn(f"{model.name}: {name} is written on the card, and has no other effect.")
    if model.health == Health.RECOVERING:
        send_to_recovery(play, fighter, "")
    elif model.health == Health.CRITICAL:
        is_vehicle = fighter.is_a(VEHICLE)
        impose(play, fighter, terms.CRITICAL_DAMAGE if is_vehicle else terms.CRITICAL_INJURY, "")
    elif model.health == Health.CAPTIVE:
        impose(play, fighter, CAPTURED, "", "until freed by hand")
        play.warn(f"{model.name} is a captive, and sits out until you clear that by hand.")
    elif model.health == Health.DEAD:
        play.change(edit(fighter, "status", FighterStatus.DEAD))


def _alike(play: AnyPlay, model: Listed) -> str:
    """The gang list's first profile of a custom model's standing."""
    standing = LEADER if model.leads else model.rank
    listed = play.book.profiles.get(play.crew.faction, {})
    return next((name for name, each in listed.items() if standing in each.subtypes), "")


def _profile(play: AnyPlay, model: Listed) -> Profile:
    listed = play.book.profiles.get(play.crew.faction, {})
    if model.rank == VEHICLE:
        stats = (UNKNOWN,) * len(play.book.stats)
        return Profile(
            cost=0, xp=0, type=VEHICLE, subtypes=(), stats=stats, primary=(), secondary=()
        )
    if not model.profile:
        like = listed.get(_alike(play, model))
        return Profile(
            cost=like.cost if like else 0,
            xp=0,
            subtypes=(LEADER if model.leads else model.rank,),
            stats=like.stats if like else TYPICAL_STATS,
            primary=like.primary if like else (),
            secondary=like.secondary if like else (),
        )
    profile = listed[model.profile]
    if model.leads == (LEADER in profile.subtypes) or model.health == Health.DEAD:
        return profile
    standing = LEADER if model.leads else CHAMPION
    play.warn(f"A gang has one Leader, so {model.name} is a {standing}.")
    others = (subtype for subtype in profile.subtypes if subtype not in STANDINGS)
    return profile.model_copy(update={"subtypes": (standing, *others)})


def _item(play: AnyPlay, item_id: str, kit: Kit) -> Item:
    lists = (play.book.equipment_lists[name] for name in own_lists(play.crew, play.book))
    for stock in (*lists, play.book.trading_post):
        if name := same_name(kit.name, stock):
            item = gear.new_item(item_id, name, stock[name])
            return item if kit.price is None else replace(item, value=kit.price)
    return Item(id=item_id, name=kit.name, value=kit.price or 0)


def _hand_over(play: AnyPlay, item: Item, model: Fighter | None, pets: set[str]) -> None:
    """Gear stays with whoever the file gives it to. A Pet with its own row is not made twice."""
    problem = cannot_carry(model, item, play.crew, play.book) if model else ""
    if problem:
        play.warn(f"{problem} It is kept all the same.")
    if problem or item.name in pets or item.details.get("bound"):
        play.change(Add(replace(item, holder=model.id if model else None)))
    else:
        acquire(play, item, model.id if model else STASH, "")


def _strays(gang: Crew, book: Book) -> Iterator[str]:
    if len(gang.roster) > MOST_MODELS:
        yield f"more than {MOST_MODELS} models"
    for model in gang.everyone:
        sets = (*model.details["primary"], *model.details["secondary"])
        yield from (f"the Skill Set {name}" for name in sets if name not in book.skill_sets)
    for mark in gang.marked(terms.OWN_PROFILE):
        sets = (*mark.details["primary"], *mark.details["secondary"])
        yield from (f"the Skill Set {name}" for name in sets if name not in book.skill_sets)
    known = {row.name for row in (*book.homes, *book.territories.rows)}
    yield from (f"the Territory {held.name}" for held in gang.held if held.name not in known)


def _stays_behind(mark: Mark) -> bool:
    is_ransom = (mark.kind, mark.name.casefold()) == (CONDITION, terms.HELD_FOR_RANSOM.casefold())
    return is_ransom or mark.kind in (terms.ERRAND, terms.BOON)


IMPORTING = Importing[Book](
    enrol=enrol,
    kinds=(terms.FIGHTER, VEHICLE),
    budget=lambda book: book.numbers.budget,
    profiles=lambda book, faction: {
        name: LEADER in profile.subtypes for name, profile in book.profiles.get(faction, {}).items()
    },
    ranks=(terms.GANGER, CHAMPION, terms.PROSPECT, terms.BRUTE, terms.HANGER_ON, VEHICLE),
    objections=_objections,
    outdated=_outdated,
    usual_standing=lambda book: {terms.REPUTATION: book.numbers.starting_reputation},
    readers=(yaktribe.read,),
    settling=allegiance.questions,
    settle_in=_settle_in,
    stays_behind=_stays_behind,
    strays=_strays,
)
