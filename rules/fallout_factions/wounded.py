"""Step 1: Treat the Wounded."""

from rules.engine.changes import AddMark, Remove, edit
from rules.engine.crew import Fighter, FighterStatus, Mark
from rules.engine.fields import Option
from rules.engine.play import Roll
from rules.engine.rulebook import Table
from rules.fallout_factions import sheet
from rules.fallout_factions.absence import mark_absent
from rules.fallout_factions.book import Aftermath, AnyPlay, Book, Effect, GamePlay, Injury
from rules.fallout_factions.hits import hits
from rules.fallout_factions.terms import (
    ABSENT,
    CHAMPION,
    CONTROL,
    DIAMOND_CITY,
    LEADER,
    PENALTY,
    XP,
)


def roll_aftermath(play: GamePlay, incapacitated: list[Fighter]) -> None:
    if not incapacitated:
        play.skip("Nobody was Incapacitated.")
    rolls = [Roll("aftermath", "Aftermath", _column(m, play.book), m) for m in incapacitated]
    text = "One at a time, in any order you like."
    for roll, score in play.roll_in_turn("The Aftermath", rolls, text):
        assert roll.about is not None
        model = play.now(roll.about)
        effect = _column(model, play.book).at(score).effect
        if effect is Effect.DEAD and _good_eating(play, model):
            effect = Effect.SERIOUS_INJURY if model.is_a(CHAMPION) else Effect.NONE
        match effect:
            case Effect.DEAD:
                _die(play, model)
            case Effect.SERIOUS_INJURY:
                _suffer_serious_injury(play, model)
            case Effect.LESSON:
                play.adjust(XP, play.book.numbers.xp_lesson, f"Lesson Learned by {model.name}")


def _column(model: Fighter, book: Book) -> Table[Aftermath]:
    return book.aftermath_champion if model.is_a(CHAMPION) else book.aftermath_grunt


def _good_eating(play: GamePlay, model: Fighter) -> bool:
    """Diamond City's benefit: give up Control there to cheat a death."""
    cost = play.book.numbers.good_eating_control
    if play.crew.count(CONTROL[DIAMOND_CITY]) < cost:
        return False
    floored = sheet.spare_control(play.crew, DIAMOND_CITY) < cost
    instead = "A Serious Injury" if model.is_a(CHAMPION) else "A Clean Bill of Health"
    choices = [
        Option(
            "eat",
            f"Give up {cost} Control in {DIAMOND_CITY}",
            f"{instead} instead",
            barred="Your Home Turf must keep 1 Control" if floored else "",
        ),
        Option("die", f"Let {model.name} die"),
    ]
    if play.choose(f"good-eating:{model.id}", f"Good Eating for {model.name}?", choices) == "die":
        return False
    play.adjust(CONTROL[DIAMOND_CITY], -cost, f"Good Eating for {model.name}")
    play.highlight(f"Good Eating saves {model.name} from death.")
    return True


def _die(play: GamePlay, model: Fighter) -> None:
    with play.fate_of(model, FighterStatus.DEAD):
        strike_off(play, model, FighterStatus.DEAD, "Aftermath")
        play.headline(f"{model.name} of {play.crew.name} died.")
    deaths = sum(other.status == FighterStatus.DEAD for other in play.crew.everyone)
    for coroner in sheet.present(play.crew):
        if sheet.has_story_perk(coroner, "Coroner", play.book):
            learnt = hits(play, coroner, "Coroner", "I", play.book.numbers.test_dice, deaths)
            play.adjust(XP, learnt, f"{coroner.name}, Coroner")


def _suffer_serious_injury(play: GamePlay, model: Fighter) -> None:
    table = play.book.serious_injury

    def result(score: int) -> Injury:
        """A second penalty to the same stat is Resting Up instead."""
        repeat = any(table.at(score).stat in mark.steps for mark in model.marked(PENALTY))
        return next(row for row in table.rows if not row.stat) if repeat else table.at(score)

    def reads(score: int) -> str:
        repeat = "" if result(score) == table.at(score) else f"{table.at(score).name} again, so "
        return f"{repeat}{result(score).name}. {result(score).text}"

    count = 2 if sheet.has_story_perk(model, "Immortal", play.book) else 1
    rolls = [Roll("injury", table.name, table, model, n + 1, reads) for n in range(count)]
    results = {r.name: r for r in map(result, play.roll_all(table.name, rolls))}
    choices = [Option(name, name, injury.text) for name, injury in results.items()]
    injury = results[
        play.choose(f"immortal:{model.id}", f"{model.name} is Immortal: which?", choices)
    ]
    if injury.stat:
        penalize(play, model, injury, game=play.facts.number)
    else:
        mark_absent(play, model, injury.name, game=play.facts.number)


def penalize(play: AnyPlay, model: Fighter, injury: Injury, *, game: int) -> None:
    mark = Mark(
        id=play.new_id(PENALTY, model.id, injury.stat),
        kind=PENALTY,
        name=injury.name,
        text=injury.text.rstrip("."),
        steps={injury.stat: -1},
        details={"game": game},
    )
    play.change(AddMark(model.id, mark, "Serious Injury"))


def out_to_pasture(play: GamePlay) -> None:
    choices = [
        Option(
            model.id,
            model.name,
            ("Your Leader! " if model.is_a(LEADER) else "") + f"Rating {sheet.rating(model).value}",
            barred=ABSENT if sheet.is_absent(model) else "",
        )
        for model in play.crew.roster
    ]
    if not choices:
        return
    text = "They leave for good, and you get no Caps back. Usually nobody: just continue."
    for model_id in play.choose_any("pasture", "Put anyone Out to Pasture?", choices, text):
        model = play.crew.fighter(model_id)
        with play.fate_of(model, FighterStatus.RETIRED):
            strike_off(play, model, FighterStatus.RETIRED, "Out to Pasture")
            play.headline(f"{model.name} of {play.crew.name} was put Out to Pasture.")
        if model.is_a(LEADER):
            play.warn(f"{model.name}, the Leader, is put Out to Pasture.")


def strike_off(play: AnyPlay, model: Fighter, status: FighterStatus, reason: str) -> None:
    with play.fate_of(model, status):
        play.change(edit(model, "status", status, reason))
        play.change(
            *(Remove(weapon, f"Gone with {model.name}") for weapon in play.crew.gear(model.id))
        )
