"""Making a crew of an imported roster."""

from collections import Counter
from collections.abc import Iterator

from rules.engine.changes import Add, edit
from rules.engine.conditions import BEFORE_ANY_GAME
from rules.engine.crew import CONDITION, Crew, Fighter, FighterStatus, Item, Mark
from rules.engine.fields import Option, Pick, Values, options
from rules.engine.listings import (
    Importing,
    Listed,
    Listing,
    share_out,
    stat_line,
    warn_of,
    warn_of_placeholders,
)
from rules.engine.loose_text import Health, folded, same_name
from rules.fallout_factions import sheet, terms
from rules.fallout_factions.absence import mark_absent
from rules.fallout_factions.book import AnyPlay, Book, Profile
from rules.fallout_factions.quests import current_quest
from rules.fallout_factions.recruiting import TYPICAL_STATS, too_many_cheap, too_many_grunts
from rules.fallout_factions.terms import CHAMPION, GRUNT, LEADER
from rules.fallout_factions.training import learn
from rules.fallout_factions.turf import set_home
from rules.fallout_factions.wounded import penalize

NO_HOME = "none"


def enrol(play: AnyPlay, listing: Listing) -> None:
    warn_of_placeholders(play, (model for model in listing.models if not model.profile))
    warn_of(play, "XP belongs to a crew, so is left off", (m.name for m in listing.models if m.xp))
    for n, model in enumerate(listing.models):
        _enrol_model(play, play.new_id(n), model)
    for n, kit in enumerate(listing.stash):
        name = same_name(kit.name, play.book.chems)
        dose = Item(id=play.new_id("stash", n), name=name, value=0)
        if name and (kept := play.book.stashed(dose, play.crew)):
            play.change(Add(kept))
        else:
            play.warn(f"The stash takes only a few doses of each Chem, so {kit.name} is left out.")


def _enrol_model(play: AnyPlay, model_id: str, model: Listed) -> None:
    custom = Profile(grade=GRUNT if model.rank == GRUNT else CHAMPION, stats=TYPICAL_STATS, sets={})
    profile = play.book.factions[play.crew.faction].profiles.get(model.profile, custom)
    weapons = _weapon_set(play, model, profile)
    table = {row.name: row for row in play.book.serious_injury.rows if row.stat}
    found = [table[name] for each in model.injuries if (name := same_name(each, table))]
    injuries = {injury.stat: injury for injury in found}
    unknown = (name for name in model.injuries if not same_name(name, table))
    warn_of(play, f"{model.name}: no Serious Injury that lasts, so left off", unknown)
    details = {"cheap": profile.cheap, "most": profile.most.get(weapons)}
    fighter = Fighter(
        id=model_id,
        position=play.crew.next_position,
        name=model.name,
        profile=model.profile or model.type or model.rank,
        kind=GRUNT if profile.grade == GRUNT and not model.leads else CHAMPION,
        tags=(LEADER,) * model.leads,
        cost=share_out(play, model, profile.sets.get(weapons, 0), ())[0],
        stats=stat_line(play, model, profile.stats, injuries),
        details={"set": weapons} | {key: detail for key, detail in details.items() if detail},
    )
    play.change(Add(fighter))
    for n, name in enumerate(filter(None, weapons.split(" + "))):
        weapon_id = play.new_id(model_id, n)
        play.change(
            Add(Item(id=weapon_id, name=name, category=terms.WEAPON, value=0, holder=model_id))
        )
    perks = [perk for perk in model.skills if folded(perk) != folded(terms.NATURAL_LEADER)]
    for perk in (*profile.perks, *perks, *[terms.NATURAL_LEADER] * model.leads):
        if not play.now(fighter).marked(terms.PERK, perk):
            learn(play, fighter, perk, "")
    for injury in injuries.values():
        penalize(play, fighter, injury, game=BEFORE_ANY_GAME)
    if model.is_unfit:
        mark_absent(play, fighter, "", game=BEFORE_ANY_GAME)
    elif model.health == Health.DEAD:
        play.change(edit(fighter, "status", FighterStatus.DEAD))


def _weapon_set(play: AnyPlay, model: Listed, profile: Profile) -> str:
    """The profile's Weapon Set with the file's weapons, or else with its Rating."""
    carried = [kit.name for kit in model.gear]
    for weapons in profile.sets:
        if sorted(map(folded, weapons.split(" + "))) == sorted(map(folded, carried)):
            return weapons
    if carried or not profile.sets:
        return " + ".join(carried)
    weapons = min(profile.sets, key=lambda name: abs(profile.sets[name] - (model.cost or 0)))
    play.warn(f"{model.name} has no weapons in the file, so takes {weapons}.")
    return weapons


def _objections(crew: Crew, book: Book) -> Iterator[str]:
    if len(sheet.champions(crew)) > (most := sheet.limit(crew, "champions", book)):
        yield f"it has more than {most} Champions"
    if too_many_grunts(crew, book):
        yield f"it has more than {book.numbers.grunts_per_champion} Grunts for each Champion"
    if too_many_cheap(crew):
        yield "too many of its Grunts are of the cheapest kind"
    alike = Counter((model.profile, model.details["set"]) for model in crew.roster)
    usual = {CHAMPION: book.numbers.same_set_champions, GRUNT: book.numbers.same_set_grunts}
    if any(
        alike[m.profile, m.details["set"]] > m.details.get("most", usual[m.kind])
        for m in crew.roster
        if m.details["set"]
    ):
        yield "too many of its models have the same Weapon Set"


def _strays(crew: Crew, book: Book) -> Iterator[str]:
    for home in crew.marked(terms.HOME_TURF):
        if home.name not in terms.LOCATIONS:
            yield f"the Home Turf {home.name}"
    if crew.count(terms.TIER) > terms.LAST_TIER:
        yield f"Tier {crew.count(terms.TIER)}"
    chems = (terms.COMMON_CHEM, terms.RARE_CHEM)
    yield from (f"{item.name} in the stash" for item in crew.stash if item.category not in chems)


def _stays_behind(mark: Mark) -> bool:
    return mark.kind == terms.LEG_UP or (mark.kind, mark.name) == (CONDITION, terms.SITTING_OUT)


def _settling(crew: Crew, book: Book) -> list[Pick]:
    places = (*options(terms.LOCATIONS), Option(NO_HOME, "None yet: its first game is to come"))
    return [] if sheet.home_turf(crew) else [Pick("home", "Home Turf", places)]


def _settle_in(play: AnyPlay, answers: Values) -> None:
    if not play.crew.count(terms.TIER):
        play.adjust(terms.TIER, 1, "Founding")
    if (home := answers.get("home", NO_HOME)) != NO_HOME:
        set_home(play, home)
        play.adjust(terms.CONTROL[home], 1, "Home Turf")
    if not current_quest(play.crew):
        play.warn("Each crew picks its Quest Line after its next game, or with Adjust by hand.")


IMPORTING = Importing[Book](
    enrol=enrol,
    kinds=(CHAMPION, GRUNT),
    budget=lambda book: book.numbers.budget,
    profiles=lambda book, faction: {
        name: profile.grade == LEADER for name, profile in book.factions[faction].profiles.items()
    },
    ranks=(GRUNT, CHAMPION),
    objections=_objections,
    settling=_settling,
    settle_in=_settle_in,
    stays_behind=_stays_behind,
    strays=_strays,
)
