"""A Blightmeer campaign under test, driven through the real services."""

from collections import Counter

from campaigns.play.battles import meetings, reporting
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.play.rounds import drafting, fixtures, planning, selectors
from rules.blightmeer.rewards import NO_AGENT
from tests.building import built_once
from tests.club import Club

SIX = ("Law", "Law", "Chaos", "Chaos", "Underworld", "Underworld")
LEADER = {"deal": "unit", "values": {"name": "Captain", "cost": 60, "role": "Leader"}}
EVERY_AGENT = {"spare_agents": 5}


class Blightmeer(Club):
    """A warband for each Faction given, called "Law 1", "Law 2", "Chaos 1" and so on.

    Each is Paladins (rout threshold 6) with one unit, Captain, and no gold. So that no test hangs
    on the draw, every Agent is in the campaign unless `numbers` are given.
    """

    game = "blightmeer"

    @built_once
    def __init__(self, *factions, numbers=EVERY_AGENT, **settings):
        super().__init__(numbers=numbers, **{"name": "The Long Night", **settings})
        so_far = Counter()
        for faction in factions:
            so_far[faction] += 1
            self.gangs.append(self.found(f"{faction} {so_far[faction]}", faction=faction))
        self.warbands = self.gangs

    def found(self, name, actor=None, faction="Law"):
        actor = actor or self.join()
        sequence = crews.found(actor, crews.Founding(name, faction, actor.user))
        self.play(sequence, type="Paladins", founding={"add": [LEADER], "done": True})
        return self.campaign.crews.get(name=name)

    def outline(self):
        return planning.outline(self.campaign)

    def draw_up(self, *blocks, head_to_head=False):
        """Finish the set-up with the game's own scenarios. `draw_up(0)` is a finale alone."""
        planning.set_length(self.arbitrator, blocks, head_to_head=head_to_head)
        planning.pick_scenarios(self.arbitrator, self.outline().plan.version, {}, fill=True)
        planning.start(self.arbitrator)

    def round(self, number):
        return round_of(self, number)

    def line(self, number):
        return line_of(self, number)

    def open_draft(self, number):
        """Returns the warbands in pick order."""
        drafting.open_draft(self.arbitrator, self.round(number))
        return [self.campaign.crews.get(pk=crew_id) for crew_id in self.round(number).order]

    def choices(self, number):
        return drafting.draft_of(self.round(number)).choices()

    def pick(self, number, *opponents, actor=None):
        """Make the picker's pick: against these, or else the first that is legal."""
        round_, choices = self.round(number), self.choices(number)
        factions = {crew.faction for crew in opponents}
        choice = next(c for c in choices if not opponents or c.opponents.keys() == factions)
        ids = [str(crew.pk) for crew in opponents] or [f[0].id for f in choice.opponents.values()]
        actor = actor or self.actor_for(round_.picker)
        drafting.pick(actor, round_, round_.version, choice.fixture.pk, ids)

    def draft(self, number):
        """Make every pick that is left, opening the draft if need be. Returns the matches."""
        if not self.round(number).order:
            self.open_draft(number)
        while self.round(number).picker:
            self.pick(number)
        return self.line(number).matches

    def _match(self, sides, fixture=None):
        """The match named; else the one that is due; else an extra game."""
        matches = fixtures.open_to(self.campaign, sides)
        if fixture or (matches and fixtures.is_due(matches[0], sides)):
            return (fixture or matches[0]).pk
        return fixtures.EXTRA

    def set_up(self, *sides, fixture=None):
        return reporting.set_up(
            self.actor_for(sides[0]), sides, {}, match=self._match(sides, fixture)
        )

    def briefing(self, battle, crew):
        battle.refresh_from_db()
        return dict(meetings.briefings(battle, battles.sides_of(battle))[crew.pk].entries)

    def get_ready(self, battle, crew, *agents, henchmen=0):
        """Spend Faction Support."""
        hires = [{"deal": "agent", "values": {"agent": agent}} for agent in agents]
        hires += [{"deal": "henchman", "values": {}}] * henchmen
        sequence = meetings.get_ready(self.actor_for(crew), battle, crew)
        self.play(sequence, hire={"add": hires, "done": True})

    def fight(self, winner, *losers, fixture=None, approved=True):
        """A bloodless game with the lowest dice: 41g for the winner, and 40g for the others."""
        sides, outcome = [winner, *losers], reporting.Outcome([winner])
        actor = self.actor_for(winner)
        battle = reporting.report(actor, sides, outcome, match=self._match(sides, fixture))
        for crew in sides:
            self.write_up(battle, crew, **{"agent-used": NO_AGENT})
        if approved:
            battles.approve(self.arbitrator, battle)
        return battle

    def win(self, winner, loser):
        """An approved win with no post-game sequences, for a test that only counts wins."""
        sides, outcome = [winner, loser], reporting.Outcome([winner])
        battle = reporting.report(self.actor_for(winner), sides, outcome, match=self._match(sides))
        for crew in (winner, loser):
            battles.side_finished(self.arbitrator, battle, crew)
        battles.approve(self.arbitrator, battle)

    def play_fixture(self, match, winner=None, approved=True):
        """Play one of a `line`'s matches. Its first warband wins, unless another is named."""
        winner = winner or match.crews[0]
        losers = [crew for crew in match.crews if crew != winner]
        return self.fight(winner, *losers, fixture=match.fixture, approved=approved)

    def play_round(self, number):
        matches = self.draft(number) if self.round(number).is_drafted else self.line(number).matches
        return [self.play_fixture(match) for match in matches if not match.fixture.battle]

    def gold(self, crew):
        return self.roster(crew).count("gold")


def round_of(club, number):
    """A round of any campaign under test, `with_progress`."""
    return selectors.with_progress(club.campaign.rounds.all()).get(number=number)


def line_of(club, number):
    return selectors.lines(club.campaign, [round_of(club, number)])[0]
