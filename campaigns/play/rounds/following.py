"""Keeping drafts, and games that are set up but not played, in step with the wins."""

from django.db.models import F

from campaigns.core.notices.outbox import notify
from campaigns.models import Battle, Campaign, Round, Sequence
from campaigns.play.rounds import drafting
from campaigns.play.rounds.wins import wins_before
from campaigns.sequences.playthroughs import playthrough_for


def follow_wins(campaign: Campaign) -> None:
    """Call it, under the lock, after anything that may have changed who has won what."""
    if not campaign.game.specials:
        return
    for round_ in campaign.rounds.exclude(order=[]):
        _follow_in_draft(round_)
    for battle in campaign.battles.filter(status=Battle.Status.SCHEDULED):
        _follow_at_table(battle)


def _follow_in_draft(round_: Round) -> None:
    """Picks that are made stand, and so does the order of a finished draft."""
    is_drafting = round_.picker_id is not None
    has_games_left = round_.pairings.exclude(fixture__battle__status=Battle.Status.APPROVED)
    wins = wins_before(round_.campaign, round_)
    if wins == round_.wins or not (is_drafting or has_games_left.exists()):
        return
    if is_drafting:
        drafting.put_in_order(round_)
    else:
        round_.wins = wins
        round_.save(update_fields=["wins"])


def _follow_at_table(battle: Battle) -> None:
    """Refresh a battle's wins, and reopen each pre-battle sequence whose outcome then changes."""
    campaign = battle.campaign
    wins = wins_before(campaign, campaign.rounds.filter(fixtures__battle=battle).first())
    if wins == battle.wins:
        return
    ready = list(battle.sequences.filter(status=Sequence.Status.FINISHED).select_related("crew"))
    before = [playthrough_for(sequence).run().digest for sequence in ready]
    battle.wins = wins
    stale = [
        s for s, was in zip(ready, before, strict=True) if playthrough_for(s).run().digest != was
    ]
    battle.revision += bool(stale)
    battle.save(update_fields=["wins", "revision"])
    Sequence.objects.filter(pk__in=[sequence.pk for sequence in stale]).update(
        status=Sequence.Status.REOPENED, version=F("version") + 1
    )
    news = f"An earlier result has changed what you get for {str(battle).lower()}. Get ready again."
    notify(campaign, [each.crew.owner_id for each in stale], news, battle.get_absolute_url())
