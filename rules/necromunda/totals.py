"""What a model and a gang are worth, always summed afresh."""

from rules.engine.cards import Total
from rules.engine.crew import Crew, Fighter
from rules.necromunda.book import Book
from rules.necromunda.ground import held_by
from rules.necromunda.terms import CREDITS, DEBT, LEADER, RANKED_TO, REPUTATION, XP


def value(model: Fighter, gang: Crew) -> Total:
    parts = [
        (model.profile, model.cost),
        *((item.name, item.value) for item in gang.gear(model.id)),
        *((mark.name, mark.value) for mark in model.marks if mark.value),
    ]
    return Total("Value", tuple(parts))


def reputation(gang: Crew, book: Book) -> Total:
    bonuses = [(held.name, held_by(gang, held.name, book).reputation) for held in gang.held]
    return Total("Reputation", (("Earned", gang.count(REPUTATION)), *(b for b in bonuses if b[1])))


def totals(gang: Crew, book: Book) -> dict[str, Total]:
    rating = Total("Rating", tuple((m.name, value(m, gang).value) for m in gang.roster))
    wealth = [
        ("Rating", rating.value),
        ("Credits", gang.count(CREDITS)),
        ("Stash equipment", sum(item.value for item in gang.stash)),
    ]
    if gang.count(DEBT):
        wealth.append(("Debt", -gang.count(DEBT)))
    return {
        "rating": rating,
        "wealth": Total("Wealth", tuple(wealth)),
        "credits": Total("Credits", (("In the Stash", gang.count(CREDITS)),)),
        "reputation": reputation(gang, book),
        "territories": Total("Territories", tuple((held.name, 1) for held in gang.held)),
    }


def oddities(gang: Crew, book: Book) -> list[str]:
    found = []
    leaders = [model.name for model in gang.roster if model.is_a(LEADER)]
    if len(leaders) > 1:
        found.append(f"{gang.name} would have two Leaders: {', '.join(leaders)}.")
    for model in gang.roster:
        if model.count(XP) < model.count(RANKED_TO):
            found.append(f"{model.name} has since reached a rank with that XP.")
    return found
