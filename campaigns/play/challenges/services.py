"""Issuing and answering challenges, and rolling their scenarios."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.core.receipts import Once
from campaigns.models import Campaign, Challenge, Cycle
from campaigns.play.battles import claims, reporting, stakes, timing
from campaigns.play.challenges import scenarios, selectors
from campaigns.play.crews.holdings import transfer
from campaigns.play.cycles import timetable
from campaigns.play.map.reach import out_of_reach
from rosters import ledger
from rosters.models import Crew, Holding
from rules.engine.refusal import Conflict, Refusal

Status = Challenge.Status


@dataclass(frozen=True)
class Call:
    """`waiver` is an arbitrator's reason for a challenge that the game's rules would refuse."""

    id: UUID
    challenger: Crew
    challenged: Crew
    stake: Holding | None = None
    starts_at: datetime | None = None
    waiver: str = ""


def issue(actor: Actor, call: Call) -> Challenge:
    campaign, crews = actor.campaign, [call.challenger, call.challenged]
    actor.must_control(call.challenger)
    once = Once(campaign, call.id, "challenge", vars(call))
    with locked(campaign, *crews, *filter(None, [call.stake])):
        if once.made_before():
            return campaign.challenges.get(pk=call.id)
        once.check_unused(Challenge.objects.all())
        timing.check_takes_reports(campaign)
        reporting.check_sides(campaign, crews)
        cycle = timetable.current_cycle(campaign)
        if cycle and cycle.status != Cycle.Status.OPEN:
            raise Conflict(f"{cycle} has ended. Challenges start again with the next.")
        waived = [
            stakes.waive(actor, _out_of_turn(cycle, call.challenger), call.waiver, "challenger"),
            _check_stake(actor, call, cycle.phase if cycle else ""),
        ]
        challenge = campaign.challenges.create(
            id=call.id,
            cycle_number=cycle.number if cycle else None,
            challenger=call.challenger,
            challenged=call.challenged,
            stake=call.stake,
            starts_at=call.starts_at,
        )
        once.record(challenge.pk)
        _tell(actor, challenge, " ".join(filter(None, [f"{challenge}.", *waived])))
        _tell_next_up(campaign, cycle)
        return challenge


def pass_turn(actor: Actor, crew: Crew) -> None:
    actor.must_control(crew)
    with locked(actor.campaign):
        cycle = timetable.current_cycle(actor.campaign)
        yet_to_go = [place.crew for place in selectors.order_of(cycle) if not place.has_gone]
        if not cycle or crew not in yet_to_go:
            raise Conflict(f"{crew.name} have no turn to pass.")
        cycle.passed.append(str(crew.pk))
        cycle.save(update_fields=["passed"])
        if crew == yet_to_go[0]:
            _tell_next_up(actor.campaign, cycle)


def accept(actor: Actor, challenge: Challenge) -> None:
    actor.must_control(challenge.challenged)
    with locked(actor.campaign, challenge):
        _answer(challenge, Status.ACCEPTED, among=[Status.ISSUED])
        _tell(
            actor,
            challenge,
            f"{challenge.challenged} accepted the challenge of {challenge.challenger}.",
        )


def decline(actor: Actor, challenge: Challenge, only_if_free: bool = False) -> None:
    """Unless the rules excuse it, the challenger takes the stake, and no battle is counted.

    `only_if_free` is for a player who was told that it would cost nothing.
    """
    actor.must_control(challenge.challenged)
    with locked(actor.campaign, challenge):
        is_free, stake = selectors.why_declining_is_free(challenge), challenge.stake
        if stake and only_if_free and not is_free and challenge.is_open:
            raise Conflict(f"Declining would now cost the {stake}. Please look again.")
        challenge.stake_holder = stake.holder if stake else None
        _answer(challenge, Status.DECLINED if is_free else Status.FORFEITED, among=Challenge.OPEN)
        news = f"{challenge.challenged} declined the challenge of {challenge.challenger}"
        if stake and not is_free:
            _forfeit(actor, challenge, stake, reason=news)
            news += f", who take the {stake}"
        _tell(actor, challenge, f"{news}.")


def withdraw(actor: Actor, challenge: Challenge) -> None:
    actor.must_control(challenge.challenger)
    with locked(actor.campaign, challenge):
        if challenge.rolls and not actor.arbitrates:
            raise Refusal("The scenario's dice are rolled, so only the arbitrator can call it off.")
        _answer(challenge, Status.WITHDRAWN, among=Challenge.OPEN)
        news = f"{challenge.challenger} withdrew their challenge to {challenge.challenged}."
        _tell(actor, challenge, news)


def set_time(actor: Actor, challenge: Challenge, starts_at: datetime | None) -> None:
    with locked(actor.campaign, challenge):
        _check_status(challenge, Challenge.OPEN)
        challenge.starts_at = starts_at
        challenge.save(update_fields=["starts_at"])
        _notify(actor, challenge, f"{actor.name} changed the time: {challenge}.")


def roll(actor: Actor, challenge: Challenge, typed: Mapping[str, object], by_app: bool) -> None:
    """Take the `typed` faces by key; `by_app` rolls the rest. Either side may, at one table."""
    with locked(actor.campaign, challenge):
        _check_status(challenge, [Status.ACCEPTED])
        if challenge.live.open().exists():
            raise Conflict("This is being played live, so its dice are rolled there.")
        challenge.rolls = scenarios.rolled(challenge, typed, by_app, actor.chance)
        challenge.save(update_fields=["rolls"])


def _out_of_turn(cycle: Cycle | None, crew: Crew) -> str:
    order = selectors.order_of(cycle)
    if up := selectors.next_up(order):
        return "" if up == crew else f"It is the turn of {up.name} to challenge"
    theirs = Q(challenger=crew) | Q(challenged=crew)
    if order and Challenge.objects.filter(theirs, status__in=Challenge.OPEN).exists():
        return f"{crew.name} may challenge again once they have no battle outstanding"
    return ""


def _check_stake(actor: Actor, call: Call, phase: str) -> str:
    stake = call.stake
    if stake is None:
        return ""
    if stake.holder == call.challenger:
        raise Refusal(f"{call.challenger} already hold the {stake}.", field="stake")
    stakes.check_unreserved(stake, claims.claims_in(actor.campaign).get(stake.pk), ())
    sides = [ledger.current(crew) for crew in (call.challenger, call.challenged)]
    waived = stakes.check(actor, stake, phase, sides, call.waiver)
    too_far = out_of_reach(actor.campaign, call.challenger, phase).get(stake.pk, "")
    return " ".join(filter(None, [waived, stakes.waive(actor, too_far, call.waiver, "stake")]))


def _forfeit(actor: Actor, challenge: Challenge, stake: Holding, reason: str) -> None:
    campaign, loser = actor.campaign, challenge.stake_holder
    rules, cycle = campaign.game.challenges, timetable.current_cycle(campaign)
    transfer(
        stake, challenge.challenger, ledger.Key(challenge.pk, "stake"), by=actor.user, reason=reason
    )
    if rules and cycle and loser:
        penalty = rules.penalty(ledger.current(loser), cycle.phase, campaign.rulebook)
        ledger.post(
            loser, penalty, ledger.Key(challenge.pk, "penalty"), by=actor.user, reason=reason
        )


def _check_status(challenge: Challenge, among: Collection[str]) -> None:
    if challenge.status not in among:
        raise Conflict(f"This challenge is {challenge.get_status_display().lower()}.")


def _answer(challenge: Challenge, status: str, among: Collection[str]) -> None:
    timetable.check_running(challenge.campaign)
    _check_status(challenge, among)
    challenge.status, challenge.answered_at = status, timezone.now()
    challenge.save()


def _tell(actor: Actor, challenge: Challenge, news: str) -> None:
    announce(actor.campaign, news, crew=challenge.challenger, by=actor.user)
    _notify(actor, challenge, news)


def _notify(actor: Actor, challenge: Challenge, news: str) -> None:
    others = [crew.owner_id for crew in challenge.crews if not actor.owns(crew)]
    notify(actor.campaign, others, news, challenge.get_absolute_url())


def _tell_next_up(campaign: Campaign, cycle: Cycle | None) -> None:
    if up := selectors.next_up(selectors.order_of(cycle)):
        url = reverse("challenges", args=[campaign.pk])
        notify(campaign, [up.owner_id], "It is your turn to challenge.", url)
