"""Trades between gangs: what can change hands, and what becomes of a captive who does."""

from rules.engine.conditions import lift
from rules.engine.crew import CONDITION, Crew, Fighter, Item
from rules.engine.features import Trading
from rules.engine.refusal import Refusal
from rules.necromunda import gear
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.conditions import impose, send_to_recovery
from rules.necromunda.re_equipping import stays_put
from rules.necromunda.terms import CREDITS, HELD_FOR_RANSOM


def _give_up(play: AnyPlay, item: Item) -> None:
    if gear.pet_of(item, play.crew):
        raise Refusal(f"{item.name} is a Pet, and stays with its gang.")
    if reason := stays_put(play, item):
        raise Refusal(f"{item.name}: {reason}.")
    for add_on in gear.going_with(play, item):
        gear.fit(play, add_on, item.id)
    gear.discard(play, item, "")


def _captor_of(model: Fighter) -> str:
    return next((m.details["captor"] for m in model.marked(CONDITION, HELD_FOR_RANSOM)), "")


def _hand_over(play: AnyPlay, model: Fighter, gang: Crew) -> None:
    """One who goes home does so as if ransomed. A new captor asks the same price."""
    price = model.marked(CONDITION, HELD_FOR_RANSOM)[0].details["price"]
    lift(play, model, HELD_FOR_RANSOM, "Traded")
    if gang.id == play.crew.id:
        send_to_recovery(play, model, "Traded back")
    else:
        text = f"{price} credits to {gang.name}"
        impose(play, model, HELD_FOR_RANSOM, "Traded", text, price=price, captor=gang.id)


TRADING = Trading[Book]((CREDITS,), _give_up, _captor_of, _hand_over)
