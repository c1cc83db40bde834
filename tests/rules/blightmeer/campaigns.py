"""Whole campaigns at the level of the rules, with every invariant checked after each sequence."""

from collections import Counter
from dataclasses import replace
from uuid import UUID

from rules.blightmeer import GAME
from rules.engine.changes import CHANGES, applied, inverses
from rules.engine.crew import CREW, Crew
from rules.engine.draft import opponents_for, pick_order
from rules.engine.facts import (
    BattleFacts,
    FoundingFacts,
    Peer,
    Readiness,
    Result,
    RoundFacts,
    RoundKind,
    SideFacts,
)
from rules.engine.script import Playthrough
from rules.site.summary import summarise
from tests.rules.fallout_factions import campaigns
from tests.rules.vandal import as_stored


def drafted(order, chance):
    """The tables of a Special round, from legal picks made at random."""
    needed = GAME.specials.required(Counter(peer.faction for peer in order)).matches
    kinds = [kind for kind in GAME.specials.kinds for _ in range(needed[kind.key])]
    unseated, tables = list(order), []
    while unseated:
        picker = unseated.pop(0)
        kind = chance.choice([kind for kind in kinds if picker.faction in kind.factions])
        kinds.remove(kind)
        rivals = [chance.choice(free) for free in opponents_for(picker, kind, unseated).values()]
        unseated = [peer for peer in unseated if peer not in rivals]
        tables.append((kind, [picker, *rivals]))
    assert kinds == []
    return tables


class Campaign(campaigns.Campaign):
    """Borrows the meddling and the finishing from Fallout's, and plays them in rounds."""

    def __init__(self, chance, players, house_rules=None, mischief=0):
        drawn = GAME.specials.opening_rules(players, GAME.rulebook(house_rules), chance)
        super().__init__(chance, GAME.rulebook(dict(drawn) | (house_rules or {})), mischief)
        self.bot = GAME.bot(self.book, chance)
        self.wins, self.rounds, self.readiness = Counter(), 0, {}
        for index in range(players):
            name, faction = self.bot.name_crew(index)
            self.crews[name] = Crew(id=name, name=name, faction=faction)
            self.play(GAME.founding, name, FoundingFacts())

    def round(self, kind):
        self.rounds += 1
        draw = self.chance.sample(list(self.crews), len(self.crews))
        peers = [Peer(n, n, crew.faction, self.wins[n]) for n, crew in self.crews.items()]
        order = pick_order(peers, draw)
        if kind == RoundKind.ORDINARY:
            tables = [draw[n : n + 2] for n in range(0, len(draw) - 1, 2)]
        else:
            tables = [[peer.id for peer in seats] for _, seats in drafted(order, self.chance)]
        games = {name: (self.games + n, t) for n, t in enumerate(tables, start=1) for name in t}
        self.games += len(tables)
        order = [peer for peer in order if peer.id in games]
        self.readiness = dict.fromkeys(games, Readiness.SET_UP)
        self.unplayed = frozenset(number for number, _ in games.values())
        for peer in order:
            facts = self._facts(peer.id, *games[peer.id], kind, order)
            self.play(GAME.meeting.preparing, peer.id, facts)
            assert GAME.meeting.briefing(facts, self.book).entries
            self.readiness[peer.id] = Readiness.READY
        hired = {name: self.agents_of(name, games[name][0]) for name in games}
        for table in tables:
            winner = self.chance.choice(table)
            self.wins[winner] += 1
            for name in table:
                self.play(
                    GAME.after_battle, name, self._facts(name, *games[name], kind, order, winner)
                )
                if self.chance.random() < self.mischief / 2:
                    self.play(GAME.adjusting, name, None)
        return hired

    def agents_of(self, name, game):
        hires = self.crews[name].marked("hire")
        return [m.name for m in hires if m.details["agent"] and m.details["game"] == game]

    def _facts(self, name, number, table, kind, order, winner=None):
        def side(each):
            result = Result.WON if each == winner else Result.LOST if winner else Result.UNDECIDED
            return SideFacts(self.crews[each], result)

        peers = tuple(
            replace(peer, marks=self.crews[peer.id].marks, readiness=self.readiness[peer.id])
            for peer in order
        )
        enemies = tuple(side(each) for each in table if each != name)
        now = RoundFacts(self.rounds, kind, peers, unplayed=self.unplayed)
        return BattleFacts(number, "", side(name), enemies, round=now)

    def play(self, script, name, facts):
        namespace = UUID(int=self.chance.getrandbits(128))
        playthrough = Playthrough(
            script, self.crews[name], self.book, facts, GAME.counters, namespace
        )
        if self.chance.random() < self.mischief:
            playthrough = self._meddle(playthrough)
        playthrough, run = self._finish(playthrough)
        check_run(playthrough, run)
        self.crews[name] = run.crew


def check_run(playthrough, run):
    before, after, book = playthrough.crew, run.crew, playthrough.book
    assert applied(before, run.changes) == after
    assert applied(after, inverses(run.changes)) == before
    assert CHANGES.validate_json(CHANGES.dump_json(run.changes)) == run.changes
    stored = CREW.validate_json(CREW.dump_json(before))
    replay = replace(playthrough, crew=stored, answers=as_stored(playthrough.answers)).run()
    assert (replay.digest, replay.transcript) == (run.digest, run.transcript)
    assert all(section.name for section in summarise(before, run.changes, GAME, book))
    assert all(panel.title for panel in GAME.panels(after, book))
    assert after.count("gold") >= 0
    assert after.count("support") == 0
    assert all(
        item.holder is None or after.fighters[item.holder].active for item in after.items.values()
    )
    if playthrough.script is not GAME.adjusting:
        assert set(GAME.oddities(after, book)) <= set(GAME.oddities(before, book))
