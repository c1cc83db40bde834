"""The one grid in which a player says what happened in the game."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.crew import Fighter
from rules.engine.fields import Check, Count, Input, Option, Pick, Picks, Values
from rules.engine.live import prefilled
from rules.engine.prompts import GridRow
from rules.fallout_factions import chems, quests, waivable
from rules.fallout_factions.absence import missed_game
from rules.fallout_factions.book import GamePlay
from rules.fallout_factions.meeting import Scenario
from rules.fallout_factions.terms import CONTROL, RARE_CHEM, SCOUTING

RECORD, ANY_ACTION = "record", "any"


class Action(StrEnum):
    BARTER = "Barter"
    TRAINING = "Crew Training"
    MODIFY = "Modify Weapons"
    RECRUIT = "Recruit"
    RECUPERATE = "Recuperate"
    SCOUT = "Scout"


class Ended(StrEnum):
    PLAYED = "played"
    INCAPACITATED = "incapacitated"
    SAT_OUT = "sat_out"


@dataclass(frozen=True)
class Record:
    """`crew`, `scenario` and `gains` are those rows' answers; `rows` has the Goals' too."""

    played: list[Fighter]
    incapacitated: list[Fighter]
    rows: dict[str, Values]

    @property
    def crew(self) -> Values:
        return self.rows["crew"]

    @property
    def scenario(self) -> Values:
        return self.rows.get("scenario", {})

    @property
    def gains(self) -> Values:
        return self.rows["gains"]


def is_attacker(play: GamePlay) -> bool:
    return play.facts.details["attacker"] == play.crew.id


def record_game(play: GamePlay) -> Record:
    scenario, models = Scenario(play.facts.details["outcomes"]), play.crew.roster
    rows = [*(_model_row(play, model) for model in models), _crew_row(play)]
    if asked := _scenario_inputs(play, scenario):
        role = "as the Attacker" if is_attacker(play) else "as the Defender"
        rows.append(GridRow("scenario", scenario, asked, role))
    rows += [_gains_row(play, scenario), *quests.goal_rows(play.crew)]
    rows = prefilled(rows, play.facts, {"ended": Ended.SAT_OUT})
    answers = play.grid(RECORD, "What happened in the game?", rows)
    ended = {model.id: answers.get(model.id, {}).get("ended", Ended.SAT_OUT) for model in models}
    return Record(
        played=[model for model in models if ended[model.id] != Ended.SAT_OUT],
        incapacitated=[model for model in models if ended[model.id] == Ended.INCAPACITATED],
        rows=answers,
    )


def _model_row(play: GamePlay, model: Fighter) -> GridRow:
    missed = missed_game(model, play.facts)
    if missed and (reason := play.bar(waivable.UNFIT, missed[0].name, model)):
        return GridRow(model.id, model.name, detail=model.profile, barred=reason)
    endings = (
        Option(Ended.PLAYED, "Played"),
        Option(Ended.INCAPACITATED, "Incapacitated"),
        Option(Ended.SAT_OUT, "Sat out"),
    )
    pick = Pick("ended", "How it went", endings, default=Ended.PLAYED)
    return GridRow(model.id, model.name, (pick,), f"{model.profile} · {model.kind}")


def _crew_row(play: GamePlay) -> GridRow:
    inputs: list[Input] = [
        Check("retreated", "We Retreated"),
        Check("failed_test", "We failed at least one test", default=True),
    ]
    counter = SCOUTING.get(play.facts.details["location"], "")
    if points := play.crew.count(counter):
        inputs.append(Count("scouting", "Scouting Points used", high=points))
    if rare := chems.doses(play.crew, RARE_CHEM):
        inputs.append(Picks("used", "Rare Chems used", tuple(Option(d.id, d.name) for d in rare)))
    return GridRow("crew", "The crew", tuple(inputs))


def _scenario_inputs(play: GamePlay, scenario: Scenario) -> tuple[Input, ...]:
    numbers = play.book.numbers
    match scenario:
        case Scenario.STOCKPILE_RAID:
            return (Count("taken", "Targets the Attacker got", high=numbers.raid_targets),)
        case Scenario.RETRIEVAL_RUN:
            return (Count("taken", "Terminals the Attacker hacked", high=numbers.run_terminals),)
        case Scenario.RUMBLE:
            return (Check("feat", "We Proved Our Mettle"),)
        case Scenario.AMBUSH if is_attacker(play):
            return (Check("feat", "We Incapacitated their Leader"),)
        case Scenario.AMBUSH:
            return (Check("feat", "We lasted four rounds without Retreating"),)
    return ()


def _gains_row(play: GamePlay, scenario: Scenario) -> GridRow:
    """Finds in any game; and, for a scenario that is not listed, its whole Story Outcomes."""
    listed, here = scenario is not Scenario.OTHER, play.facts.details["location"]
    kinds = (Option(ANY_ACTION, "Any action"), *(Option(action, action) for action in Action))
    inputs: tuple[Input, ...] = (
        Count("caps", "Caps", low=-999, high=999),
        Count("parts", "Parts", low=-99, high=99),
        Count("xp", "XP", high=20, rare=listed),
        *(
            Count(counter, f"Control: {at}", low=-10, high=10, rare=listed or at != here)
            for at, counter in CONTROL.items()
        ),
        Count("free_actions", "Free Story Actions", high=5, rare=listed),
        Pick("free_kind", "The free actions must be", kinds, default=ANY_ACTION, rare=True),
        Picks("chems", "Rare Chems gained", chems.rare_options(play), rare=True),
    )
    if listed:
        return GridRow("gains", "Finds", inputs, "Caps, Parts and Chems")
    return GridRow("gains", "Story Outcomes and finds", inputs, "Gained, or lost with a minus")
