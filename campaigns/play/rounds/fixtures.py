"""Where the schedule meets a battle: which fixture it is, and when the finale is over."""

from collections.abc import Sequence as Many
from typing import Final, Literal

from django.db.models import Count, Q
from django.utils import timezone

from campaigns.core.feed import season_ended, tell_everyone
from campaigns.models import Battle, Campaign, Fixture, Pairing, Round
from campaigns.play.rounds.wins import wins_before
from rosters.models import Crew
from rules.engine.facts import RoundKind
from rules.engine.refusal import Conflict, Refusal

EXTRA: Final = "extra"
# A fixture's id, or none of them; with None, whichever is due.
Asked = int | Literal["extra"] | None


def check_set_up_is_done(campaign: Campaign) -> None:
    if campaign.game.specials and not campaign.is_scheduled:
        raise Conflict("Nothing is played until the campaign's set-up is finished.")


def open_to(campaign: Campaign, crews: Many[Crew]) -> list[Fixture]:
    """These crews' matches that have no result, earliest first; or just the one that is set up."""
    fixtures = Fixture.objects.filter(
        Q(battle=None) | Q(battle__status=Battle.Status.SCHEDULED), round__campaign=campaign
    ).annotate(size=Count("pairings"), shared=Count("pairings", filter=Q(pairings__crew__in=crews)))
    theirs = fixtures.filter(size=len(crews), shared=len(crews), size__gt=0)
    matches: list[Fixture] = list(
        theirs.select_related("round", "scenario").order_by("round__number")
    )
    return [match for match in matches if match.battle_id] or matches


def is_due(match: Fixture, crews: Many[Crew]) -> bool:
    """Whether a match is the next for each of its crews, so that a game between them must be it."""
    number, undrafted = match.round.number, first_undrafted(match.round.campaign)
    unplayed = Pairing.objects.filter(
        round__number__lt=number, crew__in=crews, fixture__battle=None
    )
    return bool(match.battle_id) or not ((undrafted or number) < number or unplayed.exists())


def first_undrafted(campaign: Campaign) -> int | None:
    """The number of the first round whose draft is not finished."""
    drafted = campaign.rounds.exclude(kind=RoundKind.ORDINARY)
    return next((each.number for each in drafted if each.picker_id or not each.order), None)


def choices_among(matches: Many[Fixture]) -> list[tuple[str, str]]:
    """The answers to "Which game is this?" for crews that these matches are `open_to`."""
    choices = [
        (str(m.pk), f"{m.round}: {m.scenario}" if m.scenario else str(m.round)) for m in matches
    ]
    is_set_up = any(match.battle_id for match in matches)
    return choices if is_set_up else [*choices, (EXTRA, "An extra one, outside the schedule")]


def asked_by(choice: str) -> Asked:
    """What a form's "Which game is this?" was answered with."""
    return EXTRA if choice == EXTRA else int(choice) if choice else None


def attach(battle: Battle, crews: Many[Crew], asked: Asked) -> None:
    """Save a new battle, as the match that was asked for."""
    campaign = battle.campaign
    fixture = _match_for(campaign, crews, asked)
    if fixture and fixture.round.picker_id:
        raise Conflict(f"The draft for {str(fixture.round).lower()} is not finished.")
    if campaign.game.specials:
        battle.wins = wins_before(campaign, fixture.round if fixture else None)
    if fixture and fixture.scenario:
        battle.scenario = fixture.scenario.name
    battle.save()
    if fixture:
        fixture.battle = battle
        fixture.save(update_fields=["battle"])


def _match_for(campaign: Campaign, crews: Many[Crew], asked: Asked) -> Fixture | None:
    if asked == EXTRA:
        return None
    matches = open_to(campaign, crews) if campaign.is_scheduled else []
    if asked is not None:
        if match := next((each for each in matches if each.pk == asked), None):
            return match
        raise Conflict("That match has been played or re-paired. Please look at the schedule.")
    if matches and not is_due(matches[0], crews):
        raise Refusal(
            f"Say whether this is their match of {str(matches[0].round).lower()}, played early, "
            f"or an extra {campaign.game.words.battle}.",
            field="fixture",
        )
    return next(iter(matches), None)


def check_is_played_as(battle: Battle, asked: Asked) -> None:
    fixture_id = Fixture.objects.filter(battle=battle).values_list("pk", flat=True).first()
    if asked is not None and asked != (fixture_id or EXTRA):
        raise Conflict(f"{battle} is set up for another match. Report it or call it off first.")


def is_special(battle: Battle) -> bool:
    return Round.objects.filter(fixtures__battle=battle).exclude(kind=RoundKind.ORDINARY).exists()


def follow_verdict(battle: Battle) -> None:
    """A void report frees its fixture to be played again. The finale's last one ends the story."""
    if not battle.campaign.is_scheduled:
        return
    if battle.status == Battle.Status.VOID:
        Fixture.objects.filter(battle=battle).update(battle=None)
    follow_finale(battle.campaign)


def follow_finale(campaign: Campaign) -> None:
    """A campaign that its arbitrator ended stays so, however the finale stands."""
    finale = campaign.rounds.filter(kind=RoundKind.FINALE, campaign__ending=None).first()
    if finale is None:
        return
    unseated = campaign.crews.entered().exclude(pairings__round=finale)
    unplayed = finale.pairings.exclude(fixture__battle__status=Battle.Status.APPROVED)
    is_over = finale.pairings.exists() and unseated.count() < 2 and not unplayed.exists()
    if is_over != bool(campaign.finished_at):
        campaign.finished_at = timezone.now() if is_over else None
        campaign.save(update_fields=["finished_at"])
        if is_over:
            season_ended(campaign, "The finale is over.")
        else:
            tell_everyone(campaign, "The finale is open again.", campaign.get_absolute_url())
