"""The cycles that a season has still to come."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AwareDatetime, Field, TypeAdapter

from rules.engine.facts import Phase

WEEK = timedelta(days=7)
MOST_SKIPPED = 52
EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Planned:
    """A cycle that has not begun. It `ends_at` a fixed time, or else after its `skipped` weeks."""

    phase: Phase
    skipped: Annotated[int, Field(ge=0, le=MOST_SKIPPED)] = 0
    ends_at: Annotated[AwareDatetime, Field(gt=EARLIEST, lt=LATEST)] | None = None

    def end_after(self, start: datetime, length: timedelta) -> datetime:
        """A fixed time that the cycles before it have overrun no longer holds."""
        if self.ends_at and self.ends_at > start:
            return self.ends_at.astimezone(start.tzinfo)
        return start + length + WEEK * self.skipped


PLANNED = TypeAdapter(list[Planned])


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
