"""The deals of each of the shops, in the order in which they are shown."""

from rules.engine.crew import Crew
from rules.engine.deals import Deal
from rules.necromunda import composition, hiring, re_equipping, trading
from rules.necromunda.book import AnyPlay
from rules.necromunda.recruiting import recruiting_deal, typed_model_deal

ON_HIRING_ONLY = "Only a model that is being hired can use the Trading Post now"


def buying(play: AnyPlay, before: Crew, post_closed: str | None = None) -> list[Deal]:
    """With no word of `post_closed`, the Trading Post is there only for lists that hire from it."""
    post = trading.post_deal(play, before, ON_HIRING_ONLY if post_closed is None else post_closed)
    has_post = not play.book.list_of(play.crew).has_no_trading_post
    return [
        recruiting_deal(play),
        trading.list_deal(play, before),
        *([post] if has_post and not (post_closed is None and post.barred) else []),
        *hiring.deals(play, before),
        typed_model_deal(play),
        trading.typed_item_deal(play, post_is_open=post_closed == ""),
    ]


def arranging(play: AnyPlay) -> list[Deal]:
    return [re_equipping.fitting_deal(play), re_equipping.sets_deal(play)]


def redistributing(play: AnyPlay) -> list[Deal]:
    return [re_equipping.moving_deal(play), *arranging(play)]


def outstanding(play: AnyPlay, before: Crew) -> list[str]:
    """What the player must still see to, before the shop closes or as it does."""
    return [*composition.problems(play.crew, before, play.book), *hiring.still_owed(play, before)]
