"""Battles that hold only a result. They count at once, and touch no roster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.utils import timezone

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed
from campaigns.core.locking import locked
from campaigns.core.receipts import Once
from campaigns.models import Battle, Campaign, FeedItem, Side
from campaigns.play.battles import arrangements, reporting, services
from campaigns.play.battles.selectors import headline
from campaigns.play.rounds import fixtures
from campaigns.play.rounds.following import follow_wins
from campaigns.play.standings.counting import recount
from rosters import ledger
from rosters.freezing import freeze
from rosters.models import Crew
from rules.engine.game import AnyGame, Measure
from rules.engine.refusal import Refusal, refused_at


@dataclass(frozen=True)
class Past:
    """`scores` are each crew's figure for the game's `scored` tally. `place` names it in errors."""

    crews: Sequence[Crew]
    outcome: reporting.Outcome
    cycle: int | None = None
    scores: Mapping[Crew, int] = field(default_factory=dict)
    place: str = ""


def scored(game: AnyGame) -> Measure | None:
    """The tally that a bare result can carry."""
    wins = game.specials.wins if game.specials else ""
    return next((tally for tally in game.scoring.tallies if tally.key != wins), None)


def record_one(actor: Actor, past: Past, battle_id: UUID, match: fixtures.Asked) -> Battle:
    """Unlike a list from the past, one result may be that of a fixture, a table or a challenge."""
    campaign = actor.campaign
    contents = [set(past.crews), set(past.outcome.winners), past.cycle, past.outcome.scenario]
    once = Once(campaign, battle_id, "result", contents)
    with locked(campaign, *past.crews):
        if once.made_before():
            return campaign.battles.get(pk=battle_id)
        once.check_unused(Battle.objects.all())
        once.record(battle_id)
        (battle,) = _store(actor, [past], battle_id)
        fixtures.attach(battle, past.crews, match)
        services.sum_tallies(battle, services.sides_of(battle))
        arrangements.follow_report(battle, past.crews)
        fixtures.follow_verdict(battle)
        follow_wins(campaign)
        return battle


def record_many(actor: Actor, results: Sequence[Past], request_id: UUID) -> None:
    """All of them or none, in order."""
    campaign = actor.campaign
    contents = [[each.crews, set(each.outcome.winners), each.cycle] for each in results]
    once = Once(campaign, request_id, "list of results", contents)
    with locked(campaign):
        if results and not once.made_before():
            once.record(request_id)
            _store(actor, results, uuid4())
            follow_wins(campaign)
            announce_deed(actor, f"entered {len(results)} past result{'s' * (len(results) > 1)}.")


def _store(actor: Actor, results: Sequence[Past], first_id: UUID) -> list[Battle]:
    campaign, tally = actor.campaign, scored(actor.campaign.game)
    phases = dict(campaign.cycles.values_list("number", "phase"))
    for past in results:
        with refused_at(past.place):
            _check(campaign, past, phases)
    crews = {crew for past in results for crew in past.crews}
    frozen = {crew: freeze(crew, ledger.current(crew)) for crew in crews}
    event = {"by": actor.name, "at": timezone.now().isoformat(), "text": services.REPORTED}
    battles: list[Battle] = []
    sides, lines = [], []
    for number, past in enumerate(results, start=reporting.next_number(campaign)):
        battle = Battle(
            id=uuid4() if battles else first_id,
            campaign=campaign,
            number=number,
            cycle_number=past.cycle,
            phase=phases.get(past.cycle or 0, ""),
            scenario=past.outcome.scenario,
            status=Battle.Status.APPROVED,
            is_result_only=True,
            is_forfeit=past.outcome.is_forfeit,
            log=[event | {"unusual": False}],
            reported_by=actor.user,
        )
        own = [
            Side(
                battle=battle,
                crew=crew,
                result=past.outcome.result_for(crew),
                before=frozen[crew],
                confirmed=True,
                finished=True,
                tallies={tally.key: past.scores[crew]} if tally and crew in past.scores else {},
            )
            for crew in past.crews
        ]
        text = headline(battle, own)
        battles.append(battle)
        sides += own
        lines.append(
            FeedItem(campaign=campaign, battle=battle, kind=FeedItem.Kind.RESULT, text=text)
        )
    Battle.objects.bulk_create(battles)
    Side.objects.bulk_create(sides)
    FeedItem.objects.bulk_create(lines)
    recount(crews)
    return battles


def check_has_no_stake(outcome: reporting.Outcome) -> None:
    if outcome.stake:
        raise Refusal("A bare result moves nothing, so it has no stake.", field="stake")


def _check(campaign: Campaign, past: Past, phases: Mapping[int, str]) -> None:
    reporting.check_sides(campaign, past.crews)
    reporting.check_winners(campaign, past.crews, past.outcome)
    check_has_no_stake(past.outcome)
    if past.cycle is not None and past.cycle not in phases:
        raise Refusal(f"The campaign has not had a cycle {past.cycle}.", field="cycle")
