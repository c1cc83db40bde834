"""Choosing what the standings show, and how they are ordered."""

from collections.abc import Sequence

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.models import Campaign
from campaigns.play.standings import measures
from campaigns.play.standings.measures import Layout
from rules.engine.refusal import Refusal


def choose_layout(actor: Actor, layout: Layout) -> None:
    """Empty `columns` or `ranking` go back to the game's own."""
    campaign, standard = actor.campaign, measures.standard_layout(actor.campaign.game)
    _check(campaign, layout.columns, "columns", measures.MOST_COLUMNS)
    _check(campaign, [*map(measures.measure_key, layout.ranking)], "ranking", measures.MOST_RANKS)
    if measures.HEAD_TO_HEAD.key in layout.columns:
        raise Refusal("Head to head breaks ties, and cannot be a column.", field="columns")
    if layout.has_points and campaign.game.has_draws and layout.draw_points > layout.win_points:
        raise Refusal("A draw cannot be worth more than a win.", field="draw_points")
    with locked(campaign):
        before = measures.layout_of(campaign)
        campaign.columns = layout.stored(
            layout.columns if layout.columns != standard.columns else ()
        )
        campaign.ranking = layout.stored(
            layout.ranking if layout.ranking != standard.ranking else ()
        )
        campaign.save(update_fields=["columns", "ranking"])
        if measures.layout_of(campaign) != before:
            order = measures.tie_break(campaign)
            announce(
                campaign,
                f"{actor.name} changed the standings. They are ranked by {order}.",
                by=actor.user,
            )


def _check(campaign: Campaign, keys: Sequence[str], field: str, most: int) -> None:
    if len(keys) > most:
        raise Refusal(f"Choose at most {most}.", field=field)
    known = measures.measures_in(campaign)
    for key in keys:
        if key not in known:
            raise Refusal(f"{campaign.game.name} has no measure called {key}.", field=field)
        if keys.count(key) > 1:
            raise Refusal(f"{known[key].label} is chosen twice.", field=field)
