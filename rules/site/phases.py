"""Fitting a season's planned lengths onto the cycles that it has already had."""

from collections.abc import Sequence

from rules.engine.facts import Phase


def still_to_come(
    past: Sequence[Phase], planned: Sequence[Phase], standard: Sequence[Phase]
) -> list[Phase]:
    """The rest of the present phase, then every later one. A phase that is over stays over.

    `standard` is the season without house rules, which places a phase that the plan has dropped.
    """
    had, keys = [phase.key for phase in past], [phase.key for phase in planned]
    if keys[: len(had)] == had:
        return list(planned[len(had) :])
    present = had[-1]
    order = keys if present in keys else [*(phase.key for phase in standard), present]
    later = set(order[order.index(present) :]) - set(had)
    rest = [phase for phase in planned if phase.key == present][had.count(present) :]
    return rest + [phase for phase in planned if phase.key in later]
