"""What a game earns: gold, Loot, and a lasting discount for winning a Special Scenario."""

from collections.abc import Sequence
from dataclasses import replace

from rules.blightmeer import gear, support
from rules.blightmeer.book import AnyPlay, GamePlay
from rules.blightmeer.terms import GEAR, GOLD, HALF_PRICE, OTHER_GEAR
from rules.engine.changes import AddMark
from rules.engine.crew import Mark
from rules.engine.facts import Result
from rules.engine.fields import Option, Pick, Text, options
from rules.engine.play import Roll
from rules.engine.prompts import GridRow

NO_AGENT = "none"


def collect_income(play: GamePlay, treasures: int) -> None:
    numbers = play.book.numbers
    dice = treasures + numbers.winner_treasures * (play.facts.own.result == Result.WON)

    def finds(faces: Sequence[int]) -> int:
        return sum(face >= numbers.loot_on for face in faces)

    def in_words(faces: Sequence[int]) -> str:
        return f"{sum(faces)}g" + (f" and {finds(faces)} Loot" if finds(faces) else "")

    roll = Roll("income", "Income from Treasures", f"{dice}D20", reads_faces=in_words)
    text = f"A die for each Treasure and any for winning, added to {numbers.base_income}g."
    faces = play.throw(roll, text) if dice else []
    play.adjust(GOLD, numbers.base_income, "Income")
    play.adjust(GOLD, sum(faces), "Treasures")
    play.note(f"Income is {numbers.base_income + sum(faces)}g.")
    if finds(faces):
        _take_loot(play, finds(faces))


def _take_loot(play: GamePlay, finds: int) -> None:
    table = play.book.loot
    rolls = [Roll("loot", f"Loot {n}", table, attempt=n) for n in range(1, finds + 1)]
    found = [table.at(score) for score in play.roll_all("Loot", rolls)]
    rows = [
        GridRow(
            str(n),
            loot.name,
            (
                Text("name", "What it is", default=f"Loot: {loot.name.lower()}"),
                Pick("category", "Kind", options(GEAR), default=OTHER_GEAR, rare=loot.consumable),
            ),
        )
        for n, loot in enumerate(found)
    ]
    named = play.grid("loot", "Name the Loot", rows, "Look each up in the rulebook's Loot tables.")
    for n, loot in enumerate(found):
        values = named[str(n)]
        item = gear.new_item(play.new_id("loot", n), values["name"], values["category"], 0)
        details = {"loot": loot.name, "consumable": loot.consumable}
        gear.give(play, replace(item, details=details), "Loot")
        play.highlight(f"Found {item.name}.")


def reward_special_win(play: GamePlay) -> None:
    crew = play.crew
    used = {m.name: m.details["cost"] for m in support.hired_agents(crew, play.facts.number)}
    used = used or _name_the_agent(play)
    new = [agent for agent in used if not crew.marked(HALF_PRICE, agent)]
    if new:
        agent = play.choose("discount", "Which Agent's discount do you take?", options(new))
        grant_discount(play, play.new_id(HALF_PRICE), agent, used[agent], "Won a Special Scenario")
        price = support.price(play.crew, agent, used[agent], play.book)
        play.highlight(f"{agent} now costs {price}g, with first claim in Special Scenarios.")
    elif used:
        play.skip("The warband already has that discount, and a second win adds nothing to it.")


def _name_the_agent(play: GamePlay) -> dict[str, int]:
    """For a winner who did not get ready. Naming an Agent takes it for the round, like a hire."""
    play.warn("No Agent was hired in the app before this game, so none was paid for.")
    market = support.Market(play.crew, play.facts, play.book)

    def option(agent: str) -> Option:
        employer = market.employer(agent)
        return Option(agent, agent, barred=f"Hired by {employer.name}" if employer else "")

    choices = [*map(option, market.agents), Option(NO_AGENT, "None of these")]
    agent = play.choose("agent-used", "Which Agent fought for you?", choices)
    if agent == NO_AGENT:
        return {}
    cost = market.agents[agent]
    mark = support.hire_mark(play.new_id("agent-used"), agent, cost, play.facts, is_agent=True)
    play.change(AddMark(play.crew.id, mark))
    return {agent: cost}


def grant_discount(play: AnyPlay, mark_id: str, agent: str, cost: int, reason: str) -> None:
    text = "discount and first claim"
    mark = Mark(id=mark_id, kind=HALF_PRICE, name=agent, text=text, details={"cost": cost})
    play.change(AddMark(play.crew.id, mark, reason))
