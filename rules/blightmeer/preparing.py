"""Getting ready for a game: spending Faction Support."""

from collections.abc import Sequence

from rules.blightmeer import support
from rules.blightmeer.book import GamePlay
from rules.blightmeer.briefing import itemised, limits, rout_threshold
from rules.blightmeer.terms import GOLD, HIRE, SUPPORT
from rules.engine.changes import AddMark, DropMark
from rules.engine.crew import Mark
from rules.engine.deals import Deal
from rules.engine.fields import Count, Input, Option, Pick, Text, Values
from rules.engine.refusal import Refusal
from rules.engine.script import Script

NOT_YET = "Not your turn yet"


def get_ready(play: GamePlay) -> None:
    facts, book = play.facts, play.book
    play.step("Faction Support")
    _dismiss_earlier_hires(play)
    purse = support.faction_support(facts, book)
    play.adjust(SUPPORT, purse.value, "")
    play.highlight(f"Rout threshold: {itemised(rout_threshold(facts, book))}.")
    play.note(f"Faction Support: {itemised(purse, 'g')}.")

    hall = HiringHall(play)
    hall.grant_an_agent_if_too_poor()
    text = (
        f"Faction Support: {itemised(purse, 'g')}. It is spent first, your own gold tops it up, "
        f"and what is left of it is lost. Faction Units: {limits(facts, book)}."
    )
    if hall.market.wait:
        text = f"{hall.market.wait}. {hall.while_waiting()} {text}"
    required = bool(hall.unmet())
    play.shop("hire", "Hire Faction Units", hall.deals(), (SUPPORT, GOLD), text, required=required)
    hall.require_an_agent()

    if left := play.crew.count(SUPPORT):
        play.adjust(SUPPORT, -left, "")
        tell = play.warn if hall.market.wait else play.note
        tell(f"{left}g of Faction Support goes unspent, and is lost.")


def _dismiss_earlier_hires(play: GamePlay) -> None:
    """A Special round's hires outlast an ordinary game, since that round may still be going on."""
    for mark in play.crew.marked(HIRE):
        if support.is_special(play.facts) or not mark.details["special"]:
            play.change(DropMark(play.crew.id, mark))


class HiringHall:
    def __init__(self, play: GamePlay) -> None:
        self.play = play
        self.market = support.Market(play.crew, play.facts, play.book)
        self.faction = play.book.factions[play.crew.faction]
        self.is_special = support.is_special(play.facts)

    def deals(self) -> list[Deal]:
        return [self._agent_deal(), self._henchman_deal(), self._typed_agent_deal()]

    def while_waiting(self) -> str:
        if not self.is_special:
            return "Until then you can hire only henchmen, and finishing now gives up an Agent."
        if claimed := self._open_agents():
            return f"You can take {claimed[0]} at once, but finishing now gives up anything else."
        return "Come back when they are ready."

    def grant_an_agent_if_too_poor(self) -> None:
        if not self.is_special or not self._open_agents():
            return
        agent = min(self._open_agents(), key=self._price)
        if self._too_dear(self._price(agent)):
            paid = self.play.crew.count(SUPPORT)
            self._hire(self.play.new_id("granted"), agent, self.market.agents[agent], paid)
            self.play.highlight(
                f"No Agent is affordable, so {agent} serves for all {paid}g of Faction Support."
            )

    def unmet(self) -> str:
        """Why the warband cannot finish yet."""
        if not self.is_special or self._agents():
            return ""
        if self._open_agents():
            return "A Special Scenario needs at least one Agent. Hire one first"
        return self.market.wait

    def require_an_agent(self) -> None:
        if reason := self.unmet():
            raise Refusal(f"{reason}.")
        if self.is_special and not self._agents():
            self.play.warn(
                "No Agent is free, so the warband plays this Special Scenario without one."
            )

    def _agent_deal(self) -> Deal:
        def option(agent: str) -> Option:
            cost, price = self.market.agents[agent], self._price(agent)
            detail = f"{price}g" if price == cost else f"{price}g, down from {cost}g"
            return Option(agent, agent, detail, barred=self._barred(agent))

        def inputs() -> Sequence[Input]:
            return [Pick("agent", "Agent", tuple(map(option, self.market.agents)))]

        def make(line_id: str, values: Values) -> str:
            agent = values["agent"]
            if reason := self._barred(agent):
                raise Refusal(f"{agent}: {reason}.")
            return self._hire(line_id, agent, self.market.agents[agent], self._price(agent))

        return Deal("agent", "Hire an Agent", inputs, make, "Hire")

    def _henchman_deal(self) -> Deal:
        name, cost = self.faction.henchman, self.faction.henchman_cost

        def barred() -> str:
            most = self.play.book.numbers.most_faction_henchmen
            if self.is_special and self.market.wait:
                return NOT_YET
            if full := self._full():
                return full
            if len(self._hires()) - len(self._agents()) >= most:
                return f"At most {most} Faction henchmen"
            return self._too_dear(cost)

        def inputs() -> Sequence[Input]:
            only = Option(name, name, f"{cost}g", barred=barred())
            return [Pick("henchman", "Henchman", (only,), default=name)]

        def make(line_id: str, _: Values) -> str:
            if reason := barred():
                raise Refusal(f"{name}: {reason}.")
            return self._hire(line_id, name, cost, cost, is_agent=False)

        return Deal("henchman", "Hire a Faction henchman", inputs, make, "Hire")

    def _typed_agent_deal(self) -> Deal:
        def make(line_id: str, values: Values) -> str:
            agent, cost = values["name"], values["cost"]
            listed = [
                name
                for faction in self.play.book.factions.values()
                for name in (*faction.agents, faction.henchman)
            ]
            if agent.casefold() in map(str.casefold, [*listed, *self.market.agents]):
                raise Refusal(f"{agent} is a listed Faction Unit, so cannot be typed in.")
            if reason := self._unavailable(agent) or self._too_dear(cost):
                raise Refusal(f"{agent}: {reason}.")
            return self._hire(line_id, agent, cost, cost)

        inputs: list[Input] = [Text("name", "Name"), Count("cost", "Cost", high=999)]
        text = "For one that your group has added to the campaign."
        barred = NOT_YET if self.market.wait else ""
        return Deal("typed_agent", "Type in your own", lambda: inputs, make, "Hire", text, barred)

    def _barred(self, agent: str) -> str:
        if agent not in self.market.agents:
            return "Not in this campaign"
        return self._unavailable(agent) or self._too_dear(self._price(agent))

    def _unavailable(self, agent: str) -> str:
        hired, most = self._agents(), support.most_agents(self.play.facts, self.play.book)
        if agent.casefold() in map(str.casefold, hired):
            return "Already hired"
        if reason := self.market.barred(agent) or self._full():
            return reason
        if len(hired) >= most:
            return f"At most {most} {'Agent' if most == 1 else 'Agents'} in this game"
        if hired and (stranded := self.market.left_without([*hired, agent])):
            return f"That would leave no Agent for {support.names(stranded)}"
        return ""

    def _full(self) -> str:
        most = self.play.book.numbers.most_faction_units
        return f"At most {most} Faction Units" if len(self._hires()) >= most else ""

    def _too_dear(self, price: int) -> str:
        funds = self.play.crew.count(SUPPORT) + self.play.crew.count(GOLD)
        return f"Costs {price}g, and Support and gold come to {funds}g" if price > funds else ""

    def _open_agents(self) -> list[str]:
        return [agent for agent in self.market.agents if not self.market.barred(agent)]

    def _price(self, agent: str) -> int:
        return support.price(self.play.crew, agent, self.market.agents[agent], self.play.book)

    def _hires(self) -> list[Mark]:
        return support.hires(self.play.crew, self.play.facts.number)

    def _agents(self) -> list[str]:
        return [mark.name for mark in support.hired_agents(self.play.crew, self.play.facts.number)]

    def _hire(self, mark_id: str, name: str, cost: int, paid: int, is_agent: bool = True) -> str:
        play = self.play
        own_gold = max(0, paid - play.crew.count(SUPPORT))
        play.adjust(SUPPORT, own_gold - paid, "")
        play.adjust(GOLD, -own_gold, f"Hired {name}")
        mark = support.hire_mark(mark_id, name, cost, play.facts, is_agent=is_agent)
        play.change(AddMark(play.crew.id, mark))
        return f"{name} for {paid}g" + (f", {own_gold}g of it your own" if own_gold else "")


PREPARING = Script("Get ready", ("Faction Support",), get_ready)
