"""Spyrers: their Base Camp, their Glitches, and the Augmentations that kills buy."""

from collections.abc import Iterator

from rules.engine.changes import AddMark, DropMark
from rules.engine.conditions import lift
from rules.engine.crew import Crew, Fighter, Mark
from rules.engine.fields import Option
from rules.necromunda import kit
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.catalogue import Tier
from rules.necromunda.conditions import has
from rules.necromunda.terms import IN_RECOVERY, INJURY, KILLS, SPYRER, TIER

CLEAR, STOP = "clear", "stop"


def glitches(model: Fighter) -> list[Mark]:
    """The results that made a characteristic worse."""
    return [mark for mark in model.marked(INJURY) if any(n < 0 for n in mark.steps.values())]


def tiers_of(name: str, model: Fighter, book: Book) -> tuple[Tier, ...]:
    reached = sum(mark.details["kit"] == name for mark in model.marked(TIER))
    return book.tiers.get(name, ())[:reached]


def next_tiers(model: Fighter, gang: Crew, book: Book) -> list[Option]:
    """An option's key is the kit's name, and then any characteristic that is chosen."""

    def options(name: str) -> Iterator[Option]:
        reached = len(tiers_of(name, model, book))
        for tier in book.tiers.get(name, ())[reached : reached + 1]:
            for stat in tier.either or [""]:
                text = f"{stat} better by 1" if stat else tier.text
                yield Option(f"{name}|{stat}", f"{name}, Tier {reached + 1}", text)

    names = (n for each in kit.names_on(model, gang, book) for n in book.bundles.get(each, [each]))
    return [option for name in dict.fromkeys(names) for option in options(name)]


def augment(play: AnyPlay, model: Fighter, key: str) -> None:
    name, _, stat = key.partition("|")
    number = len(tiers_of(name, play.now(model), play.book)) + 1
    tier = play.book.tiers[name][number - 1]
    mark = Mark(
        id=play.new_id(TIER, model.id, name, number),
        kind=TIER,
        name=f"{name}, Tier {number}",
        text=f"{stat} better by 1" if stat else tier.text,
        steps={stat: 1} if stat else tier.steps,
        details={"kit": name},
    )
    play.change(AddMark(model.id, mark, "Augmentation"))


def clear_glitches(play: AnyPlay, model: Fighter, reason: str) -> None:
    play.change(*(DropMark(model.id, mark, reason) for mark in glitches(play.now(model))))


def evolve(play: AnyPlay, model: Fighter) -> None:
    price, spent = play.book.numbers.kills_to_evolve, 0
    while (model := play.now(model)).count(KILLS) >= price:
        choices = next_tiers(model, play.crew, play.book)
        choices += [Option(CLEAR, "Clear all Glitches")] * bool(glitches(model))
        choices.append(Option(STOP, "Keep the rest of the Kill Count"))
        title = f"{model.name} spends {price} of {model.count(KILLS)} kills on what?"
        chosen = play.choose(f"evolve:{model.id}:{(spent := spent + 1)}", title, choices)
        if chosen == STOP:
            return
        with play.deed(f"{model.name}’s Suit Evolution"):
            play.adjust(KILLS, -price, "Suit Evolution", model)
            if chosen == CLEAR:
                clear_glitches(play, model, "Suit Evolution")
            else:
                augment(play, model, chosen)


def rest_at_base_camp(play: AnyPlay) -> None:
    home = play.book.list_of(play.crew).home
    resting = {m.id: m for m in play.crew.roster if m.is_a(SPYRER) and has(m, IN_RECOVERY)}
    if home and resting:
        choices = [Option(model.id, model.name, model.profile) for model in resting.values()]
        model = resting[play.choose("base-camp", f"Who recovers at the {home.name}?", choices)]
        lift(play, model, IN_RECOVERY, home.name)
        play.foretell(f"{model.name} leaves Recovery at the {home.name}.")
