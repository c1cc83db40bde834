"""Spending gold between games."""

from collections.abc import Sequence

from rules.blightmeer import gear, sheet, units
from rules.blightmeer.book import AnyPlay, Book
from rules.blightmeer.improvements import UNCHOSEN, Attempt, Training
from rules.blightmeer.terms import GAMES, GOLD, HERO, HERO_SLOTS, SKILL
from rules.engine.adjusting import pick_fighter
from rules.engine.changes import AddMark, DropMark
from rules.engine.crew import Crew, Fighter, FighterStatus, Mark
from rules.engine.deals import Deal
from rules.engine.fields import Input, Option, Pick, Text, Values
from rules.engine.refusal import Refusal

FIRST_SLOT_FOR_SALE = 4


def spend_gold(play: AnyPlay) -> None:
    training, paid_for = Training(play, "paid"), list[Fighter]()
    deals = [
        *units.hiring_deals(play),
        gear.typed_gear_deal(play),
        gear.move_deal(play),
        gear.sell_deal(play),
        _attempt_deal(play, training, paid_for),
        _slot_deal(play),
        _retire_deal(play, paid_for),
    ]
    if any(unit.marked(SKILL, UNCHOSEN) for unit in play.crew.roster):
        deals.append(name_skill_deal(play))
    play.shop("spend", "Spend gold", deals, (GOLD,), "Gold that you do not spend is kept.")
    training.resolve([Attempt(hero, "paid") for hero in paid_for])


def slot_price(crew: Crew, book: Book) -> int:
    numbers = book.numbers
    scale = (numbers.fourth_slot, numbers.fifth_slot, numbers.sixth_slot)
    step = crew.count(HERO_SLOTS) + 1 - FIRST_SLOT_FOR_SALE
    full = scale[max(0, min(step, len(scale) - 1))]
    return max(0, full - numbers.slot_discount * crew.count(GAMES))


def _unaffordable(play: AnyPlay, price: int) -> str:
    gold = play.crew.count(GOLD)
    return f"Costs {price}g, and the warband has {gold}g" if price > gold else ""


def _slot_deal(play: AnyPlay) -> Deal:
    def barred() -> str:
        most = play.book.numbers.most_heroes
        if play.crew.count(HERO_SLOTS) >= most:
            return f"A warband has at most {most} hero slots"
        return _unaffordable(play, slot_price(play.crew, play.book))

    def inputs() -> Sequence[Input]:
        price = f"{slot_price(play.crew, play.book)}g"
        only = Option("next", "One more hero slot", price, barred=barred())
        return [Pick("slot", "Slot", (only,), default=only.key)]

    def make(_: str, __: Values) -> str:
        if reason := barred():
            raise Refusal(f"{reason}.", because=reason)
        price = slot_price(play.crew, play.book)
        play.adjust(GOLD, -price, "Hero slot")
        play.adjust(HERO_SLOTS, 1, "Bought")
        return f"Hero slot {play.crew.count(HERO_SLOTS)} for {price}g"

    return Deal("slot", "Buy a hero slot", inputs, make, "Buy")


def _attempt_deal(play: AnyPlay, training: Training, paid_for: list[Fighter]) -> Deal:
    price = play.book.numbers.attempt_price

    def barred(hero: Fighter) -> str:
        if any(other.id == hero.id for other in paid_for):
            return "Only one paid attempt after each game"
        if not hero.is_a(HERO) or not training.can_improve(hero):
            return "Cannot improve any further"
        return _unaffordable(play, price)

    def inputs() -> Sequence[Input]:
        heroes = tuple(Option(h.id, h.name, barred=barred(h)) for h in sheet.heroes(play.crew))
        return [Pick("fighter", "Hero", heroes)]

    def make(_: str, values: Values) -> str:
        hero = play.crew.fighter(values["fighter"])
        if reason := barred(hero):
            raise Refusal(f"{hero.name}: {reason}.")
        play.adjust(GOLD, -price, f"Improvement attempt for {hero.name}")
        paid_for.append(hero)
        return f"An improvement attempt for {hero.name}, {price}g"

    text = f"{price}g, rolled once you are done here."
    return Deal("attempt", "Buy an improvement attempt", inputs, make, "Buy", text)


def _retire_deal(play: AnyPlay, paid_for: list[Fighter]) -> Deal:
    def make(_: str, values: Values) -> str:
        unit = play.crew.fighter(values["fighter"])
        if any(hero.id == unit.id for hero in paid_for):
            raise Refusal(f"Remove the improvement attempt bought for {unit.name} first.")
        units.strike_off(play, unit, FighterStatus.RETIRED, "")
        return f"{unit.name} retires"

    def inputs() -> Sequence[Input]:
        return [pick_fighter(play.crew.roster)]

    return Deal("retire", "Retire a unit", inputs, make, "Retire", "Its gear goes to the stash.")


def name_skill_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        undecided = [unit for unit in play.crew.roster if unit.marked(SKILL, UNCHOSEN)]
        return [pick_fighter(undecided), Text("name", "Skill or spell")]

    def make(line_id: str, values: Values) -> str:
        hero = play.crew.fighter(values["fighter"])
        if not (blanks := hero.marked(SKILL, UNCHOSEN)):
            raise Refusal(f"{hero.name} has no skill left to choose.")
        skill = Mark(id=line_id, kind=SKILL, name=values["name"])
        play.change(DropMark(hero.id, blanks[0]), AddMark(hero.id, skill))
        return f"{hero.name} learns {skill.name}"

    return Deal("name_skill", "Name a skill left blank", inputs, make)
