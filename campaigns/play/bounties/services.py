"""Putting a price on a crew or a fighter, and claiming it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_everyone, tell_owners
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic
from campaigns.core.receipts import Once
from campaigns.models import Battle, Bounty, Side
from campaigns.play.battles import services as battles
from campaigns.play.bounties import paying
from rosters.models import Crew, Fighter
from rules.engine.crew import FighterStatus
from rules.engine.refusal import Conflict, Refusal


@dataclass(frozen=True)
class Price:
    """With no `counter`, it is paid in the game's money."""

    id: UUID
    target: Crew
    amount: int
    fighter: Fighter | None = None
    counter: str = ""
    terms: str = ""


@dataclass(frozen=True)
class Offer:
    """A bounty on a report's page. `crews` are those for whom the user may claim or give it up."""

    bounty: Bounty
    crews: list[Crew]


def place(actor: Actor, price: Price) -> Bounty:
    campaign, target, fighter = actor.campaign, price.target, price.fighter
    counters = [counter.key for counter in campaign.game.crew_counters]
    counter = price.counter or next(iter(counters), "")
    if counter not in counters:
        raise Refusal("A bounty cannot be paid in that.", field="counter")
    once = Once(campaign, price.id, "bounty", vars(price))
    with locked(campaign, target, *filter(None, [fighter])):
        if once.made_before():
            return once.row_among(campaign.bounties.all())
        once.check_unused(Bounty.objects.all())
        if not target.is_active:
            raise Refusal(f"{target.name} is {target.status}.", field="target")
        is_serving = fighter and not fighter.struck and fighter.status == FighterStatus.ACTIVE
        if fighter and not (is_serving and fighter.crew_id == target.pk):
            raise Refusal(f"{fighter.name} is not on the roster of {target.name}.", field="fighter")
        bounty = campaign.bounties.create(**vars(price) | {"counter": counter})
        once.record(bounty.pk)
        news = f"{actor.name} put up a bounty: {bounty}. {bounty.terms}".strip()
        url = bounty.get_absolute_url()
        tell_everyone(campaign, news, url, by=actor.user, topic=Topic.ANNOUNCEMENTS)
        return bounty


def withdraw(actor: Actor, bounty: Bounty) -> None:
    with locked(actor.campaign, bounty):
        if bounty.battle:
            raise Conflict(
                f"It is {bounty.status} in {str(bounty.battle).lower()}. Undo that first."
            )
        announce_deed(actor, f"withdrew a bounty: {bounty}.")
        bounty.delete()


def claim(actor: Actor, bounty: Bounty, battle: Battle, crew: Crew) -> None:
    """The first claim reserves it. Once a report is approved, only the arbitrator can add one."""
    actor.must_control(crew)
    with locked(actor.campaign, bounty, battle):
        if (bounty.battle_id, bounty.claimant_id) == (battle.pk, crew.pk):
            return
        if bounty.battle:
            raise Conflict(f"{bounty.claimant} claimed that in {str(bounty.battle).lower()}.")
        if objection := _why_not(actor, bounty, battle, crew, battles.sides_of(battle)):
            raise Refusal(objection, field="bounties")
        bounty.battle, bounty.claimant = battle, crew
        bounty.save(update_fields=["battle", "claimant"])
        _log(actor, battle, f"Claimed a bounty for {crew.name}: {bounty}.")
        if battle.status == Battle.Status.APPROVED:
            paying.pay(actor, battle)


def give_up(actor: Actor, bounty: Bounty) -> None:
    """Drop a claim that has not been paid."""
    with locked(actor.campaign, bounty):
        if not (bounty.battle and bounty.claimant):
            return
        actor.must_control(bounty.claimant)
        if bounty.payment_id:
            raise Conflict("It has been paid. The arbitrator can take it back.")
        _log(actor, bounty.battle, f"Dropped the claim of {bounty.claimant.name} to {bounty}.")
        news = f"{actor.name} took back your claim to a bounty: {bounty}."
        tell_owners(actor, [bounty.claimant], news, bounty.battle.get_absolute_url())
        paying.release([bounty])


def offers_in(actor: Actor, battle: Battle, sides: Sequence[Side]) -> list[Offer]:
    """Those claimed in a report, and those that the user could claim in it."""
    own, offers = [side.crew for side in sides if actor.controls(side.crew)], []
    theirs = actor.campaign.bounties.filter(target__in=[side.crew_id for side in sides])
    for bounty in theirs.select_related("target", "fighter", "claimant"):
        if bounty.battle_id == battle.pk:
            can_drop = [crew for crew in own if crew == bounty.claimant and not bounty.payment_id]
            offers.append(Offer(bounty, can_drop))
        elif not bounty.battle_id and not (battle.is_settled and bounty.at > battle.reported_at):
            crews = [crew for crew in own if not _why_not(actor, bounty, battle, crew, sides)]
            offers += [Offer(bounty, crews)] if crews or battle.is_scheduled else []
    return offers


def _why_not(
    actor: Actor, bounty: Bounty, battle: Battle, crew: Crew, sides: Sequence[Side]
) -> str:
    if battle.is_scheduled or battle.status == Battle.Status.VOID or not battle.has_sequences:
        return "A bounty is claimed in the report of a game that was played."
    if battle.is_settled and not actor.arbitrates:
        return f"{battle} is approved, so only the arbitrator can add a claim to it."
    return paying.why_not_earned(bounty, crew, sides)


def _log(actor: Actor, battle: Battle, text: str) -> None:
    """A new revision, so that no approval pays a claim that the arbitrator has not seen."""
    battle.revision += 1
    battles.log(actor, battle, text)
