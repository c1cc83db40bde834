"""Bots that play a campaign through the same services as people do."""

from collections.abc import Iterable
from collections.abc import Sequence as Many
from contextlib import suppress
from dataclasses import replace
from random import Random

from accounts.models import User
from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import Battle, Cycle, Role, Sequence, Turn
from campaigns.play.battles import meetings, reporting, stakes
from campaigns.play.battles import services as battles
from campaigns.play.crews.services import Founding, found
from campaigns.play.cycles import jobs, timetable, turns
from campaigns.play.cycles import services as cycles
from campaigns.play.rounds.selectors import is_over, lines, with_progress
from campaigns.play.rounds.wins import wins_before
from campaigns.sequences import services as sequences
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.site.finishing.services import finish
from campaigns.site.simulation import scheduling
from rosters.models import Crew, Holding
from rosters.snapshots import snapshot
from rules.engine.crew import CrewStatus
from rules.engine.prompts import Rolls
from rules.engine.refusal import Refusal
from web.names import Alphabetical

DRAW_CHANCE, SET_UP_CHANCE = 0.12, 0.3


class League:
    """Every choice and every die comes from the seed, so one seed gives one season."""

    def __init__(self, arbitrator: Actor, seed: int) -> None:
        self.seed = seed
        self.chance = Random(seed)
        self.arbitrator = replace(arbitrator, chance=self.chance)
        self.campaign = arbitrator.campaign
        self.bot = self.campaign.game.bot(self.campaign.rulebook, self.chance)

    def found(self, owner: User | None, guest_name: str = "") -> Crew:
        name, faction = self.bot.name_crew(self.campaign.crews.count())
        if owner:
            self.campaign.members.get_or_create(user=owner, defaults={"role": Role.PLAYER})
        sequence = found(self.arbitrator, Founding(name, faction, owner, guest_name))
        self.play(sequence)
        return sequence.crew

    def open(self, blocks: Many[int]) -> None:
        """Go through any set-up that the game has, with these games before each Special round."""
        if self.campaign.game.specials:
            scheduling.draw_up(self.arbitrator, blocks)

    def play_round(self) -> list[Battle]:
        """Play the next round, and write up each battle as far as the arbitrator's queue."""
        while (cycle := timetable.current_cycle(self.campaign)) and not cycle.has_battles:
            self.end_cycle()
        self._follow_the_retired()
        tables, order = self._next_fixtures() if self.campaign.is_scheduled else self._pair_off()
        agreed = [self._agree(crews) for crews in tables]
        set_up: dict[Crew, Battle] = {}
        for crews, details in zip(tables, agreed, strict=True):
            is_wanted = self.campaign.game.specials or self.chance.random() < SET_UP_CHANCE
            if self.campaign.game.meeting and is_wanted:
                set_up |= dict.fromkeys(crews, self._set_up(crews, details))
        for crew in order:
            if crew in set_up:
                self.play(meetings.get_ready(self.actor_for(crew), set_up[crew], crew))
        return [self.fight(*table) for table in zip(tables, agreed, strict=True)]

    def fight(self, crews: Many[Crew], details: dict[str, str]) -> Battle:
        is_draw = self.campaign.game.has_draws and self.chance.random() < DRAW_CHANCE
        winners = [] if is_draw else [self.chance.choice(crews)]
        outcome = reporting.Outcome(winners, self._stake(crews), details=details)
        battle = reporting.report(self.actor_for(crews[0]), crews, outcome)
        for crew in crews:
            self.play(battles.confirm(self.actor_for(crew), battle, crew))
        return battle

    def approve(self, reports: Iterable[Battle]) -> None:
        for battle in reports:
            battles.approve(self.arbitrator, battle)

    def end_cycle(self) -> None:
        cycle = timetable.current_cycle(self.campaign)
        if cycle is None:
            return
        if cycle.status == Cycle.Status.OPEN:
            cycles.end(self.arbitrator, cycle)
        for stage in (Turn.Stage.ACTIONS, Turn.Stage.UPDATE):
            for turn in cycle.turns.filter(stage=stage).select_related("crew"):
                self.play(turns.play(self.actor_for(turn.crew), turn))
            jobs.drain(self.campaign)

    def play(self, sequence: Sequence) -> None:
        actor = self.actor_for(sequence.crew)
        with locked(self.campaign, sequence):
            playthrough = playthrough_for(sequence)
            run = playthrough.run()
            while prompt := run.prompt:
                if isinstance(prompt, Rolls):
                    answer, roll = None, [wanted.key for wanted in prompt.due]
                else:
                    answer, roll = self.bot.answer(prompt, run.crew, playthrough.facts), []
                reply = sequences.Reply(prompt.key, sequence.version, answer, roll)
                playthrough, run = sequences.take_reply(actor, sequence, playthrough, run, reply)
            sequences.save_answers(sequence, run)
            finish(actor, sequence, run.digest)

    def actor_for(self, crew: Crew) -> Actor:
        if crew.owner is None or crew.owner == self.arbitrator.user:
            return self.arbitrator
        return Actor(self.campaign, crew.owner, Role.PLAYER, self.chance)

    def _agree(self, pair: Many[Crew]) -> dict[str, str]:
        """Answer the game's questions about a battle at random, until the answers go together."""
        questions = meetings.questions(self.campaign, pair, played=True)
        while True:
            details = {q.key: str(self.chance.choice(q.options).key) for q in questions}
            with suppress(Refusal):
                return meetings.clean_details(self.campaign, pair, details, played=True)

    def _pair_off(self) -> tuple[list[list[Crew]], list[Crew]]:
        active = list(self.campaign.crews.filter(status=CrewStatus.ACTIVE).order_by("created_at"))
        series, played = self.campaign.game.scoring.series, self.campaign.battles.count()
        if series and len(active) > 1:
            # The same pairs meet until their run of games is over.
            rounds = played // (len(active) // 2)
            Random(f"{self.seed} {rounds // series.length(self.campaign.rulebook)}").shuffle(active)
        else:
            self.chance.shuffle(active)
        return [active[n : n + 2] for n in range(0, len(active) - 1, 2)], active

    def _next_fixtures(self) -> tuple[list[list[Crew]], list[Crew]]:
        """The next round's tables, and its crews in the order in which they may get ready."""
        round_ = next(r for r in with_progress(self.campaign.rounds.all()) if not is_over(r))
        if round_.is_drafted:
            scheduling.draft(self.arbitrator, round_)
        tables = [match.crews for match in lines(self.campaign, [round_])[0].matches]
        wins, seated = wins_before(self.campaign, round_), [c for table in tables for c in table]
        if round_.is_drafted:
            return tables, sorted(seated, key=lambda crew: round_.order.index(str(crew.pk)))
        return tables, sorted(seated, key=lambda crew: wins.get(str(crew.pk), 0))

    def _set_up(self, crews: Many[Crew], details: dict[str, str]) -> Battle:
        asked = meetings.questions(self.campaign, crews, played=False)
        return reporting.set_up(
            self.actor_for(crews[0]), crews, {q.key: details[q.key] for q in asked}
        )

    def _follow_the_retired(self) -> None:
        retired = self.campaign.crews.filter(status=CrewStatus.RETIRED, successor=None)
        for old in retired.order_by("created_at") if self.campaign.game.successor else ():
            name, _ = self.bot.name_crew(self.campaign.crews.count())
            founding = Founding(name, old.faction, old.owner, old.guest_name, predecessor=old)
            self.play(found(self.arbitrator, founding))

    def _stake(self, pair: Many[Crew]) -> Holding | None:
        cycle = timetable.current_cycle(self.campaign)
        contested = self.campaign.holdings.filter(fixed=False).order_by(
            Alphabetical("name"), Alphabetical("holder__name").asc(nulls_first=True)
        )
        sides = [snapshot(crew) for crew in pair]
        for group in (contested.filter(holder=None), contested.filter(holder__in=pair)):
            if candidates := list(group):
                stake = self.chance.choice(candidates)
                try:
                    stakes.check(self.arbitrator, stake, cycle.phase if cycle else "", sides)
                except Refusal:
                    continue
                return stake
        return None
