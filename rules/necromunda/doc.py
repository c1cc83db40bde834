"""The bills that open Update Roster: ransoms, the Doc and the Chop Shop."""

from collections.abc import Iterator

from rules.engine.changes import Adjust, Change, DropMark
from rules.engine.conditions import lift
from rules.engine.crew import CONDITION, Crew, Fighter, FighterStatus
from rules.engine.dice import dice
from rules.engine.fields import Check, Count, Option, Picks, Values
from rules.engine.play import Roll
from rules.engine.prompts import GridRow
from rules.necromunda.actions import Action
from rules.necromunda.book import Book, CyclePlay
from rules.necromunda.conditions import has, send_to_recovery
from rules.necromunda.gear import members
from rules.necromunda.injuries import removable, scar
from rules.necromunda.leaving import leaves_gear_behind, strike_off
from rules.necromunda.rows import Effect, Fate
from rules.necromunda.terms import CREDITS, CRITICAL_INJURY, ERRAND, HELD_FOR_RANSOM, VEHICLE
from rules.necromunda.triage import bills

STABILISED_TENS = 50


def settle_bills(play: CyclePlay) -> None:
    rows = list(_rows(play))
    text = f"The Stash holds {play.crew.count(CREDITS)} credits."
    answers = play.grid("bills", "Ransoms, the Doc and repairs", rows, text) if rows else {}

    # Everything is paid before any die is rolled, so that a shortfall reopens the bills.
    treated = []
    for model in members(play.crew):
        if ransom := answers.get(f"ransom:{model.id}"):
            _ransom(play, model, paid=ransom["pay"])
    for model in members(play.crew):
        if repairs := answers.get(f"repair:{model.id}"):
            _repair(play, model, repairs["remove"])
        escort = answers.get(f"escort:{model.id}")
        if escort and escort["pay"]:
            _pay_the_doc(play, model, escort)
            treated.append((model, escort["supplies"]))
        elif has(model, CRITICAL_INJURY):
            why = "is not paid for at the Doc" if escort else "has no Medical Escort"
            play.foretell(f"{model.name} {why} and dies.")
            _die(play, model, "The Doc was not paid" if escort else "Never reached the Doc")
    _treat(play, treated)

    for model in play.crew.everyone:
        play.change(*(DropMark(model.id, errand) for errand in model.marked(ERRAND)))
    if not rows and not play.changes:
        play.skip("There is nobody to ransom, treat or repair.")


def _rows(play: CyclePlay) -> Iterator[GridRow]:
    """One row a bill. Each is ticked while the credits last, but no repair for an absent player."""
    numbers, (saved, left) = play.book.numbers, _affordable(play)
    for model in members(play.crew):
        for held in model.marked(CONDITION, HELD_FOR_RANSOM):
            hint = "Or lose the model."
            pay = Check("pay", f"Pay {held.text}", default=model.id in saved, hint=hint)
            yield GridRow(f"ransom:{model.id}", model.name, (pay,), HELD_FOR_RANSOM)
    for model in members(play.crew):
        if has(model, CRITICAL_INJURY) and model.marked(ERRAND, Action.ESCORT):
            fee = numbers.escort_fee
            pay = Check("pay", f"Pay {fee} credits", default=model.id in saved, hint="Or they die.")
            hint = f"+1 to the roll for each {numbers.supplies_fee} credits."
            supplies = Count(
                "supplies", "Extra supplies", high=_most_supplies(play.book), hint=hint
            )
            yield GridRow(f"escort:{model.id}", model.name, (pay, supplies), Action.ESCORT)
    for model in members(play.crew):
        for errand in model.marked(ERRAND):
            if errand.name != Action.ESCORT and removable(model):
                marks = tuple(Option(mark.id, mark.name, mark.text) for mark in removable(model))
                fee, ticked = _fee(model, play.book), []
                for option in reversed(marks):
                    if fee <= left and not play.facts.unattended:
                        ticked.append(option.key)
                        left -= fee
                label = f"Remove, at {fee} credits each"
                picks = Picks("remove", label, marks, default=tuple(ticked))
                yield GridRow(f"repair:{model.id}", model.name, (picks,), errand.name)


def _affordable(play: CyclePlay) -> tuple[set[str], int]:
    """The models that the Stash can save, the most valuable first, and the credits then left."""
    saved, left = set(), play.crew.count(CREDITS)
    for bill in bills(play.crew, play.book):
        is_doomed = bill.is_patient and not bill.model.marked(ERRAND, Action.ESCORT)
        if bill.price <= left and not is_doomed:
            saved.add(bill.model.id)
            left -= bill.price
    return saved, left


def _most_supplies(book: Book) -> int:
    """The bonus that turns the worst roll into the best result; more cannot help."""
    return book.medical_escort.rows[-1].rolls[0] - 1


def _fee(model: Fighter, book: Book) -> int:
    return book.numbers.chop_shop_fee if model.is_a(VEHICLE) else book.numbers.bionics_fee


def _ransom(play: CyclePlay, model: Fighter, *, paid: bool) -> None:
    terms = model.marked(CONDITION, HELD_FOR_RANSOM)[0].details
    ransom = f"{model.name}'s ransom of {terms['price']} credits"
    play.foretell(f"{ransom} is paid." if paid else f"{ransom} is not paid, so they are lost.")
    if paid:
        reason = f"Ransom for {model.name} of {play.crew.name}"
        play.adjust(CREDITS, -terms["price"], reason)
        play.send(terms["captor"], Adjust(terms["captor"], CREDITS, terms["price"], reason))
        lift(play, model, HELD_FOR_RANSOM, "Ransom paid")
        send_to_recovery(play, model, "Ransomed")
    else:
        with play.fate_of(model, FighterStatus.LOST):
            lift(play, model, HELD_FOR_RANSOM, "Ransom unpaid")
            saved = leaves_gear_behind(model)
            strike_off(play, model, FighterStatus.LOST, "Ransom unpaid", gear_saved=saved)
            play.warn(f"{model.name}'s ransom is not paid, so they leave the roster.")
            play.headline(f"{play.crew.name} left {model.name} to their captors.")


def _repair(play: CyclePlay, model: Fighter, mark_ids: list[str]) -> None:
    how = "Chop Shop" if model.is_a(VEHICLE) else "Bionics"
    if not mark_ids:
        play.highlight(nothing := f"{how}: nothing is put right for {model.name}.")
        play.foretell(nothing)
    for mark in removable(model):
        if mark.id in mark_ids:
            with play.deed(f"{how} for {model.name}'s {mark.name}"):
                play.adjust(CREDITS, -_fee(model, play.book), f"{how} for {model.name}")
                play.change(DropMark(model.id, mark, how))
            play.foretell(f"{how}: {model.name}'s {mark.name} is put right.")


def _pay_the_doc(play: CyclePlay, model: Fighter, escort: Values) -> None:
    numbers = play.book.numbers
    fee = numbers.escort_fee + numbers.supplies_fee * escort["supplies"]
    play.adjust(CREDITS, -fee, f"The Doc, for {model.name}")
    play.foretell(f"{model.name} goes to the Doc for {fee} credits, and may die there.")


def _treat(play: CyclePlay, patients: list[tuple[Fighter, int]]) -> None:
    table = play.book.medical_escort
    best = max(dice(table.dice).ways())

    def roll(model: Fighter, bonus: int) -> Roll:
        def reads(score: int) -> str:
            fate = table.at(min(score + bonus, best))
            return f"{fate.name}. {fate.text}"

        return Roll("doc", f"the Doc, +{bonus}" if bonus else "the Doc", table, model, reads=reads)

    scores = play.roll_all("At the Doc", [roll(*patient) for patient in patients])
    for (model, bonus), score in zip(patients, scores, strict=True):
        fate = table.at(min(score + bonus, best))
        if fate.effect is Effect.DEAD:
            _die(play, model, f"{fate.name} at the Doc")
            continue
        lift(play, model, CRITICAL_INJURY, fate.name)
        if fate.effect is Effect.STABILISED:
            fate = _stabilised(play, model)
        if fate.recovery:
            send_to_recovery(play, model, fate.name)


def _stabilised(play: CyclePlay, model: Fighter) -> Fate:
    def injury(face: int) -> Fate:
        return play.book.lasting_injury.at(STABILISED_TENS + face)

    roll = Roll("stabilised", "the injury that lasts", "D6", model, reads=lambda n: injury(n).name)
    fate = injury(play.roll(roll))
    scar(play, model, fate)
    return fate


def _die(play: CyclePlay, model: Fighter, cause: str) -> None:
    with play.fate_of(model, FighterStatus.DEAD):
        lift(play, model, CRITICAL_INJURY, cause)
        strike_off(play, model, FighterStatus.DEAD, cause, gear_saved=leaves_gear_behind(model))
        play.warn(f"{model.name} dies: {cause[0].lower()}{cause[1:]}.")
        play.headline(f"{model.name} of {play.crew.name} died of their wounds.")


def freed_by_leaving(gang: Crew, captor: str) -> list[Change]:
    """A gang that drops out of the campaign lets its captives go, unpaid for."""
    return [
        DropMark(model.id, held, "Their captors left the campaign")
        for model in members(gang)
        for held in model.marked(CONDITION, HELD_FOR_RANSOM)
        if held.details["captor"] == captor
    ]
