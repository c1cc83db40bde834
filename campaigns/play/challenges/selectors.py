"""Whose turn it is to challenge, and what declining would cost."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery
from django.urls import reverse

from campaigns.models import Campaign, Challenge, Cycle
from rosters.models import Crew
from rosters.snapshots import snapshot
from rules.engine.ids import stem


@dataclass(frozen=True)
class Place:
    """A crew's place in the order. It `has_gone` once it has challenged or passed."""

    crew: Crew
    has_gone: bool
    has_passed: bool


def challenges_of(campaign: Campaign) -> QuerySet[Challenge]:
    return campaign.challenges.select_related("challenger", "challenged", "stake")


def made_in(campaign: Campaign, cycle_number: int | None) -> QuerySet[Challenge]:
    made = campaign.challenges.filter(cycle_number=cycle_number)
    return made.exclude(status=Challenge.Status.WITHDRAWN)


def order_of(cycle: Cycle | None) -> list[Place]:
    """By the totals as the cycle opened. The draw is a hash, so it never has to be stored."""
    rules = cycle.campaign.game.challenges if cycle else None
    if not (cycle and rules and cycle.has_battles and cycle.status == Cycle.Status.OPEN):
        return []

    def place(crew: Crew) -> tuple[int, bytes]:
        totals = cycle.opening.get(str(crew.pk), crew.totals)
        draw = hashlib.sha256(f"{cycle.number} {stem(crew.pk)}".encode()).digest()
        return rules.turn_order(cycle.number, totals), draw

    crews = sorted(cycle.campaign.crews.competing(), key=place)
    made = set(made_in(cycle.campaign, cycle.number).values_list("challenger", flat=True))
    passed = [crew for crew in crews if str(crew.pk) in cycle.passed]
    return [Place(crew, crew.pk in made or crew in passed, crew in passed) for crew in crews]


def next_up(order: Iterable[Place]) -> Crew | None:
    return next((place.crew for place in order if not place.has_gone), None)


def why_declining_is_free(challenge: Challenge) -> str:
    """Empty if declining would forfeit the stake."""
    campaign, stake = challenge.campaign, challenge.stake
    if not campaign.game.challenges or not stake:
        return "nothing is at stake"
    if stake.holder_id not in (None, challenge.challenged_id):
        return f"the {stake} has changed hands"
    made = made_in(campaign, challenge.cycle_number)
    has_challenged = made.filter(challenger=challenge.challenged_id).exists()
    received = made.filter(challenged=challenge.challenged_id, issued_at__lte=challenge.issued_at)
    return campaign.game.challenges.declining(campaign.rulebook, has_challenged, received.count())


def terms_of(challenge: Challenge) -> list[str]:
    rules, book = challenge.campaign.game.challenges, challenge.campaign.rulebook
    if not rules or not challenge.is_open:
        return []
    return list(rules.terms([*map(snapshot, challenge.crews)], book))


def with_challenges(crews: QuerySet[Crew]) -> QuerySet[Crew]:
    """Mark each crew with the oldest challenge that it has yet to answer, at no extra query."""
    issued = Challenge.objects.filter(challenged=OuterRef("pk"), status=Challenge.Status.ISSUED)
    oldest = issued.order_by("issued_at")[:1]
    return crews.annotate(
        unanswered=Subquery(oldest.values("pk")),
        challenged_by=Subquery(oldest.values("challenger__name")),
    )


def tasks(crews: Iterable[Crew]) -> Iterator[tuple[str, str]]:
    """For crews loaded `with_challenges`."""
    for marks in map(vars, crews):
        if marks["unanswered"]:
            url = reverse("challenge", args=[marks["unanswered"]])
            yield f"Answer the challenge from {marks['challenged_by']}", url
