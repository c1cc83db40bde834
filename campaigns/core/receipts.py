"""Telling a request that is sent again from a new one that reuses its id."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from campaigns.models import Campaign
from rules.engine.refusal import Conflict, Refusal

RowT = TypeVar("RowT", bound=Model)


@dataclass(frozen=True)
class Once:
    """A request whose sender chose its `id`, and so may send it twice. Use it under the lock.

    `contents` are whatever JSON can hold, with rows, sets and times among them.
    """

    campaign: Campaign
    id: UUID
    action: str
    contents: object

    def made_before(self) -> UUID | None:
        """The id of what this same request has already made."""
        receipt = self.campaign.receipts.filter(request_id=self.id, action=self.action).first()
        if receipt and receipt.digest != self._digest():
            raise self._reused()
        return receipt.made if receipt else None

    def check_unused(self, rows: QuerySet[Any]) -> None:
        """For a request whose id is to be that of one of `rows`."""
        if owner := rows.filter(pk=self.id).values_list("campaign", flat=True).first():
            if owner != self.campaign.pk:
                raise Refusal("That id is taken.", field="id")
            raise self._reused()

    def row_among(self, rows: QuerySet[RowT]) -> RowT:
        """The row that this request made before, under its own id."""
        if row := rows.filter(pk=self.id).first():
            return row
        raise Conflict(f"That {self.action} was added, and has since been removed.")

    def record(self, made: UUID) -> None:
        self.campaign.receipts.create(
            request_id=self.id, action=self.action, digest=self._digest(), made=made
        )

    def _reused(self) -> Conflict:
        return Conflict(f"A different {self.action} was sent with that id, so this was not made.")

    def _digest(self) -> str:
        text = json.dumps(self.contents, sort_keys=True, default=_plain)
        return hashlib.sha256(text.encode()).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, set):
        return sorted(map(str, map(_plain, value)))
    return str(value.pk if isinstance(value, Model) else value)
