"""Storing a retelling, so that sequences, battles and the feed read as the rosters do."""

from datetime import datetime
from uuid import UUID

from campaigns.core.feed import headline_item
from campaigns.corrections.retelling import Retelling
from campaigns.corrections.timeline import Played
from campaigns.corrections.worlds import Terms
from campaigns.models import Battle, Challenge, FeedItem, Sequence, Trade
from campaigns.play.battles import services as battles
from campaigns.play.battles.selectors import headline
from campaigns.sequences import services as sequences
from rosters.models import FrozenCrew
from rules.engine.changes import CHANGES
from rules.site.transcripts import headlines_in


def rewrite(retelling: Retelling) -> None:
    campaign = retelling.past.campaign
    _rewrite_sequences(retelling)
    for sequence, changes in retelling.stripped.items():
        sequence.revised = CHANGES.dump_python(changes, mode="json")
        sequence.save(update_fields=["revised"])
    campaign.sequences.filter(pk__in=[each.pk for each in retelling.kept]).update(is_kept=True)
    replayed = {sequence.battle_id for sequence in retelling.replays}
    for battle_id, terms in retelling.twin.terms.items():
        battle = retelling.past.battles[battle_id]
        if battle_id != retelling.mistake.source and terms != retelling.was.terms[battle_id]:
            _rewrite_battle(battle, terms)
        for side in retelling.sides[battle_id]:
            key = str(side.crew_id)
            frozen = retelling.twin.frozen[battle_id][key]
            if frozen != retelling.was.frozen[battle_id][key]:
                side.before = retelling.past.ledgers.refreeze(side.before, frozen)
                side.save(update_fields=["before"])
        if battle_id in replayed:
            battles.sum_tallies(battle, retelling.sides[battle_id])
    lapsed = [source for source, has_lapsed in retelling.lapsed.items() if has_lapsed]
    campaign.challenges.filter(pk__in=lapsed).update(status=Challenge.Status.WITHDRAWN)
    campaign.trades.filter(pk__in=lapsed).update(status=Trade.Status.VOID)
    FrozenCrew.objects.filter(
        crew__campaign=campaign, sides=None, starts=None, answers=None
    ).delete()


def set_stake(battle: Battle, terms: Terms) -> None:
    holder, taker = (UUID(each) if each else None for each in (terms.holder, terms.taker))
    battle.stake_holder_id, battle.stake_taker_id = holder, taker


def _rewrite_sequences(retelling: Retelling) -> None:
    times = {e.sequence: at for at, e in retelling.past.events if isinstance(e, Played)}
    for sequence, (playthrough, run) in retelling.replays.items():
        is_answered_afresh = sequence.pk in retelling.mistake.played
        assert sequence.start
        first = sequence.answered_for_id or sequence.start_id
        sequence.answered_for_id = None if is_answered_afresh else first
        sequence.start = retelling.past.ledgers.refreeze(sequence.start, playthrough.crew)
        sequences.keep_outcome(sequence, run)
        sequence.save(update_fields=[*sequences.OUTCOME, "rolls", "answered_for"])
        if sequence.battle is None or sequence.battle.status == Battle.Status.APPROVED:
            _rewrite_headlines(sequence, times[sequence])


def _rewrite_headlines(sequence: Sequence, at: datetime) -> None:
    """Those that still hold keep their place in the feed."""
    headlines = headlines_in(sequence.transcript)
    sequence.feed.exclude(text__in=headlines).delete()
    told = set(sequence.feed.values_list("text", flat=True))
    new = FeedItem.objects.bulk_create(
        headline_item(sequence, t) for t in headlines if t not in told
    )
    sequence.feed.filter(pk__in=[item.pk for item in new]).update(at=at)


def _rewrite_battle(battle: Battle, terms: Terms) -> None:
    sides = battles.sides_of(battle)
    set_stake(battle, terms)
    battle.wins = dict(terms.wins)
    battle.save(update_fields=["stake_holder", "stake_taker", "wins"])
    battle.feed.filter(kind=FeedItem.Kind.RESULT).update(text=headline(battle, sides))
