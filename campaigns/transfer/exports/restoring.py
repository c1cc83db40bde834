"""A file into a new campaign. Its ids are shifted, so it can stand beside the original."""

import json
import secrets
from collections import Counter, defaultdict
from itertools import chain, count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Model, TextField
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Cycle, HostedTable, Role
from campaigns.transfer.exports.checking import about, check_stored
from campaigns.transfer.exports.format import CampaignFile, Json
from campaigns.transfer.exports.parts import CAMPAIGN, HOUSE_RULES, PARTS, Part, renumbered
from campaigns.transfer.exports.reading import read
from rosters.snapshots import snapshot
from rules.engine.ids import SHIFT_BITS, shifted
from rules.engine.refusal import Refusal
from web.limits import longest
from web.names import is_among
from web.rates import Rate

IMPORTS = Rate("imported campaigns", 20, "hour")
LONGEST_NAME = longest(Campaign, "name")


def import_campaign(user: User, raw: bytes, name: str = "") -> Campaign:
    """Make a private campaign from an export, with `user` as arbitrator and guests for players."""
    return restore(user, read(raw), name)


@transaction.atomic
def restore(user: User, file: CampaignFile, name: str = "") -> Campaign:
    """`import_campaign`, for a file that has been read."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    campaign = Campaign(creator=user, **_values(CAMPAIGN, file.campaign.model_dump(mode="json")))
    campaign.name = _free_name(user, name, file.campaign.name)
    _Copy(campaign).store(file)

    campaign = Campaign.objects.get(pk=campaign.pk)
    campaign.members.create(user=user, role=Role.ARBITRATOR)
    campaign.invites.create(role=Role.PLAYER)
    # A missed deadline would play defaults for everyone before they could claim their crews.
    current = campaign.cycles.exclude(status=Cycle.Status.CLOSED)
    current.filter(deadline__lt=timezone.now()).update(deadline=None)
    _derive(campaign)
    check_stored(campaign)
    return campaign


class _Copy:
    """Stores rows under ids of their own. `pks` gives the new key of each numbered row."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.shift = 1 + secrets.randbelow(2**SHIFT_BITS - 1)
        self.pks: dict[str, dict[int, int]] = defaultdict(dict)

    def store(self, file: CampaignFile) -> None:
        for part in PARTS:
            for number, row in enumerate(getattr(file, part.name), start=1):
                try:
                    self._store(part, number, row.model_dump(mode="json"))
                except IntegrityError:
                    clash = "it repeats something that there can be only one of"
                    raise Refusal(f"In {part.name}, no. {number}: {clash}.") from None
            if part is HOUSE_RULES:
                self.campaign.house_rules_id = self.pks[part.name][len(file.house_rules)]
                _insert(self.campaign)

    def _store(self, part: Part, number: int, row: Json) -> None:
        prose = {k: row[k] for k, column in part.columns.items() if isinstance(column, TextField)}
        row = json.loads(shifted(json.dumps(row), self.shift)) | prose
        row = renumbered(part, row, lambda name, old: self.pks[name][old])
        stored = part.model(**_values(part, row) | self._implied(part, number, row))
        _insert(stored)
        self.pks[part.name][number] = stored.pk
        if part.name == "tables":
            hosted = HostedTable.objects.create(
                table_id=stored.pk, campaign=self.campaign, battle_id=row["battle"]
            )
            hosted.crews.set(row["crews"])

    def _implied(self, part: Part, number: int, row: Json) -> Json:
        """The columns that follow from where a row is, rather than from a key of it."""
        implied: Json = {"id": None} if part.is_numbered else {}
        if part.within == "campaign":
            implied["campaign_id"] = self.campaign.pk
        match part.name:
            case "house_rules":
                implied |= {"version": number, "previous_id": self.pks[part.name].get(number - 1)}
            case "ledger" if row["by"]:
                implied["reason"] = f"{row['reason']} (by {row['by']})"
            case "tables":
                implied["is_hosted"] = True
        return implied


def _values(part: Part, row: Json) -> dict[str, Any]:
    return {column.attname: row[k] for k, column in part.columns.items() if k not in part.people}


def _insert(row: Model) -> None:
    """Raw, as a fixture is loaded, so that its times are kept. It can never overwrite a row."""
    row.save_base(raw=True, force_insert=True)


def _derive(campaign: Campaign) -> None:
    game = campaign.game
    entries = Counter(campaign.crews.values_list("entries__crew", flat=True))
    for crew in campaign.crews.filter(pk__in=[pk for pk in entries if pk]):
        crew.totals = game.figures(snapshot(crew), campaign.rulebook)
        crew.version = entries[crew.pk]
        crew.save(update_fields=["totals", "version"])
    for hosted in campaign.tables.select_related("table"):
        table, scene = hosted.table, hosted.table.scene()
        with about(f"The table of {hosted}"):
            table.state = scene.state.model_dump(mode="json")
            table.progress, table.is_over = scene.progress[:80], bool(scene.scores)
        table.save()


def _free_name(user: User, wanted: str, own: str) -> str:
    names = Campaign.objects.filter(creator=user).values_list("name", flat=True)
    if is_among(wanted, names):
        raise Refusal(f"You already have a campaign called {wanted}.", field="name")
    endings = chain([""], (f" ({n})" for n in count(2)))
    numbered = (own[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return wanted or next(name for name in numbered if not is_among(name, names))
