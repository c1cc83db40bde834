"""Faction Support: how much a warband gets, whose turn it is, and which Agents are to be had."""

from dataclasses import dataclass
from functools import cached_property

from rules.blightmeer.book import Book
from rules.blightmeer.terms import HALF_PRICE, HIRE
from rules.engine.cards import Total
from rules.engine.crew import Crew, Mark
from rules.engine.facts import BattleFacts, Peer, Readiness, Result, RoundFacts, RoundKind

DONE = (Readiness.READY, Readiness.PLAYED)


def round_of(facts: BattleFacts) -> RoundFacts:
    assert facts.round, "A game with Special rounds is always told its round."
    return facts.round


def is_special(facts: BattleFacts) -> bool:
    return round_of(facts).kind != RoundKind.ORDINARY


def table(facts: BattleFacts) -> set[str]:
    return {side.crew.id for side in (facts.own, *facts.enemies)}


def faction_support(facts: BattleFacts, book: Book) -> Total:
    now, numbers = round_of(facts), book.numbers
    wins = {peer.id: peer.wins for peer in now.peers if peer.id in table(facts)}
    behind = max(wins.values(), default=0) - wins.get(facts.own.crew.id, 0)
    parts = []
    if is_special(facts):
        parts.append(("the Special Scenario", numbers.special_support))
    if behind and now.kind != RoundKind.FINALE:
        label = f"{behind} {'win' if behind == 1 else 'wins'} behind"
        parts.append((label, behind * numbers.support_per_win))
    return Total("Faction Support", tuple(parts))


def most_agents(facts: BattleFacts, book: Book) -> int:
    numbers = book.numbers
    if is_special(facts) and not numbers.cap_special_agents:
        return numbers.most_faction_units
    return min(numbers.most_agents, numbers.most_faction_units)


def agents(crew: Crew, book: Book) -> dict[str, int]:
    """Full prices of the campaign's Agents, and of typed-in ones that the warband has won with."""
    listed = book.factions[crew.faction].agents
    won = {m.name: m.details["cost"] for m in crew.marked(HALF_PRICE) if m.name not in listed}
    return {name: agent.cost for name, agent in listed.items() if agent.in_campaign} | won


def price(crew: Crew, agent: str, cost: int, book: Book) -> int:
    if not crew.marked(HALF_PRICE, agent):
        return cost
    return -(-cost * (100 - book.numbers.agent_discount) // 100)


def hires(crew: Crew, game: int) -> list[Mark]:
    return [mark for mark in crew.marked(HIRE) if mark.details["game"] == game]


def hired_agents(crew: Crew, game: int) -> list[Mark]:
    return [mark for mark in hires(crew, game) if mark.details["agent"]]


def hire_mark(mark_id: str, name: str, cost: int, facts: BattleFacts, *, is_agent: bool) -> Mark:
    details = {
        "round": round_of(facts).number,
        "game": facts.number,
        "special": is_special(facts),
        "agent": is_agent,
        "cost": cost,
    }
    text = f"hired for game {facts.number}"
    return Mark(
        id=mark_id, kind=HIRE, name=name, text=text, passes=True, quiet=True, details=details
    )


def names(peers: list[Peer]) -> str:
    *others, last = (peer.name for peer in peers)
    return f"{', '.join(others)} and {last}" if others else last


@dataclass(frozen=True)
class Market:
    """One warband's view of its Faction's Agents in a round.

    Waiting follows one strict order, and the first in it is never left waiting on a claim, so
    somebody can always go next.
    """

    crew: Crew
    facts: BattleFacts
    book: Book

    @cached_property
    def agents(self) -> dict[str, int]:
        return agents(self.crew, self.book)

    @cached_property
    def waiting_for(self) -> list[Peer]:
        """Once the game has a result, its hires are only being written down, so nobody waits."""
        peers, own = round_of(self.facts).peers, self.crew.id
        place = next((n for n, peer in enumerate(peers) if peer.id == own), None)
        if place is None or self.facts.own.result is not Result.UNDECIDED:
            return []
        if is_special(self.facts):
            return [
                peer
                for peer in peers[:place]
                if peer.readiness not in DONE
                and (peer.faction == self.crew.faction or peer.id in table(self.facts))
            ]
        return [
            peer
            for peer in self._rivals
            if peer.wins < peers[place].wins
            and peer.readiness == Readiness.SET_UP
            and self._has_support(peer)
        ]

    @property
    def wait(self) -> str:
        if not self.waiting_for:
            return ""
        return f"Waiting for {names(self.waiting_for)} to spend Faction Support first"

    def barred(self, agent: str) -> str:
        """Why the other warbands keep this one from an Agent, whatever it can pay."""
        if employer := self.employer(agent):
            return f"Hired by {employer.name}"
        holder = self._claims.get(agent.casefold())
        if holder and holder.id == self.crew.id:
            return ""
        if holder and agent not in self._released:
            return f"Reserved for {holder.name} until they are ready"
        return self.wait

    def left_without(self, taking: list[str]) -> list[Peer]:
        """Who would find no Agent for their Special Scenario, if this warband took these."""
        if not is_special(self.facts):
            return []
        listed = self.book.factions[self.crew.faction].agents
        if taking[-1] not in listed:
            return []
        free = [a for a in self.agents if a in listed and a not in taking and not self.employer(a)]
        return [peer for peer in self._rivals if peer.readiness not in DONE][len(free) :]

    def employer(self, agent: str) -> Peer | None:
        """Who has an Agent: for a game not yet played, or for the whole of this Special round.

        Once this game has a result, an Agent that is at another table now may well have been here.
        """
        now, is_ahead = round_of(self.facts), self.facts.own.result is Result.UNDECIDED

        def keeps(mark: Mark) -> bool:
            is_in_round = mark.details["round"] == now.number
            is_at_table = mark.details["game"] in now.unplayed and (is_ahead or is_in_round)
            is_here = mark.details["game"] == self.facts.number
            return is_here or is_at_table or (is_in_round and is_special(self.facts))

        for peer in self._competitors:
            hired = (m for m in peer.marks if m.kind == HIRE)
            if any(m.name.casefold() == agent.casefold() and keeps(m) for m in hired):
                return peer
        return None

    @cached_property
    def _competitors(self) -> list[Peer]:
        """Those who share the same Agents. With too few to go round, only this table does."""
        now = round_of(self.facts)
        faction = [p for p in (*now.peers, *now.others) if p.faction == self.crew.faction]
        drawn = sum(a.in_campaign for a in self.book.factions[self.crew.faction].agents.values())
        others = [peer for peer in faction if peer.id != self.crew.id]
        if len(faction) > drawn:
            return [peer for peer in others if peer.id in table(self.facts)]
        return others

    @cached_property
    def _rivals(self) -> list[Peer]:
        """The competitors who play in this round."""
        return [peer for peer in self._competitors if peer in round_of(self.facts).peers]

    def _has_support(self, peer: Peer) -> bool:
        here = table(self.facts)
        faced = here if peer.id in here else peer.opponents
        return bool(self.book.numbers.support_per_win) and any(
            other.id in faced and other.wins > peer.wins for other in round_of(self.facts).peers
        )

    @cached_property
    def _claims(self) -> dict[str, Peer]:
        """For each Agent, the best-placed holder of its discount who has yet to hire."""
        claims: dict[str, Peer] = {}
        for peer in round_of(self.facts).peers if is_special(self.facts) else ():
            is_own = peer.id == self.crew.id
            if is_own or (peer in self._rivals and peer.readiness not in DONE):
                for mark in self.crew.marks if is_own else peer.marks:
                    if mark.kind == HALF_PRICE:
                        claims.setdefault(mark.name.casefold(), peer)
        return claims

    @cached_property
    def _released(self) -> list[str]:
        """If claims would leave this warband no Agent at all, each holder keeps their dearest."""
        free = [agent for agent in self.agents if not self.employer(agent)]
        kept: dict[str, str] = {}
        for agent in sorted(free, key=lambda agent: -self.agents[agent]):
            holder = self._claims.get(agent.casefold())
            if holder is None or holder.id == self.crew.id:
                return []
            kept.setdefault(holder.id, agent)
        return [agent for agent in free if agent not in kept.values()]
