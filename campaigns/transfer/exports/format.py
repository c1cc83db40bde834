"""The campaign file. Every later release must read it, so a change here needs an upgrade.

Rows that have no UUID are numbered from 1, in order, and are referred to by that number.
A part that may be long is either a list of rows or, as it is written, one text: see `packing.py`.
"""

from typing import Annotated, Any, Literal, Required

from pydantic import (
    AfterValidator,
    Field,
    with_config,
)
from typing_extensions import TypedDict

from campaigns.club.plan.services import MOST_CYCLES
from campaigns.play.battles.selectors import Event
from campaigns.play.rounds.planning import MOST_GAMES_IN_A_BLOCK
from campaigns.play.standings.measures import LONGEST_OWN_COLUMN, MOST_OWN_COLUMNS
from campaigns.sequences.records import Amendment, RollRecord, Waiver
from campaigns.transfer.exports import club_rows, live_rows, story_rows
from campaigns.transfer.exports.shapes import (
    MOST_DICE,
    MOST_FACES,
    Count,
    Figures,
    Id,
    Json,
    Name,
    Number,
    Packable,
    Shape,
    Time,
)
from rules.engine.changes import SHELVES, Add, Change, Remove, shelf_of
from rules.engine.companion import Said, Wanted
from rules.engine.crew import Crew, CrewStatus, FighterStatus, Mark
from rules.engine.deeds import Grouping
from rules.engine.facts import Arrival
from rules.engine.ids import ID
from rules.engine.prompts import MOST_BASKET_LINES
from rules.engine.transcript import LineKind, Tally
from rules.site.phases import EARLIEST, LATEST, Planned
from rules.site.sites import HEIGHT

FORMAT, VERSION = "aftermath-campaign", 2


class Order(Shape):
    id: Id
    deal: str
    values: Json


class Basket(Shape):
    orders: list[Order] = Field(max_length=MOST_BASKET_LINES)
    added: Count
    done: bool


def _check_id(text: str) -> None:
    if not ID.fullmatch(text):
        raise ValueError(f"“{text[:40]}” is not an id")


def _with_sound_id(change: Change) -> Change:
    if isinstance(change, Add | Remove):
        _check_id(change.subject)
    return change


def _with_sound_ids(crew: Crew) -> Crew:
    for shelf in SHELVES:
        for key, thing in shelf_of(crew, shelf).items():
            _check_id(key)
            if key != thing.id:
                raise ValueError(f"{thing.name} is filed under another id")
    return crew


def _with_sound_basket(answer: Any) -> Any:
    """Any other answer is checked by its own prompt, on every replay."""
    is_basket = isinstance(answer, dict) and "orders" in answer
    return Basket.model_validate(answer).model_dump() if is_basket else answer


def _in_range(record: Any) -> Any:
    if not (record.at.tzinfo and EARLIEST <= record.at < LATEST):
        raise ValueError("Its time needs a zone, and a year from 2000 to 2999")
    return record


def _throwable(wanted: Wanted) -> Wanted:
    if not (0 < wanted.count <= MOST_DICE and 0 < wanted.highest <= MOST_FACES):
        raise ValueError("Those dice cannot be thrown")
    return wanted


Changes = list[Annotated[Change, Field(discriminator="op"), AfterValidator(_with_sound_id)]]


def _with_sound_crew(arrival: Arrival) -> Arrival:
    _with_sound_ids(arrival.crew)
    return arrival


Amendments = list[Annotated[Amendment, AfterValidator(_in_range)]]


OwnKey = Annotated[str, Field(pattern=r"^own_[0-9]$")]
OwnName = Annotated[Name, Field(max_length=LONGEST_OWN_COLUMN)]


class CampaignRow(Shape):
    name: Name
    game: str
    time_zone: str
    is_scheduled: bool
    cycle_days: int | None
    grace_days: int | None
    approval: str
    approval_hours: Count
    catch_up: Count
    columns: list[str]
    ranking: list[str]
    own_columns: dict[OwnKey, OwnName] = Field(default={}, max_length=MOST_OWN_COLUMNS)
    cycles_ahead: list[Planned] | None = Field(default=None, max_length=MOST_CYCLES)
    map_seed: Count | None = None
    map_height: Count = HEIGHT
    stakes_adjoin: bool = False
    created_at: Time
    finished_at: Time | None


class RulebookRow(Shape):
    """The order of the keys in `data` carries meaning, and its `digest` covers that."""

    id: Number
    digest: str
    data: Json


class HouseRulesRow(Shape):
    """Oldest first. The last is in force."""

    id: Number
    rulebook: Number
    overlay: Json
    by: str | None
    at: Time


class CrewRow(Shape):
    id: Id
    name: Name
    player: str
    faction: str
    colour: Count
    predecessor: Id | None
    is_non_player: bool = False
    team: Number | None = None
    created_at: Time
    status: CrewStatus
    counters: Figures
    marks: list[Mark]


class FighterRow(Shape):
    id: Id
    crew: Id
    struck: bool
    position: Count
    name: str
    profile: str
    kind: str
    status: FighterStatus
    cost: int
    tags: list[str]
    stats: Figures
    counters: Figures
    marks: list[Mark]
    details: Json


class ItemRow(Shape):
    id: Id
    crew: Id
    struck: bool
    holder: Id | None
    name: str
    category: str
    value: int
    slots: Count
    sets: list[str]
    marks: list[Mark]
    details: Json


class HoldingRow(Shape):
    id: Id
    holder: Id | None
    name: Name
    title: str = ""
    fixed: bool


class EntryRow(Shape):
    """A deed's key, in `undoes` and in the purpose "undo KEY", is "ENTRY-PLACE"."""

    id: Number
    crew: Id
    source: Id
    revision: Count
    purpose: str
    by: str | None
    at: Time
    reason: str
    changes: Changes
    struck: Changes
    groupings: list[Grouping]
    undoes: list[Annotated[str, Field(pattern=r"^[0-9]{1,9}-[0-9]{1,9}$")]]
    totals_before: Figures
    totals_after: Figures


class FrozenCrewRow(Shape):
    """A crew at one moment: its first so many ledger `entries`, and then the `changes`."""

    id: Number
    crew: Id
    entries: Count
    name: Name
    faction: str
    changes: Changes


class BattleRow(Shape):
    id: Id
    number: Number
    cycle_number: Number | None
    carried: bool
    is_forfeit: bool
    is_result_only: bool = False
    phase: str
    details: dict[str, str]
    wins: dict[Id, Count]
    scenario: str
    stake: Id | None
    stake_holder: Id | None
    stake_winner: Id | None
    stake_taker: Id | None
    stake_stays: bool = False
    status: str
    revision: Count
    comment: str
    log: list[Annotated[Event, AfterValidator(_in_range)]]
    reported_by: str | None
    reported_at: Time
    submitted_at: Time | None


class SideRow(Shape):
    id: Number
    battle: Id
    crew: Id
    result: str
    before: Number
    sheet: dict[str, Json]
    confirmed: bool
    dispute: str
    finished: bool
    tallies: Figures


class CycleRow(Shape):
    id: Number
    number: Number
    phase: str
    phase_name: str
    has_battles: bool
    status: str
    deadline: Time | None
    ended_at: Time | None
    closed_at: Time | None
    opening: dict[Id, Figures]
    passed: list[Id]


class TurnRow(Shape):
    id: Number
    cycle: Number
    crew: Id
    stage: str
    begun: bool
    on_defaults: bool


class JobRow(Shape):
    id: Number
    turn: Number
    kind: Literal["actions", "income", "ranks", "update"]
    queued_at: Time
    done_at: Time | None


@with_config(extra="forbid")
class TranscriptLine(TypedDict, total=False):
    """A roll's line that has no `dice` reads as the sequence's roll with that `key` does."""

    step: Required[str]
    kind: Required[LineKind]
    text: str
    key: str
    label: str
    dice: str
    faces: list[int]


class SequenceRow(Shape):
    """Its changes are those of its ledger `entry`, unless a correction has `revised` them."""

    id: Id
    crew: Id
    kind: str
    battle: Id | None
    turn: Number | None
    house_rules: Number
    status: str
    library: list[Mark]
    arrival: Annotated[Arrival, AfterValidator(_with_sound_crew)] | None
    answers: dict[str, Annotated[Any, AfterValidator(_with_sound_basket)]]
    rolls: list[Annotated[RollRecord, AfterValidator(_in_range)]]
    amendments: Amendments
    allowances: list[Annotated[Waiver, AfterValidator(_in_range)]]
    on_conflict: Literal["", "keep_later", "undo_later"]
    finished_at: Time | None
    transcript: list[TranscriptLine]
    start: Number | None
    answered_for: Number | None
    entry: Number | None
    revised: Changes | None
    is_kept: bool
    sent: dict[Id, Changes]
    tallies: list[Tally]


class ProposalRow(Shape):
    id: Number
    name: Name
    kind: str
    text: str
    by: str | None


class PlanRow(Shape):
    id: Number
    blocks: list[Annotated[int, Field(ge=0, le=MOST_GAMES_IN_A_BLOCK)]] = Field(max_length=10)
    head_to_head: bool
    picks: dict[str, Number | None]


class RoundRow(Shape):
    id: Number
    number: Number
    kind: str
    wins: dict[Id, Count]
    draw: list[Id]
    order: list[Id]
    picker: Id | None


class FixtureRow(Shape):
    id: Number
    round: Number
    kind: str
    scenario: Number | None
    pick_number: Count | None
    battle: Id | None


class PairingRow(Shape):
    id: Number
    round: Number
    fixture: Number
    crew: Id


class ChallengeRow(Shape):
    id: Id
    cycle_number: Number | None
    challenger: Id
    challenged: Id
    stake: Id | None
    stake_holder: Id | None
    status: str
    starts_at: Time | None
    rolls: dict[str, live_rows.ScenarioRoll]
    battle: Id | None
    issued_at: Time
    answered_at: Time | None


class TableRow(Shape):
    id: Id
    kind: str
    rulebook: Number
    crews: list[Id]
    battle: Id | None
    state: Json
    version: Count
    is_closed: bool
    used_at: Time


class StepRow(Shape):
    id: Number
    table: Id
    number: Number
    key: str
    about: str
    version: Count
    label: str
    values: Json
    lines: list[Said]
    wanted: Annotated[Wanted, AfterValidator(_throwable)] | None
    before: Json | None
    is_undone: bool
    by: str | None
    at: Time


class StoryRow(Shape):
    id: Number
    crew: Id | None
    battle: Id | None
    sequence: Id | None
    kind: str
    by: str | None
    text: str
    at: Time


class PostRow(Shape):
    id: Number
    text: str
    by: str | None
    at: Time
    edited_at: Time | None
    line: Number | None


class AnnouncementRow(PostRow):
    title: Name


class TaleRow(PostRow):
    side: Number


class EndingRow(Shape):
    id: Number
    deadline: Time | None


class CampaignFile(Shape):
    """A whole campaign, with no secrets, email addresses or notices."""

    format: Literal["aftermath-campaign"]
    version: Literal[2]
    campaign: CampaignRow
    rulebooks: Packable[RulebookRow]
    house_rules: list[HouseRulesRow] = Field(min_length=1)
    teams: list[club_rows.TeamRow] = []
    crews: list[CrewRow]
    fighters: list[FighterRow]
    items: list[ItemRow]
    holdings: list[HoldingRow]
    ledger: Packable[EntryRow]
    frozen_crews: Packable[FrozenCrewRow]
    battles: list[BattleRow]
    sides: list[SideRow]
    cycles: list[CycleRow]
    turns: list[TurnRow]
    jobs: list[JobRow]
    sequences: Packable[SequenceRow]
    proposals: list[ProposalRow]
    plans: list[PlanRow]
    rounds: list[RoundRow]
    fixtures: list[FixtureRow]
    pairings: list[PairingRow]
    challenges: list[ChallengeRow]
    tables: list[TableRow]
    steps: Packable[StepRow]
    stories: list[StoryRow]
    announcements: list[AnnouncementRow]
    tales: list[TaleRow]
    endings: list[EndingRow]
    nights: list[club_rows.NightRow] = []
    attendance: list[club_rows.AttendanceRow] = []
    seats: list[club_rows.SeatRow] = []
    events: list[club_rows.EventRow] = []
    bounties: list[club_rows.BountyRow] = []
    points: list[club_rows.PointsRow] = []
    trades: list[club_rows.TradeRow] = []
    parties: list[club_rows.PartyRow] = []
    live_battles: list[live_rows.LiveBattleRow] = []
    live_sides: Packable[live_rows.LiveSideRow] = []
    live_events: Packable[live_rows.LiveEventRow] = []
    pictures: Packable[story_rows.PictureRow] = []
    lore: list[story_rows.LoreRow] = []
    regions: list[story_rows.RegionRow] = []
    rewrites: list[story_rows.RewriteRow] = []
