"""What the rules of a scheduled game may know of its round."""

from collections.abc import Iterable
from collections.abc import Sequence as Many
from dataclasses import replace

from django.db.models import Exists, OuterRef

from campaigns.models import Battle, Fixture, Pairing, Sequence, Side
from rosters.models import Crew
from rules.engine.crew import MARKS
from rules.engine.facts import Peer, Readiness, RoundFacts, RoundKind


def round_facts(battle: Battle, sides: Many[Side]) -> RoundFacts:
    facts, campaign = _own_round(battle, sides), battle.campaign
    rest = campaign.crews.entered().exclude(pk__in=[p.id for p in facts.peers])
    unplayed = campaign.battles.filter(status=Battle.Status.SCHEDULED)
    return replace(
        facts,
        others=tuple(_peer(c, (), battle, Readiness.WAITING) for c in rest.order_by("created_at")),
        unplayed=frozenset(unplayed.values_list("number", flat=True)),
    )


def _own_round(battle: Battle, sides: Many[Side]) -> RoundFacts:
    ready = Sequence.objects.filter(
        crew=OuterRef("crew"), kind=Sequence.Kind.PREPARING, status=Sequence.Status.FINISHED
    )
    pairings = list(
        Pairing.objects.filter(round__fixtures__battle=battle)
        .select_related("crew", "round", "fixture__battle", "fixture__scenario")
        .annotate(is_ready=Exists(ready.filter(battle=OuterRef("fixture__battle"))))
    )
    if not pairings:
        crews = Crew.objects.filter(pk__in=[side.crew_id for side in sides]).order_by("created_at")
        peers = tuple(_peer(crew, crews, battle, Readiness.SET_UP) for crew in crews)
        return RoundFacts(0, RoundKind.ORDINARY, peers)
    own = next(each.fixture for each in pairings if each.fixture.battle_id == battle.pk)
    round_ = pairings[0].round
    places = {crew_id: place for place, crew_id in enumerate(round_.order)}
    pairings.sort(key=lambda each: places.get(str(each.crew_id), len(places)))
    tables = {p.fixture: [q.crew for q in pairings if q.fixture == p.fixture] for p in pairings}
    return RoundFacts(
        number=round_.number,
        kind=RoundKind(round_.kind),
        peers=tuple(
            _peer(p.crew, tables[p.fixture], battle, _readiness(p.fixture, p.is_ready))
            for p in pairings
        ),
        scenario=own.scenario.name if own.scenario else "",
        scenario_text=own.scenario.text if own.scenario else "",
    )


def _peer(crew: Crew, table: Iterable[Crew], battle: Battle, readiness: Readiness) -> Peer:
    wins, marks = battle.wins.get(str(crew.pk), 0), MARKS.validate_python(crew.marks)
    opponents = tuple(str(other.pk) for other in table if other != crew)
    return Peer(str(crew.pk), crew.name, crew.faction, wins, marks, readiness, opponents)


def _readiness(fixture: Fixture, is_ready: bool) -> Readiness:
    if fixture.battle is None:
        return Readiness.WAITING
    if not fixture.battle.is_scheduled:
        return Readiness.PLAYED
    return Readiness.READY if is_ready else Readiness.SET_UP
