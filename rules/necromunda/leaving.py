"""Leaving the roster: where the gear goes, retirement, and who leads next."""

from rules.engine.changes import edit
from rules.engine.crew import Crew, CrewStatus, Fighter, FighterStatus
from rules.engine.fields import Option
from rules.necromunda import gear
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.cards import characteristic
from rules.necromunda.composition import path_of
from rules.necromunda.conditions import unfit
from rules.necromunda.skills import learn_free_skills
from rules.necromunda.terms import (
    BEAST,
    BRUTE,
    CHAMPION,
    FIGHTER,
    GANGER,
    HANGER_ON,
    INJURY,
    LEADER,
    LONER,
    PET,
    PROSPECT,
    SUPPORT,
    VEHICLE,
    XP,
)
from rules.necromunda.totals import value


def strike_off(
    play: AnyPlay, model: Fighter, status: FighterStatus, reason: str, *, gear_saved: bool
) -> None:
    """Take a model off the roster. A Vehicle's gear always goes with it."""
    with play.fate_of(model, status):
        play.change(edit(play.now(model), "status", status, reason))
        while carried := play.crew.gear(model.id):
            if gear_saved and not model.is_a(VEHICLE) and not gear.is_bound(carried[0]):
                gear.stash(play, carried[0], f"Left by {model.name}")
            else:
                gear.discard(play, carried[0], f"Lost with {model.name}")
        if as_wargear := play.crew.items.get(model.details.get("item", "")):
            gear.discard(play, as_wargear, reason)


def leaves_gear_behind(model: Fighter) -> bool:
    """Whether a model's gear goes to the Stash when it leaves other than by dying in battle."""
    return not model.is_a(BRUTE, HANGER_ON, VEHICLE)


def offer_retirement(play: AnyPlay) -> None:
    def detail(model: Fighter) -> str:
        fate = "gear goes to the Stash" if leaves_gear_behind(model) else "gear is lost"
        troubles = [mark.name for mark in model.marked(INJURY)] + [unfit(model)]
        return "; ".join([model.profile, *filter(None, troubles), fate])

    models = [Option(model.id, model.name, detail(model)) for model in play.crew.roster]
    text = "They leave the roster for good."
    for model_id in play.choose_any("retire", "Retire models", models, text, optional=True):
        model = play.crew.fighters[model_id]
        saved = leaves_gear_behind(model)
        with play.fate_of(model, FighterStatus.RETIRED):
            strike_off(play, model, FighterStatus.RETIRED, "Retired", gear_saved=saved)
            play.headline(f"{model.name} of {play.crew.name} retired.")


def appoint_leader(play: AnyPlay) -> None:
    """If the gang has lost its Leader, the best of the most senior steps up."""
    gang = play.crew
    if any(model.is_a(LEADER) for model in gang.roster):
        return
    candidates = heirs(gang, play.book)
    if not candidates:
        play.change(edit(gang, "status", CrewStatus.DISSOLVED, "Nobody is left to lead"))
        play.warn("Nobody is left who can lead, so the gang dissolves.")
        play.headline(f"{gang.name} dissolved, with nobody left to lead.")
        return

    def standing(model: Fighter) -> tuple[int, int]:
        return characteristic(model, "Ld", play.book), model.count(XP)

    best = max(map(standing, candidates))
    candidates.sort(key=lambda model: -value(model, gang).value)
    tied = [Option(m.id, m.name, m.profile) for m in candidates if standing(m) == best]
    why = "These are level on Leadership and XP."
    heir = gang.fighter(play.choose("successor", "Who becomes Leader?", tied, text=why))
    kept = [tag for tag in heir.tags if tag not in (LONER, CHAMPION, GANGER, PROSPECT)]
    with play.deed(f"{heir.name} becomes Leader"):
        play.change(edit(heir, "tags", (LEADER, *kept), "Stepped up to lead"))
        learn_free_skills(play, heir)
        gear.stash_what_promotion_bars(play, heir)
        play.headline(f"{heir.name} now leads {gang.name}.")


def heirs(gang: Crew, book: Book) -> list[Fighter]:
    """The most senior group that can lead, in a gang that has no Leader."""
    if any(model.is_a(LEADER) for model in gang.roster):
        return []
    fighters = [m for m in gang.roster if m.is_a(FIGHTER) and not m.is_a(HANGER_ON, PET)]
    own = path_of(gang, book)
    others = [path for path in book.list_of(gang).paths if own and path != own]
    fighters = [model for model in fighters if not (model.is_mercenary or model.is_a(*others))]
    champions = [m for m in fighters if m.is_a(CHAMPION)]
    return (
        [m for m in champions if not m.is_a(LONER)]
        or champions
        or [m for m in fighters if not m.is_a(BEAST, BRUTE, SUPPORT)]
    )
