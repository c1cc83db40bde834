"""The one grid in which a player says who fought and what they did."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.crew import Crew, Fighter
from rules.engine.fields import Check, Count, Input, Option, Pick, Text, Values
from rules.engine.live import prefilled
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.necromunda import waivable
from rules.necromunda.book import BattlePlay, Book
from rules.necromunda.conditions import unfit
from rules.necromunda.rows import Territory
from rules.necromunda.terms import PET, SPYRER, VEHICLE

RECORD, GANG_ROW = "record", "gang"
MOST_DEEDS = 30


class Ended(StrEnum):
    ABSENT = "absent"
    STANDING = "standing"
    SERIOUS = "serious"
    OUT = "out"


@dataclass(frozen=True)
class Deeds:
    """`takedowns` and `elite_takedowns` count different enemies."""

    model: Fighter
    ended: str
    injured: int
    takedowns: int
    elite_takedowns: int
    other_xp: int
    assists: int = 0
    objective: bool = False
    charges: int = 0
    vehicles: int = 0

    @property
    def out_of_action(self) -> int:
        return self.takedowns + self.elite_takedowns

    @property
    def fighters_out(self) -> int:
        return max(0, self.out_of_action - self.vehicles)


@dataclass(frozen=True)
class Extras:
    side_jobs: int
    credits: int
    reputation_gained: int
    reputation_lost: int
    loot: str
    loot_value: int
    loot_slots: int


@dataclass(frozen=True)
class Record:
    fought: list[Deeds]
    extras: Extras

    @property
    def out_of_action(self) -> int:
        return sum(deeds.out_of_action for deeds in self.fought)

    def who_ended(self, state: Ended) -> list[Fighter]:
        return [deeds.model for deeds in self.fought if deeds.ended == state]


def staked_territory(play: BattlePlay) -> Territory | None:
    return play.book.territory(play.facts.stake.holding.name) if play.facts.stake else None


def counts_vehicles(model: Fighter, gang: Crew, book: Book) -> bool:
    """Whether anything of theirs is earned only for Fighters."""
    return model.is_a(SPYRER) or bool(book.list_of(gang).bounty)


def record_battle(play: BattlePlay) -> Record:
    staked = staked_territory(play)
    rows = [*(_model_row(play, model) for model in play.crew.roster), _gang_row(staked)]
    text = (
        "Count each enemy in one box per activation: Seriously Injured, or else Out of Action. "
        "Elites are Leaders, Champions, Brutes and Vehicles."
    )
    if staked:
        text += f" {staked.name}: {staked.text}"
    rows = prefilled(rows, play.facts, {"ended": Ended.ABSENT})
    answers = play.grid(RECORD, "Who fought, and what did they do?", rows, text)
    extras = Extras(**answers.pop(GANG_ROW))
    everyone = [
        _deeds(model, answers[model.id]) for model in play.crew.roster if model.id in answers
    ]
    record = Record([deeds for deeds in everyone if deeds.ended != Ended.ABSENT], extras)
    enemies = sum(len(side.crew.roster) for side in play.facts.enemies)
    if record.out_of_action > enemies:
        play.warn(f"{record.out_of_action} enemies taken Out of Action, from {enemies} models.")
    return record


def _deeds(model: Fighter, values: Values) -> Deeds:
    if values["ended"] == Ended.ABSENT and any(v for key, v in values.items() if key != "ended"):
        message = f"{model.name} did not take part, so cannot have earned XP."
        raise Refusal(message, field=f"{model.id}.ended")
    deeds = Deeds(model, **values)
    if deeds.charges > deeds.out_of_action:
        message = f"{model.name} took out only {deeds.out_of_action} in all."
        raise Refusal(message, field=f"{model.id}.charges")
    return deeds


def _model_row(play: BattlePlay, model: Fighter) -> GridRow:
    if reason := play.bar(waivable.UNFIT, unfit(model), model):
        return GridRow(model.id, model.name, detail=model.profile, barred=reason)
    hurt = "Damaged" if model.is_a(VEHICLE) else "Injured"
    endings = (
        Option(Ended.STANDING, "Fought"),
        Option(Ended.SERIOUS, f"Seriously {hurt}", "at the end, or fled so"),
        Option(Ended.OUT, "Out of Action"),
        Option(Ended.ABSENT, "Did not take part"),
    )
    inputs: list[Input] = [
        Pick("ended", "How it went", endings, default=Ended.STANDING),
        Count("injured", "Enemies left Injured", high=MOST_DEEDS),
        Count("takedowns", "Enemies taken out", high=MOST_DEEDS),
        Count("elite_takedowns", "Elites taken out", high=MOST_DEEDS),
    ]
    if not model.is_a(VEHICLE):
        inputs.append(Count("assists", "Assisted a recovery", high=MOST_DEEDS, rare=True))
    if not model.is_a(VEHICLE, PET):
        inputs.append(Check("objective", "Controlled an objective", rare=True))
    if play.book.list_of(play.crew).charge_xp:
        inputs.append(Count("charges", "Of those, Fighters taken out on a Charge", high=MOST_DEEDS))
    if counts_vehicles(model, play.crew, play.book):
        inputs.append(Count("vehicles", "Of those, Vehicles", high=MOST_DEEDS, rare=True))
    hint = "From a Mentor, the Territory or the scenario."
    inputs.append(Count("other_xp", "Other XP", high=MOST_DEEDS, hint=hint, rare=True))
    return GridRow(model.id, model.name, tuple(inputs), model.profile)


def _gang_row(staked: Territory | None) -> GridRow:
    inputs = (
        Count("side_jobs", "Side Jobs done", high=staked.side_jobs if staked else 1),
        Count("credits", "Other credits", high=9999, rare=True),
        Count("reputation_gained", "Other Reputation gained", high=20, rare=True),
        Count("reputation_lost", "Other Reputation lost", high=20, rare=True),
        Text("loot", "Equipment gained", required=False, rare=True),
        Count("loot_value", "Its value", high=9999, rare=True),
        Count("loot_slots", "Its weapon slots", high=2, rare=True),
    )
    return GridRow(GANG_ROW, "The gang", inputs, "Side Jobs and scenario rewards")
