"""Before a game: who plays, the underdog's Leg-Up, Scouting Points and Common Chems."""

from collections.abc import Sequence

from rules.engine.crew import Fighter
from rules.engine.deals import Deal
from rules.engine.fields import Check, Count, Input, Option, Picks, Values
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.fallout_factions import chems, leg_up, sheet, waivable
from rules.fallout_factions.absence import sit_out
from rules.fallout_factions.book import GamePlay
from rules.fallout_factions.terms import ABSENT, CAPS, CHEM_BUDGET, SCOUTING


def get_ready(play: GamePlay) -> None:
    play.step("Who plays")
    fielded, enemy = _line_up(play), play.facts.enemies[0].crew

    play.step("Leg-Up")
    due = leg_up.between(fielded, leg_up.line_up(enemy, play.facts.number), play.book)
    standing = f"Reputation {due.ours} against {due.theirs}."
    if due.is_due:
        standing += f" The Leg-Up is {due}."
    play.highlight(f"{standing} Ploy Tokens: {leg_up.ploy_tokens(play.crew, due, play.book)}.")
    play.adjust(CHEM_BUDGET, due.caps, "Leg-Up")

    play.step("Scouting Points")
    _spend_scouting_points(play)

    play.step("Chems")
    purse, funds = [CHEM_BUDGET, CAPS] if due.caps else [CAPS], _funds(play)
    text = f"{standing} Common Chems are gone after this game."
    if due.is_due:
        text += f" If {enemy.name} field other models, the Leg-Up follows, and you pay any excess."
    play.shop("chems", "Buy Common Chems", [_chem_deal(play)], purse, text)
    if due.is_due:
        leg_up.claim(play, due, chems=funds - _funds(play))
    play.adjust(CHEM_BUDGET, -play.crew.count(CHEM_BUDGET), "Unspent, so lost")


def _funds(play: GamePlay) -> int:
    return play.crew.count(CHEM_BUDGET) + play.crew.count(CAPS)


def _line_up(play: GamePlay) -> list[Fighter]:
    crew = play.crew
    plays = Check("plays", "Plays", default=True)
    rows = [
        GridRow(m.id, m.name, detail=m.profile, barred=ABSENT)
        if sheet.is_absent(m)
        else GridRow(m.id, m.name, (plays,), f"{m.profile} · Rating {sheet.rating(m).value}")
        for m in crew.roster
    ]
    text = "A model that sits out leaves your Reputation for this game."
    answers = play.grid("line-up", "Who plays?", rows, text)

    available = sheet.present(crew)
    fielded = [model for model in available if answers[model.id]["plays"]]
    least = min(max(1, len(crew.roster) // 2), len(available))
    if len(fielded) < least:
        play.forbid(
            waivable.LINE_UP, f"At least {least} of your {len(crew.roster)} models must play."
        )
    for model in available:
        if model not in fielded:
            sit_out(play, model)
    if sheet.leader(crew) not in fielded:
        play.highlight("With no Leader on the table, name a Champion to lead for this game.")
    return fielded


def _spend_scouting_points(play: GamePlay) -> None:
    location, numbers = play.facts.details["location"], play.book.numbers
    points = play.crew.count(SCOUTING[location]) if location in SCOUTING else 0
    if not points:
        play.skip(f"You have no Scouting Points in {location}.")
        return
    each = numbers.hidden_set_up_points
    inputs = (
        Count(
            "shift",
            "Shift the Scenario roll",
            high=numbers.most_scenario_shift,
            hint="1 point a step.",
        ),
        Count("moves", 'Models moved 3" first', high=10, hint="1 point, then 2, then 3."),
        Count("hidden", "Models set up hidden", high=10, hint=f"{each} points each, in an Ambush."),
    )
    row = GridRow("spend", location, inputs, f"{points} Scouting Points")
    text = "Points spent on Rummage re-rolls are entered after the game."
    uses = play.grid("scouting", "Spend Scouting Points?", [row], text)["spend"]
    cost = uses["shift"] + sum(range(uses["moves"] + 1)) + each * uses["hidden"]
    play.adjust(SCOUTING[location], -cost, "Before the game")
    if spent := [f"{field.label}: {uses[field.key]}" for field in inputs if uses[field.key]]:
        play.highlight(f"Scouting. {'; '.join(spent)}.")


def _chem_deal(play: GamePlay) -> Deal:
    def barred(name: str) -> str:
        cost, purse = play.book.chems[name], _funds(play)
        short = f"Needs {cost} Caps" if cost > purse else ""
        return play.bar(waivable.DOSES, chems.is_full(play.crew, name, play.book)) or short

    def inputs() -> Sequence[Input]:
        common = tuple(
            Option(name, name, f"{cost} Caps", barred=barred(name))
            for name, cost in play.book.chems.items()
            if cost
        )
        return [Picks("chem", "One dose of each", common)]

    def make(line_id: str, values: Values) -> str:
        name = values["chem"]
        if reason := barred(name):
            raise Refusal(f"{name}: {reason}.")
        cost = play.book.chems[name]
        covered = min(cost, play.crew.count(CHEM_BUDGET))
        play.adjust(CHEM_BUDGET, -covered, name)
        play.adjust(CAPS, covered - cost, name)
        chems.add_dose(play, line_id, name, "Bought")
        return f"{name}: {cost} Caps"

    return Deal("chem", "Common Chems", inputs, make, "Buy", each="chem")


PREPARING = Script(
    "Before the game", ("Who plays", "Leg-Up", "Scouting Points", "Chems"), get_ready
)
