"""Who may be in a gang. Pets are never counted."""

from dataclasses import dataclass

from rules.engine.crew import Crew, Fighter
from rules.necromunda import kit, waivable
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.terms import BRUTE, CHAMPION, GANGER, HANGER_ON, LEADER, PET


@dataclass(frozen=True)
class Breach:
    """A limit that is passed, and `by` how much."""

    text: str
    by: int


def elites(gang: Crew) -> list[Fighter]:
    return [m for m in gang.roster if m.is_a(CHAMPION, BRUTE, HANGER_ON) and not m.is_a(PET)]


def too_many_elites(gang: Crew, book: Book) -> Breach:
    models = [model for model in gang.roster if not model.is_a(PET)]
    excess = 0 if book.list_of(gang).has_no_ratio else 2 * len(elites(gang)) - len(models)
    return Breach(f"Champions, Brutes and Hangers-on outnumber the rest by {excess}.", excess)


def too_few_gangers(gang: Crew, book: Book) -> Breach:
    each = book.list_of(gang).gangers_per_champion
    short = each * _count(gang, CHAMPION) - _count(gang, GANGER)
    return Breach(f"Each Champion needs {each} Gangers, so the gang is {short} short.", short)


def path_of(gang: Crew, book: Book) -> str:
    """The Subtype that its first Leader had, if the list has Paths."""
    leaders = (model for model in gang.everyone if model.is_a(LEADER))
    return next((path for m in leaders for path in book.list_of(gang).paths if m.is_a(path)), "")


def off_the_path(gang: Crew, book: Book) -> Breach:
    path, models = path_of(gang, book), [model for model in gang.roster if not model.is_a(PET)]
    other = next((each for each in book.list_of(gang).paths if path and each != path), "")
    excess = 2 * _count(gang, other) - len(models)
    return Breach(f"A gang on the {path} Path cannot be mostly {other}.", excess)


def problems(gang: Crew, before: Crew, book: Book) -> list[str]:
    """The limits that some hiring has broken, or broken further."""
    found = []
    for limit in (too_many_elites, too_few_gangers, off_the_path):
        if (breach := limit(gang, book)).by > max(0, limit(before, book).by):
            found.append(breach.text)
    for model in (each for each in gang.roster if each.id not in before.fighters):
        role, gear = book.role(model), gang.gear(model.id)
        for section in role.least.keys() - {each.group for each in role.upgrades}:
            if sum(section in kit.sections(i, gang, book) for i in gear) < role.least[section]:
                found.append(f"{model.name} needs one of their {section}.")
    return sorted(found)


def check_hiring(play: AnyPlay, before: Crew) -> None:
    play.forbid(waivable.COMPOSITION, " ".join(problems(play.crew, before, play.book)))


def _count(gang: Crew, subtype: str) -> int:
    return sum(model.is_a(subtype) for model in gang.roster)
