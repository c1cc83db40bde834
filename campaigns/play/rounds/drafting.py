"""A Special round's draft: opening it, picking, and undoing a pick."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Max

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.models import Fixture, Pairing, Round
from campaigns.play.cycles import timetable
from campaigns.play.rounds.planning import players
from campaigns.play.rounds.wins import winning_sides, wins_before
from rosters.models import Crew
from rules.engine import draft
from rules.engine.draft import MatchKind
from rules.engine.facts import Peer, Result
from rules.engine.features import AnySpecials
from rules.engine.refusal import Conflict, Refusal


@dataclass(frozen=True)
class Choice:
    """A match that the picker may take, and for each of its other seats who could fill it."""

    fixture: Fixture
    kind: MatchKind
    opponents: dict[str, list[Peer]]


@dataclass(frozen=True)
class Draft:
    """Who is still unseated in a Special round, in pick order, and the matches left for them."""

    specials: AnySpecials
    unseated: list[Peer]
    empty: list[tuple[Fixture, MatchKind]]

    @property
    def can_seat(self) -> bool:
        return draft.can_seat(self.unseated, (kind for _, kind in self.empty))

    @property
    def trouble(self) -> str:
        """Why those left cannot be drafted, if they cannot."""
        if len(self.unseated) < 2 or self.can_seat:
            return ""
        try:
            self.needed()
        except Refusal as refusal:
            return refusal.message
        return ""

    def needed(self) -> Mapping[str, int]:
        """The matches of each kind that would seat those left."""
        sizes = Counter({faction: 0 for kind in self.specials.kinds for faction in kind.factions})
        sizes.update(peer.faction for peer in self.unseated)
        return self.specials.required(sizes).matches

    def choices(self) -> list[Choice]:
        """The legal picks. Matches that are alike are offered once."""
        alike = {(fixture.scenario_id, kind.key): (fixture, kind) for fixture, kind in self.empty}
        return [
            Choice(fixture, kind, opponents)
            for fixture, kind in alike.values()
            if (opponents := draft.opponents_for(self.unseated[0], kind, self.unseated))
        ]


def peers(round_: Round, crews: Sequence[Crew]) -> list[Peer]:
    """Crews in pick order. Any who joined after the draft opened pick last."""
    places = {crew_id: place for place, crew_id in enumerate(round_.order)}
    listed = [Peer(str(c.pk), c.name, c.faction, round_.wins.get(str(c.pk), 0)) for c in crews]
    return sorted(listed, key=lambda peer: places.get(peer.id, len(places)))


def draft_of(round_: Round) -> Draft:
    specials = round_.campaign.game.specials
    assert specials is not None
    kinds = {kind.key: kind for kind in specials.kinds}
    seated = set(round_.pairings.values_list("crew", flat=True))
    empty = round_.fixtures.filter(pairings=None).select_related("scenario")
    return Draft(
        specials,
        peers(round_, [crew for crew in players(round_.campaign) if crew.pk not in seated]),
        [(fixture, kinds[fixture.kind]) for fixture in empty],
    )


def open_draft(actor: Actor, round_: Round) -> None:
    """Make the draw and set the order. Until the first pick, doing it again takes in newcomers."""
    campaign = actor.campaign
    with locked(campaign, round_):
        timetable.check_running(campaign)
        if not round_.is_drafted:
            raise Refusal(f"{round_} is an ordinary round, with no draft.")
        if round_.pairings.exists():
            raise Conflict("The draft is under way. Undo its picks to open it afresh.")
        crews, is_new = players(campaign), not round_.order
        undrawn = [str(crew.pk) for crew in crews if str(crew.pk) not in round_.draw]
        round_.draw += actor.chance.sample(undrawn, len(undrawn))
        put_in_order(round_)
        if is_new:
            announce(campaign, f"The draft for {str(round_).lower()} is open.", by=actor.user)


def put_in_order(round_: Round) -> None:
    """Order those in the draw by today's wins, and pass the pick on."""
    campaign = round_.campaign
    round_.wins = wins_before(campaign, round_)
    drawn = peers(round_, [crew for crew in players(campaign) if str(crew.pk) in round_.draw])
    victories = _victories(round_) if campaign.plan.head_to_head else []
    round_.order = [peer.id for peer in draft.pick_order(drawn, round_.draw, victories)]
    refit(round_)


def pick(actor: Actor, round_: Round, version: int, match: int, opponents: Sequence[str]) -> None:
    """Take the fixture whose id is `match` for whoever's turn it is, against these crews' ids."""
    with locked(actor.campaign, round_):
        if version != round_.version or round_.picker is None:
            raise Conflict("The draft has moved on, so this pick was not made. Please look again.")
        actor.must_control(round_.picker)
        table = draft_of(round_)
        chosen = next(((f, kind) for f, kind in table.empty if f.pk == match), None)
        if chosen is None:
            raise Refusal("That scenario is not left in this round.", field="match")
        fixture, kind = chosen
        draft.check_pick(table.unseated[0], kind, opponents, table.unseated)
        rivals = [crew for crew in players(actor.campaign) if str(crew.pk) in opponents]
        picker = round_.picker
        fixture.pick_number = 1 + (round_.fixtures.aggregate(n=Max("pick_number"))["n"] or 0)
        fixture.save(update_fields=["pick_number"])
        seat_crews(fixture, [picker, *rivals])
        refit(round_)
        against = " and ".join(crew.name for crew in rivals)
        announce(
            actor.campaign,
            f"{picker.name} picked {fixture.scenario} against {against}.",
            by=actor.user,
        )


def undo_pick(actor: Actor, round_: Round, version: int) -> None:
    with locked(actor.campaign, round_):
        last = round_.fixtures.exclude(pick_number=None).order_by("pick_number").last()
        if version != round_.version or last is None:
            raise Conflict("The draft has moved on, so nothing was undone. Please look again.")
        unseat(last)
        refit(round_)
        announce(actor.campaign, f"{actor.name} undid the pick of {last.scenario}.", by=actor.user)


def seat_crews(fixture: Fixture, crews: Sequence[Crew]) -> None:
    Pairing.objects.bulk_create(
        Pairing(round=fixture.round, fixture=fixture, crew=c) for c in crews
    )


def unseat(fixture: Fixture) -> None:
    """Free a fixture's crews. A Special round keeps the scenario for another pick."""
    if fixture.battle:
        raise Conflict(
            f"That match is {str(fixture.battle).lower()}. Call it off or void it first."
        )
    if fixture.kind:
        fixture.pairings.all().delete()
        fixture.pick_number = None
        fixture.save(update_fields=["pick_number"])
    else:
        fixture.delete()


def refit(round_: Round) -> None:
    """After any change to a round, fit its empty matches to the unseated and pass the pick on."""
    round_.version += 1
    round_.picker = None
    if round_.is_drafted:
        table = draft_of(round_)
        if len(table.unseated) > 1 and not table.can_seat and not table.trouble:
            _restock(round_, table)
            table = draft_of(round_)
        if round_.order and table.unseated and table.can_seat:
            round_.picker_id = UUID(table.unseated[0].id)
    round_.save()


def _restock(round_: Round, table: Draft) -> None:
    """The players have changed, so drop the matches no longer needed and add those that are."""
    needed = table.needed()
    for kind in table.specials.kinds:
        have = [fixture for fixture, each in table.empty if each == kind]
        for surplus in have[needed[kind.key] :]:
            surplus.delete()
        scenario = round_.campaign.proposals.filter(kind=kind.key).first()
        for _ in range(needed[kind.key] - len(have)):
            round_.fixtures.create(kind=kind.key, scenario=scenario)


def _victories(round_: Round) -> list[tuple[str, str]]:
    won = winning_sides(round_.campaign, before=round_)
    pairs = won.filter(battle__sides__result=Result.LOST).values_list("crew", "battle__sides__crew")
    return [(str(winner), str(loser)) for winner, loser in pairs]
