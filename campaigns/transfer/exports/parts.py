"""Which model each part of the file stands for, and what is left out of it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast, get_args

from django.db.models import Field, Model, QuerySet

from accounts.models import User
from campaigns import models
from campaigns.transfer.exports.format import CampaignFile
from campaigns.transfer.exports.shapes import Json, Shape
from rosters.models import Crew, Entry, Fighter, FrozenCrew, Holding, Item
from rulebooks.models import StoredRulebook
from scenarios.models import Step, Table

DERIVED = "It is worked out again on import"
SECRET = "It is a secret"
LOCAL = "It means something only on the site that it came from"
FOR_STALE_PAGES = "It only tells a stale page from a fresh one"


@dataclass(frozen=True)
class Part:
    """`within` is the lookup from the model to its campaign.

    `renamed` gives a column for a key of the file, so that renaming one leaves the format alone.
    `left_out` gives the reason for each column that the file lacks.
    """

    name: str
    model: type[Model]
    within: str = "campaign"
    left_out: Mapping[str, str] = field(default_factory=dict)
    renamed: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def shape(self) -> type[Shape]:
        found: Any = CampaignFile.model_fields[self.name].annotation
        while inner := get_args(found):
            found = inner[0]
        assert issubclass(found, Shape)
        return cast(type[Shape], found)

    @cached_property
    def is_packed(self) -> bool:
        return len(get_args(CampaignFile.model_fields[self.name].annotation)) > 1

    @cached_property
    def columns(self) -> dict[str, "Field[Any, Any]"]:
        """The column behind each key of a row."""
        by_name = {column.name: column for column in self.model._meta.fields}
        names = {key: self.renamed.get(key, key) for key in self.shape.model_fields}
        return {key: by_name[name] for key, name in names.items() if name in by_name}

    @cached_property
    def references(self) -> dict[str, str]:
        """The part that each key refers to, for those that do."""
        named: dict[object, str] = {part.model: part.name for part in PARTS}
        related = {key: column.related_model for key, column in self.columns.items()}
        return {key: named[model] for key, model in related.items() if model in named}

    @cached_property
    def people(self) -> list[str]:
        """The keys that hold a username. No account comes with it."""
        return [key for key, column in self.columns.items() if column.related_model is User]

    @cached_property
    def is_numbered(self) -> bool:
        return self.shape.model_fields["id"].annotation is int

    def stored_for(self, campaign: models.Campaign) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.within: campaign.pk})


CAMPAIGN = Part(
    "campaign",
    models.Campaign,
    "pk",
    renamed={"game": "game_key"},
    left_out={
        **dict.fromkeys(["id", "creator", "is_public", "is_sample", "previous_season"], LOCAL),
        "is_workshop": LOCAL,
        **dict.fromkeys(["told_of_rulebook", "importing_since", "reminded_at"], LOCAL),
        "house_rules": DERIVED,
        **dict.fromkeys(["version", "edition"], FOR_STALE_PAGES),
    },
)
RULEBOOKS = Part("rulebooks", StoredRulebook, "", {"game_key": DERIVED}, {"id": "digest"})
HOUSE_RULES = Part(
    "house_rules", models.HouseRules, "", dict.fromkeys(["version", "previous"], DERIVED)
)
# Each comes after the numbered parts that it refers to.
PARTS = (
    RULEBOOKS,
    HOUSE_RULES,
    Part("teams", models.Team),
    Part(
        "crews",
        Crew,
        renamed={"player": "guest_name"},
        left_out={
            "owner": LOCAL,
            "lineage": LOCAL,
            "claim_code": SECRET,
            "totals": DERIVED,
            "version": DERIVED,
        },
    ),
    Part("fighters", Fighter, "crew__campaign"),
    Part("items", Item, "crew__campaign"),
    Part("holdings", Holding),
    Part("ledger", Entry, "crew__campaign"),
    Part("frozen_crews", FrozenCrew, "crew__campaign", {"whole": DERIVED}),
    Part("battles", models.Battle),
    Part("sides", models.Side, "battle__campaign"),
    Part("cycles", models.Cycle),
    Part("turns", models.Turn, "cycle__campaign"),
    Part("jobs", models.Job, "turn__cycle__campaign", {"failures": LOCAL}),
    Part("sequences", models.Sequence, left_out={"version": FOR_STALE_PAGES, "requests": LOCAL}),
    Part("proposals", models.Proposal),
    Part("plans", models.Plan, left_out={"version": FOR_STALE_PAGES}),
    Part("rounds", models.Round, left_out={"version": FOR_STALE_PAGES}),
    Part("fixtures", models.Fixture, "round__campaign"),
    Part("pairings", models.Pairing, "round__campaign"),
    Part("challenges", models.Challenge),
    Part(
        "tables",
        Table,
        "hosting__campaign",
        {
            **dict.fromkeys(["owner", "guest", "kit", "is_kept"], LOCAL),
            **dict.fromkeys(["progress", "is_over", "is_hosted"], DERIVED),
        },
    ),
    Part("steps", Step, "table__hosting__campaign", {"saved_as": LOCAL}),
    Part("stories", models.FeedItem),
    Part("announcements", models.Announcement),
    Part("tales", models.Tale, "side__battle__campaign"),
    Part("endings", models.Ending),
    Part("nights", models.Night, left_out={"version": FOR_STALE_PAGES}),
    Part("attendance", models.Attendance, "night__campaign"),
    Part("seats", models.Seat, "night__campaign"),
    Part("events", models.CycleEvent),
    Part("bounties", models.Bounty),
    Part("points", models.Points),
    Part("trades", models.Trade),
    Part("parties", models.Party, "trade__campaign"),
    Part("live_battles", models.LiveBattle, left_out={"version": FOR_STALE_PAGES}),
    Part("live_sides", models.LiveSide, "live__campaign", {"picks": SECRET}),
    Part("live_events", models.LiveEvent, "live__campaign"),
    Part("pictures", models.Picture, left_out={"size": DERIVED}),
    Part("lore", models.Lore, "crew__campaign"),
    Part("regions", models.Region),
    Part("rewrites", models.Rewrite),
)
PARTS_BY_NAME = {part.name: part for part in PARTS}
# A row of "tables" holds its hosting too.
HOSTING = (models.HostedTable, {"table", "campaign", "crews", "battle"})

LEFT_OUT: dict[type[Model], str] = {
    models.Member: "Accounts stay behind, and players come back by claiming their crews",
    models.Invite: SECRET,
    models.Webhook: SECRET,
    models.Note: SECRET,
    models.Notice: LOCAL,
    models.Delivery: LOCAL,
    models.Receipt: LOCAL,
    models.Standing: DERIVED,
}

DEED = re.compile(r"^(undo )?([0-9]{1,18})(-[0-9]+)$")


def renumbered(part: Part, row: Json, number: Callable[[str, Any], object]) -> Json:
    """The row with `number(part's name, old number)` wherever it names a numbered row."""

    def deed(key: str) -> str:
        return DEED.sub(lambda m: f"{m[1] or ''}{number('ledger', int(m[2]))}{m[3]}", key)

    new = {
        key: number(name, row[key])
        for key, name in part.references.items()
        if row[key] is not None and PARTS_BY_NAME[name].is_numbered
    }
    if part.model is Entry:
        return row | {"purpose": deed(row["purpose"]), "undoes": [*map(deed, row["undoes"])]}
    if part.model is models.Plan:
        picks = {slot: pick and number("proposals", pick) for slot, pick in row["picks"].items()}
        return row | {"picks": picks}
    return row | new
