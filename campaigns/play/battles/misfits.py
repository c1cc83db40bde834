"""Where the sides' accounts of a battle differ from each other, or from what was tracked live."""

from collections.abc import Iterator, Sequence

from campaigns import models
from campaigns.models import Battle, Side
from rules.engine.fields import Values
from rules.engine.game import AnyGame


def misfits(battle: Battle, sides: Sequence[Side]) -> list[str]:
    """Sides that only repeat one live log cannot disagree."""
    played = battle.sequences.filter(kind=models.Sequence.Kind.BATTLE, start__isnull=False)
    answers = dict(played.values_list("crew", "answers"))
    game, finished = battle.campaign.game, [s for s in sides if s.finished and s.crew_id in answers]
    changed = [line for side in finished for line in _changed(game, side, answers[side.crew_id])]
    is_tracked = game.live and all(side.sheet for side in sides) and not changed
    if is_tracked or len(finished) < len(sides):
        return changed
    return [*changed, *game.cross_check({side.crew.name: side.tallies for side in sides})]


def _changed(game: AnyGame, side: Side, answers: Values) -> Iterator[str]:
    if not game.live:
        return
    rows = answers.get(game.live.grid, {})
    fighters = {key: row for key, row in side.sheet.items() if game.live.fell.keys() <= row.keys()}
    if any(not row.items() <= rows.get(key, row).items() for key, row in fighters.items()):
        yield f"{side.crew.name} changed what the live log says of their {game.words.fighters}."
