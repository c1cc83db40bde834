"""The one grid in which a player says what happened in the game."""

from dataclasses import dataclass
from enum import StrEnum

from rules.blightmeer import sheet, waivable
from rules.blightmeer.book import GamePlay
from rules.blightmeer.terms import BLIGHTED, HELD, HERO, IMMUNE, RECOVERING
from rules.engine.conditions import from_before
from rules.engine.crew import Fighter, Mark
from rules.engine.facts import BattleFacts
from rules.engine.fields import Check, Count, Input, Option, Pick, Values
from rules.engine.live import prefilled
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal

RECORD = "record"
MOST_KILLS = 12
MOST_TREASURES = 12


class Ended(StrEnum):
    PLAYED = "played"
    INCAPACITATED = "incapacitated"
    SAT_OUT = "sat_out"


@dataclass(frozen=True)
class Deeds:
    """A unit's game, with the unit as it went in. A hero's victims are all under `kills`."""

    unit: Fighter
    ended: str
    kills: int
    hero_kills: int = 0
    leader_kills: int = 0
    promoted: bool = False
    infected: bool = False

    @property
    def all_kills(self) -> int:
        return self.kills + self.hero_kills + self.leader_kills


@dataclass(frozen=True)
class Record:
    deeds: list[Deeds]
    treasures: int
    hires_fallen: int
    drew_cards: bool

    @property
    def incapacitated(self) -> list[Fighter]:
        return [each.unit for each in self.deeds if each.ended == Ended.INCAPACITATED]


def kept_away(unit: Fighter, facts: BattleFacts) -> list[Mark]:
    return from_before(facts, unit, HELD, RECOVERING)


def why_away(unit: Fighter, facts: BattleFacts) -> str:
    away = kept_away(unit, facts)
    return "" if not away else HELD if away[0].name == HELD else "Missed this game"


def can_catch_blight(unit: Fighter) -> bool:
    return not (sheet.has(unit, BLIGHTED) or unit.is_a(IMMUNE))


def record_game(play: GamePlay) -> Record:
    roster = play.crew.roster
    rows = [_warband_row(play), *(_unit_row(play, unit) for unit in roster)]
    rows = prefilled(rows, play.facts, {"ended": Ended.SAT_OUT})
    answers = play.grid(RECORD, "What happened in the game?", rows)
    deeds = [_deeds(unit, answers[unit.id]) for unit in roster if unit.id in answers]
    return Record(deeds, **answers["warband"])


def _deeds(unit: Fighter, values: Values) -> Deeds:
    deeds = Deeds(unit, **values)
    if deeds.ended == Ended.SAT_OUT and (deeds.all_kills or deeds.promoted or deeds.infected):
        raise Refusal(f"{unit.name} sat out, so did nothing in the game.", field=unit.id)
    return deeds


def _warband_row(play: GamePlay) -> GridRow:
    most = play.book.numbers.most_faction_units
    inputs = (
        Count("treasures", "Treasures held", high=MOST_TREASURES, hint="A win adds its own."),
        Count("hires_fallen", "Hires incapacitated", high=most, hint="Your Faction Units."),
        Check("drew_cards", "We drew for promotions at the table", rare=True),
    )
    return GridRow("warband", "The warband", inputs)


def _unit_row(play: GamePlay, unit: Fighter) -> GridRow:
    if reason := play.bar(waivable.UNFIT, why_away(unit, play.facts), unit):
        return GridRow(unit.id, unit.name, detail=unit.profile, barred=reason)
    endings = (
        Option(Ended.PLAYED, "Played"),
        Option(Ended.INCAPACITATED, "Incapacitated"),
        Option(Ended.SAT_OUT, "Sat out"),
    )
    inputs: list[Input] = [Pick("ended", "How it went", endings, default=Ended.PLAYED)]
    if unit.is_a(HERO):
        inputs.append(Count("kills", "Enemies taken out", high=MOST_KILLS))
    else:
        inputs += [
            Count("kills", "Enemy henchmen out", high=MOST_KILLS),
            Count("hero_kills", "Enemy heroes out", high=MOST_KILLS, rare=True),
            Count("leader_kills", "Enemy Leaders out", high=len(play.facts.enemies), rare=True),
            Check("promoted", "Drew a promotion at the table", rare=True),
        ]
    if can_catch_blight(unit):
        inputs.append(Check("infected", "Caught the Blight", rare=True))
    return GridRow(unit.id, unit.name, tuple(inputs), unit.profile)
