"""Setting a battle up, reporting its result, and editing that before approval."""

from collections import Counter
from collections.abc import Collection, Mapping
from collections.abc import Sequence as Many
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max, Q

from campaigns.core.access import Actor
from campaigns.core.feed import tell_players
from campaigns.core.locking import locked
from campaigns.core.receipts import Once
from campaigns.models import Battle, Campaign, Sequence, Side
from campaigns.play.battles import arrangements, meetings, services, stakes, timing
from campaigns.play.battles.selectors import headline
from campaigns.play.bounties import paying
from campaigns.play.cycles import timetable
from campaigns.play.rounds import fixtures
from rosters import ledger
from rosters.freezing import freeze, thaw
from rosters.models import Crew, FrozenCrew, Holding
from rules.engine.facts import Result
from rules.engine.fields import Values
from rules.engine.refusal import Conflict, Refusal


@dataclass(frozen=True)
class Outcome:
    """With no `winners`, the battle was a draw. `sheets` were recorded at the table.

    `stake_winner` is the one who is to have the stake, where several share the win or it is a
    non-player.
    `stake_waiver` is an arbitrator's reason for a stake that the game's rules would refuse.
    """

    winners: Collection[Crew]
    stake: Holding | None = None
    scenario: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    sheets: Mapping[Crew, Mapping[str, Values]] = field(default_factory=dict)
    is_forfeit: bool = False
    stake_waiver: str = ""
    stake_winner: Crew | None = None

    @property
    def shares_a_stake(self) -> bool:
        return self.stake is not None and len(set(self.winners)) > 1

    def promise_stake(self, actor: Actor, battle: Battle) -> None:
        """Set who is to have a battle's stake. A non-player needs the arbitrator's word."""
        needs_word = self.stake is not None and all(crew.is_non_player for crew in self.winners)
        named = self.stake_winner if self.stake_winner in self.winners else None
        named = named if needs_word or self.shares_a_stake else None
        if named and named.is_non_player and not actor.arbitrates:
            message = "Only the arbitrator can let a non-player take the stake."
            raise Refusal(message, field="stake_winner")
        battle.stake_winner = named
        battle.stake_stays = needs_word and bool(self.winners) and named is None

    def result_for(self, crew: Crew) -> Result:
        if not self.winners:
            return Result.DREW
        return Result.WON if crew in self.winners else Result.LOST


def set_up(
    actor: Actor,
    crews: Many[Crew],
    details: Mapping[str, str],
    battle_id: UUID | None = None,
    match: fixtures.Asked = None,
) -> Battle:
    """Open a battle before it is played, so that its sides can get ready."""
    campaign = actor.campaign
    check_is_theirs(actor, crews)
    once = Once(campaign, battle_id or uuid4(), "set-up", [set(crews), details, match])
    with locked(campaign, *crews):
        if known := once.made_before():
            return campaign.battles.get(pk=known)
        if not campaign.game.meeting:
            raise Refusal(f"{campaign.game.name} has nothing to do beforehand: report the result.")
        timetable.check_running(campaign)
        check_sides(campaign, crews)
        if twin := set_up_for(campaign, crews):
            raise Conflict(f"This is already set up as {twin}.")
        battle = _new_battle(once, crews, match)
        battle.status = Battle.Status.SCHEDULED
        battle.details = meetings.clean_details(campaign, crews, details, played=False)
        services.log(actor, battle, f"Set up the {campaign.game.words.battle}.")
        Side.objects.bulk_create(
            Side(battle=battle, crew=crew, result=Result.UNDECIDED, before=_frozen(crew))
            for crew in crews
        )
        once.record(battle.pk)
        return battle


def report(
    actor: Actor,
    crews: Many[Crew],
    outcome: Outcome,
    battle_id: UUID | None = None,
    match: fixtures.Asked = None,
    *,
    is_under_way: bool = False,
) -> Battle:
    """File a result, on the battle that these crews set up if they did.

    A `battle_id` made with the form lets it be sent twice and filed once. A game that was set up,
    or that `is_under_way` at a table, can be filed though a crew or the campaign has stopped.
    """
    campaign = actor.campaign
    check_is_theirs(actor, crews)
    said = {**vars(outcome), "winners": set(outcome.winners), "sheets": None}
    once = Once(campaign, battle_id or uuid4(), "result", [set(crews), said, match])
    with locked(campaign, *crews, *filter(None, [outcome.stake])):
        if known := _reported_before(once):
            return known
        battle = set_up_for(campaign, crews)
        if not is_under_way:
            arrangements.give_way_to_typed_report(campaign, crews)
        if not (battle or is_under_way):
            timetable.check_running(campaign)
            check_sides(campaign, crews)
        check_winners(campaign, crews, outcome)
        if battle:
            fixtures.check_is_played_as(battle, match)
            # Whoever was to get ready again has played with what they first chose.
            reopened = battle.sequences.filter(status=Sequence.Status.REOPENED)
            reopened.update(status=Sequence.Status.FINISHED)
        else:
            check_not_reported(actor, crews)
            battle = _new_battle(once, crews, match)
        battle.cycle_number, battle.phase = timing.cycle_and_phase(campaign, crews)
        battle.details = meetings.clean_details(campaign, crews, outcome.details, played=True)
        battle.scenario, battle.reported_by = outcome.scenario or battle.scenario, actor.user
        frozen = [_frozen(crew) for crew in crews]
        _put_at_stake(actor, battle, outcome, frozen)
        battle.is_forfeit = outcome.is_forfeit
        battle.save()
        battle.sides.all().delete()
        Side.objects.bulk_create(
            Side(
                battle=battle,
                crew=crew,
                result=outcome.result_for(crew),
                before=before,
                finished=outcome.is_forfeit or crew.is_non_player,
                sheet=outcome.sheets.get(crew, {}),
                confirmed=_vouches_for(actor, crew, crews),
            )
            for crew, before in zip(crews, frozen, strict=True)
        )
        arrangements.follow_report(battle, crews)
        services.settle(actor, battle, services.REPORTED)
        once.record(battle.pk)
        sides = services.sides_of(battle)
        news = f"{actor.name} reported {str(battle).lower()}: {headline(battle, sides)}"
        tell_players(actor, sides, news, battle.get_absolute_url())
        return battle


def edit_result(actor: Actor, battle: Battle, revision: int, outcome: Outcome, reason: str) -> None:
    """Change who won or what was staked. Finished sides reopen, and the others confirm anew."""
    with locked(actor.campaign, battle, *filter(None, [outcome.stake])):
        sides = services.sides_of(battle)
        crews = [side.crew for side in sides]
        if not any(actor.controls(crew) for crew in crews):
            raise PermissionDenied("Only its players or the arbitrator can edit a result.")
        services.check_unsettled(battle, revision)
        check_winners(actor.campaign, crews, outcome)
        if conflicts := stakes.moved_on(battle):
            raise Conflict("The stake cannot go back. The arbitrator can amend this.", conflicts)
        stakes.give_back(actor, battle)
        for side in sides:
            side.result, side.dispute = outcome.result_for(side.crew), ""
            side.confirmed = _vouches_for(actor, side.crew, crews)
        if outcome.stake == battle.stake:
            outcome.promise_stake(actor, battle)
            stakes.claim_again(battle, sides)
        else:
            _put_at_stake(actor, battle, outcome, [side.before for side in sides])
        battle.details = meetings.clean_details(actor.campaign, crews, outcome.details, played=True)
        battle.scenario = outcome.scenario
        Side.objects.bulk_update(sides, ["result", "dispute", "confirmed"])
        paying.release(paying.no_longer_earned(battle, sides))
        services.reopen(battle)
        services.settle(actor, battle, f"Edited the result: {reason}", unusual=True)
        news = f"{actor.name} edited the result of {str(battle).lower()}: {reason}"
        tell_players(actor, sides, news, battle.get_absolute_url())


def _vouches_for(actor: Actor, crew: Crew, crews: Many[Crew]) -> bool:
    """A player speaks for their own side; an arbitrator who did not fight, for all."""
    is_neutral = actor.arbitrates and not any(map(actor.owns, crews))
    return actor.owns(crew) or is_neutral or crew.is_non_player


def check_is_theirs(actor: Actor, crews: Many[Crew]) -> None:
    if not any(actor.controls(crew) for crew in crews):
        raise PermissionDenied(f"You can only file your own {actor.campaign.game.words.battle}s.")


def _reported_before(once: Once) -> Battle | None:
    """Both players may send the result of a battle that they set up, under that battle's id."""
    named = once.campaign.battles.filter(pk=once.id).first()
    if named and named.status == Battle.Status.VOID:
        raise Conflict(f"{named} has been called off or voided.")
    try:
        known = once.made_before()
    except Conflict:
        if named is None:
            raise
        raise Conflict(f"{named} already has another result. Edit or dispute that.") from None
    return once.campaign.battles.get(pk=known) if known else None


def next_number(campaign: Campaign) -> int:
    return int(campaign.battles.aggregate(last=Max("number"))["last"] or 0) + 1


def _new_battle(once: Once, crews: Many[Crew], match: fixtures.Asked) -> Battle:
    once.check_unused(Battle.objects.all())
    fixtures.check_set_up_is_done(once.campaign)
    battle = Battle(id=once.id, campaign=once.campaign, number=next_number(once.campaign))
    fixtures.attach(battle, crews, match)
    return battle


def _frozen(crew: Crew) -> FrozenCrew:
    return freeze(crew, ledger.current(crew))


def _put_at_stake(actor: Actor, battle: Battle, outcome: Outcome, frozen: Many[FrozenCrew]) -> None:
    if stake := outcome.stake:
        sides = [*map(thaw, frozen)]
        if waived := stakes.check(actor, stake, battle.phase, sides, outcome.stake_waiver):
            services.log(actor, battle, waived, unusual=True)
    battle.stake, battle.stake_holder_id = stake, stake.holder_id if stake else None
    outcome.promise_stake(actor, battle)


def set_up_for(campaign: Campaign, crews: Many[Crew]) -> Battle | None:
    """The battle that these crews have set up. A crew is in one at a time, to keep the order."""
    if not campaign.game.meeting:
        return None
    players = [crew for crew in crews if not crew.is_non_player] or crews
    battles = campaign.battles.filter(status=Battle.Status.SCHEDULED, sides__crew__in=players)
    for battle in battles.distinct():
        if Counter(side.crew for side in services.sides_of(battle)) != Counter(crews):
            raise Conflict(f"{battle} is set up for one of these. Report it or call it off first.")
        return battle
    return None


def check_sides(campaign: Campaign, crews: Many[Crew]) -> None:
    words, most = campaign.game.words, campaign.game.most_sides
    if len(set(crews)) != len(crews) or not 2 <= len(crews) <= most:
        between = "2" if most == 2 else f"2 and {most}"
        message = f"Every {words.battle} is between {between} different {words.crews}."
        raise Refusal(message, field="crews")
    for crew in crews:
        if crew.campaign_id != campaign.pk or not crew.is_active:
            raise Refusal(f"Only this campaign's active {words.crews} can fight.", field="crews")


def check_winners(campaign: Campaign, crews: Many[Crew], outcome: Outcome) -> None:
    if not campaign.game.has_draws and len(outcome.winners) != 1:
        raise Refusal(f"In {campaign.game.name} there is always one winner.", field="winners")
    if not set(outcome.winners) <= set(crews):
        raise Refusal("A winner must be one of those who fought.", field="winners")
    if set(outcome.winners) == set(crews):
        raise Refusal("If nobody lost, report a draw.", field="winners")
    if outcome.is_forfeit and not outcome.winners:
        raise Refusal("A forfeit has a winner.", field="winners")
    is_due = any(not crew.is_non_player for crew in outcome.winners) and outcome.shares_a_stake
    if outcome.stake and is_due and outcome.stake_winner not in outcome.winners:
        message = f"Say which of the winners has the {outcome.stake}."
        raise Refusal(message, field="stake_winner")


def check_not_reported(actor: Actor, crews: Many[Crew]) -> None:
    """Catch both players filing the same game: a rematch waits until the first is written up."""
    mine = [crew for crew in crews if actor.owns(crew)] or crews
    battles = actor.campaign.battles.exclude(status__in=Battle.SETTLED).annotate(
        size=Count("sides"),
        shared=Count("sides", filter=Q(sides__crew__in=crews)),
        unfinished=Count("sides", filter=Q(sides__crew__in=mine, sides__finished=False)),
    )
    if twin := battles.filter(size=len(crews), shared=len(crews), unfinished__gt=0).first():
        raise Conflict(f"This is already reported as {twin}. Finish that before filing a rematch.")
