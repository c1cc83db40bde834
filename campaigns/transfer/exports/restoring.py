"""A file into a new campaign. Its ids are shifted, so it can stand beside the original.

Rows are stored a few at a time, so that nobody else's writes wait. Until the last is in and has
been checked, the campaign has no members and nothing acts on it.
"""

import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Model, TextField
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Cycle, HostedTable, Role
from campaigns.play.standings.counting import recount
from campaigns.transfer.exports.checking import about, check_stored
from campaigns.transfer.exports.discarding import discard
from campaigns.transfer.exports.format import CampaignFile
from campaigns.transfer.exports.pacing import Pacer
from campaigns.transfer.exports.parts import (
    CAMPAIGN,
    HOUSE_RULES,
    PARTS,
    RULEBOOKS,
    Part,
    renumbered,
)
from campaigns.transfer.exports.reading import read
from campaigns.transfer.exports.rows import rows_in
from campaigns.transfer.exports.shapes import Json, Shape
from campaigns.transfer.exports.story_rows import files_kept
from rosters.snapshots import snapshot
from rosters.titles import name_holdings
from rulebooks.models import store
from rules.engine.ids import SHIFT_BITS, shifted
from rules.engine.refusal import Refusal
from rules.engine.versions import Version
from web.limits import longest
from web.names import is_among
from web.rates import Rate

IMPORTS = Rate("imported campaigns", 20, "hour")
ROWS_AT_ONCE, BYTES_AT_ONCE = 100, 500_000
LONGEST_NAME = longest(Campaign, "name")


def import_campaign(user: User, raw: bytes, name: str = "") -> Campaign:
    """Make a private campaign from an export, with `user` as arbitrator and guests for players."""
    return restore(user, read(raw), name)


def restore(user: User, file: CampaignFile, name: str = "") -> Campaign:
    """`import_campaign`, for a file that has been read."""
    copy = _Copy(file)
    campaign = copy.begin(user, name)
    try:
        for part in PARTS:
            if part.within:
                copy.store(part)
        _derive(campaign)
        check_stored(campaign)
        recount(list(campaign.crews.all()))
        _open(campaign, user)
    except Exception:
        discard(campaign)
        raise
    return campaign


@transaction.atomic
def _open(campaign: Campaign, user: User) -> None:
    campaign.members.create(user=user, role=Role.ARBITRATOR)
    campaign.invites.create(role=Role.PLAYER)
    # A missed deadline would play defaults for everyone before they could claim their crews.
    current = campaign.cycles.exclude(status=Cycle.Status.CLOSED)
    current.filter(deadline__lt=timezone.now()).update(deadline=None)
    campaign.importing_since = None
    campaign.save(update_fields=["importing_since"])


class _Copy:
    """Stores rows under ids of their own. `pks` gives the new key of each numbered row."""

    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.campaign = Campaign(**_values(CAMPAIGN, file.campaign.model_dump(mode="json")))
        self.shift = 1 + secrets.randbelow(2**SHIFT_BITS - 1)
        self.pks: dict[str, dict[int, Any]] = defaultdict(dict)
        self.pacer = Pacer()

    @transaction.atomic
    def begin(self, user: User, name: str) -> Campaign:
        """Store the campaign's own row, under a name that is free, and its rules."""
        campaign = self.campaign
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        campaign.creator, campaign.importing_since = user, timezone.now()
        campaign.name = _free_name(user, name, campaign.name)
        for _, row in rows_in(self.file, RULEBOOKS.name):
            version = Version.of(campaign.game_key, row.data)
            self.pks[RULEBOOKS.name][row.id] = store(campaign.game_key, version)
        self.store(HOUSE_RULES)
        campaign.house_rules_id = self.pks[HOUSE_RULES.name][len(self.file.house_rules)]
        _insert(campaign)
        return Campaign.objects.get(pk=campaign.pk)

    def store(self, part: Part) -> None:
        rows = rows_in(self.file, part.name)
        if part.name == "crews":  # Each comes after its predecessor.
            rows = iter(sorted(rows, key=lambda each: each[1].created_at))
        while batch := list(self._batch(part, rows)):
            with transaction.atomic():
                for where, row in batch:
                    try:
                        self._store(part, row)
                    except IntegrityError:
                        clash = "it repeats something that there can be only one of"
                        raise Refusal(f"{where}: {clash}.") from None
            self.pacer.give_way()

    def _batch(self, part: Part, rows: Iterator[tuple[str, Shape]]) -> Iterator[tuple[str, Json]]:
        """The next few rows, with their ids shifted everywhere but in people's own words."""
        size = 0
        for where, shaped in islice(rows, ROWS_AT_ONCE):
            row = shaped.model_dump(mode="json")
            prose = {k: row[k] for k, each in part.columns.items() if isinstance(each, TextField)}
            text = shifted(json.dumps(row), self.shift)
            yield where, json.loads(text) | prose
            if (size := size + len(text)) > BYTES_AT_ONCE:
                return

    def _store(self, part: Part, row: Json) -> None:
        row = renumbered(part, row, lambda name, old: self.pks[name][old])
        stored = part.model(**_values(part, row) | self._implied(part, row))
        _insert(stored)
        if part.is_numbered:
            self.pks[part.name][row["id"]] = stored.pk
        if part.name == "tables":
            hosted = HostedTable.objects.create(
                table_id=stored.pk, campaign=self.campaign, battle_id=row["battle"]
            )
            hosted.crews.set(row["crews"])

    def _implied(self, part: Part, row: Json) -> Json:
        """The columns that follow from where a row is, rather than from a key of it."""
        implied: Json = {"id": None} if part.is_numbered else {}
        if part.within == "campaign":
            implied["campaign_id"] = self.campaign.pk
        match part.name:
            case "house_rules":
                number = row["id"]
                implied |= {"version": number, "previous_id": self.pks[part.name].get(number - 1)}
            case "ledger" if row["by"]:
                implied["reason"] = f"{row['reason']} (by {row['by']})"
            case "pictures":
                implied |= files_kept(row)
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
    name_holdings(campaign)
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
