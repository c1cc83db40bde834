"""The shape of Necromunda's rulebook, which the TOML files beside this one fill."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.engine.crew import Crew, Fighter, Item
from rules.engine.facts import BattleFacts, CycleFacts
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rulebook import (
    EVEN_DICE,
    NO_FACE,
    SUMMED_DICE,
    Amount,
    Choices,
    Data,
    DiceName,
    Price,
    Prizes,
    Row,
    Rulebook,
    Shelf,
    Table,
    named,
)
from rules.necromunda import terms
from rules.necromunda.catalogue import (
    GangList,
    Gear,
    Line,
    Profile,
    Role,
    Skill,
    Spawn,
    Tier,
    Wargear,
)
from rules.necromunda.rows import (
    ESCAPE_EFFECTS,
    ESCORT_EFFECTS,
    GLITCH_EFFECTS,
    LASTING_EFFECTS,
    WRITTEN_DOWN,
    Advancement,
    CrewMethod,
    Effect,
    Fate,
    Few,
    SkillGain,
    Territories,
    Territory,
)
from rules.necromunda.terms import FIGHTER

Cycles = Annotated[int, Field(ge=0, le=100)]


class Numbers(Data):
    budget: Amount
    starting_reputation: Annotated[int, Field(ge=1, le=100)]
    starting_territories: Few
    pool_per_gang: Few
    weapon_slots: Annotated[int, Field(ge=2, le=10)]
    leader_tactics: Few
    champion_tactics: Few
    occupation_cycles: Annotated[int, Field(ge=1, le=100)]
    downtime_cycles: Cycles
    takeover_cycles: Cycles
    downtime_allowance: Amount
    battle_tactics: Few
    underdog_gap: Annotated[int, Field(ge=1, le=10_000)]
    free_to_decline_at: Annotated[int, Field(ge=1, le=10)]
    survives_on: Annotated[int, Field(ge=1, le=6)]
    xp_took_part: Few
    xp_serious_injury: Few
    xp_out_of_action: Few
    xp_elite_bonus: Few
    xp_assistance: Few
    xp_objective: Few
    xp_kill: Few
    reward_per_pip: Amount
    ransom_per_pip: Amount
    succumbing_counts: bool
    escort_fee: Amount
    supplies_fee: Amount
    bionics_fee: Amount
    chop_shop_fee: Amount
    work_income: Amount
    most_workers: Amount
    xp_train: Few
    income_per_reputation: Amount
    leader_trade_points: Annotated[int, Field(ge=1, le=100)]
    champion_trade_points: Annotated[int, Field(ge=1, le=100)]
    connected_trade_points: Few
    least_sale_price: Amount
    trade_in_any_order: bool
    late_recovery_lasts: bool
    prospect_promotion_xp: Amount
    prospect_promotion_value: Amount
    ganger_promotion_xp: Amount
    promotion_replaces_roll: bool
    starting_skill: bool = False
    add_ons_attach: bool = False
    shop_stays_open: bool = False
    kills_to_evolve: Annotated[int, Field(ge=1, le=100)]
    maintenance_fee: Amount
    terror_income: Amount
    most_terrorisers: Amount


PLAIN_LIST, PLAIN_ROLE, PLAIN_WARGEAR = GangList(), Role(), Wargear()
RANKS = (terms.LEADER, terms.CHAMPION, terms.GANGER, terms.PROSPECT)


class Rewards(Data):
    name: str
    win: DiceName
    otherwise: DiceName
    side_job: DiceName
    reputation_for_win: Few
    reputation_for_lost_territory: Few = 0


class Book(Rulebook):
    prizes = Prizes(
        {
            terms.CREDITS: "credits",
            terms.REPUTATION: "Reputation",
            terms.TRADE_POINTS: "Trade Points",
        },
        xp=terms.XP,
        items=True,
        item_values=True,
    )

    numbers: Numbers
    lasting_injury: Table[Fate]
    lasting_damage: Table[Fate]
    rig_glitch: Table[Fate]
    escape: Table[Fate]
    medical_escort: Table[Fate]
    advancement: Table[Advancement]
    territories: Territories
    gang_tactics: Table[Row]
    deployment: Table[Row]
    objective: Table[Row]
    crew_selection: Table[Row]
    side_job: Table[Row]
    settlement: Territory
    phases: dict[str, Rewards]
    ranks: dict[str, tuple[int, ...]]
    skill_sets: dict[str, tuple[Skill, ...]]
    specialisations: dict[str, str]
    free_skills: dict[str, tuple[str, ...]]
    gang_lists: tuple[str, ...]
    profiles: dict[str, dict[str, Profile]]
    equipment_lists: dict[str, dict[str, Gear]]
    trading_post: dict[str, Gear]
    lists: dict[str, GangList] = {}
    roles: dict[str, Role] = {}
    wargear: dict[str, Wargear] = {}
    tiers: dict[str, tuple[Tier, ...]] = {}
    spawn: Spawn = Spawn()
    # With no default, so that a campaign on an older version has today's.
    weapons: dict[str, Line] = Field()
    bundles: dict[str, tuple[str, ...]] = Field()
    reminders: dict[str, dict[str, str]] = Field()
    crew_methods: dict[str, CrewMethod] = Field()

    @model_validator(mode="after")
    def _results_can_be_played(self) -> Self:
        self.gang_tactics.check_names_differ()
        if all(f.effect in (Effect.MULTIPLE, Effect.DEAD) for f in self.rig_glitch.rows):
            raise Refusal("Rig Glitch needs a result that is not rolled again.")
        for fate in (*self.lasting_injury.rows, *self.lasting_damage.rows, *self.rig_glitch.rows):
            if fate.steps and fate.effect not in WRITTEN_DOWN:
                raise Refusal(f"{fate.name} changes a characteristic, so it must stay on the card.")
        for row in self.advancement.rows:
            if not (row.stats or row.skills):
                raise Refusal(f"{row.name} must offer a characteristic or a skill.")
        return self

    @model_validator(mode="after")
    def _boons_can_be_taken(self) -> Self:
        self.territories.check_names_differ(self.settlement.name)
        for row in self.territories.rows:
            if row.recruit and row.gear:
                raise Refusal(f"{row.name} can have one Boon: a recruit or equipment.")
            if row.gear and row.gear.name not in self.trading_post:
                raise Refusal(f"The Boon of {row.name} needs {row.gear.name} at the Trading Post.")
            if row.recruit and not row.recruit.hanger_on and row.recruit.name not in terms.SUBTYPES:
                raise Refusal(
                    f"The Boon of {row.name} is for a {row.recruit.name}, which is no Subtype. "
                    "Name one, such as Ganger, or mark it as a Hanger-on."
                )
        return self

    @model_validator(mode="after")
    def _profiles_have_one_standing(self) -> Self:
        standings = (*RANKS, terms.BRUTE, terms.HANGER_ON, terms.PET)
        for profiles in self.profiles.values():
            for name, profile in profiles.items():
                held = [subtype for subtype in standings if subtype in profile.subtypes]
                if len(held) > 1:
                    raise Refusal(f"{name} cannot be both a {held[0]} and a {held[1]}.")
                if profile.type == terms.VEHICLE and held and held[0] in RANKS:
                    raise Refusal(f"{name} is a Vehicle, so it cannot be a {held[0]}.")
        return self

    @property
    def thresholds(self) -> list[int]:
        return [xp for starts in self.ranks.values() for xp in starts]

    def territory(self, name: str) -> Territory:
        """A sequence keeps the rules that it began with, so it may meet one that they lack."""
        known = (t for t in (*self.homes, *self.territories.rows) if t.name == name)
        return next(known, None) or Territory(rolls=NO_FACE, name=name, income=0)

    @cached_property
    def homes(self) -> list[Territory]:
        return [self.settlement, *(each.home for each in self.lists.values() if each.home)]

    def list_of(self, gang: Crew) -> GangList:
        return self.lists.get(gang.faction, PLAIN_LIST)

    def role(self, model: Fighter) -> Role:
        return self.roles.get(model.profile, PLAIN_ROLE)

    def effect_of(self, name: str) -> Wargear:
        return self.wargear.get(name, PLAIN_WARGEAR)

    def profile(self, name: str, gang: Crew) -> Profile | None:
        """The gang's own, or else a Pet that it may have bought from another list."""
        return self.profiles.get(gang.faction, {}).get(name) or self._pets.get(name)

    @cached_property
    def _pets(self) -> dict[str, Profile]:
        listed = (each for profiles in self.profiles.values() for each in profiles.items())
        return {name: profile for name, profile in listed if terms.PET in profile.subtypes}

    def choices(self, table: str) -> Choices:
        gains = {gain.value: gain.replace("_", " ").title() for gain in SkillGain}
        lasting = {"effect": LASTING_EFFECTS, "steps": self.stat_names()}
        by_table: dict[str, Any] = {
            "lasting-injury": lasting,
            "lasting-damage": lasting,
            "rig-glitch": {"effect": GLITCH_EFFECTS, "steps": self.stat_names()},
            "escape": {"effect": ESCAPE_EFFECTS, "steps": {}},
            "medical-escort": {"effect": ESCORT_EFFECTS, "steps": {}},
            "advancement": {"stats": self.stat_names(), "skills": gains},
            "territories": {"side_job_bonus": named(SUMMED_DICE)},
        }
        return by_table.get(table) or super().choices(table)

    def dice_for(self, table: str) -> tuple[str, ...]:
        limited = {
            "lasting-injury": ("D66",),  # The Doc reads 51 to 56 off it.
            "rig-glitch": ("D66",),  # Some results are rolled again, so no other may be rare.
            "medical-escort": SUMMED_DICE,  # Supplies are added to the score.
            "gang-tactics": EVEN_DICE,  # Repeats are rolled again, so no result may be rare.
        }
        return limited.get(table) or super().dice_for(table)

    def worth(self, row: Row) -> str:
        return row.worth if isinstance(row, Territory) else super().worth(row)

    def listed_scenarios(self) -> list[str]:
        return [row.name for row in self.objective.rows]

    def stashed(self, item: Item, crew: Crew) -> Item:
        """What the Trading Post sells is the same thing when it is found."""
        gear = self.trading_post.get(item.name)
        if gear is None:
            return item
        limits = {"exclusive", "only", "fits"}
        return replace(
            item,
            category=gear.category,
            value=item.value or gear.cost,
            slots=gear.slots,
            details=gear.model_dump(mode="json", include=limits, exclude_defaults=True),
        )

    def shelves(self) -> list[Shelf]:
        lists = named([*self.gang_lists, *self.equipment_lists])
        sets = named(name for name, skills in self.skill_sets.items() if len(skills) == 6)
        profiles = [profile for each in self.profiles.values() for profile in each.values()]
        model = {
            "type": named([FIGHTER, terms.VEHICLE]),
            "subtypes": named([*terms.SUBTYPES, *(s for p in profiles for s in p.subtypes)]),
            "primary": sets,
            "secondary": sets,
            "equipment_list": lists,
        }
        stock = [
            g for each in (self.trading_post, *self.equipment_lists.values()) for g in each.values()
        ]
        gear = {"category": named(each.category for each in stock)}
        pets = "A Pet is bought as gear, so also add gear of the same name under Pets."
        return [
            *(
                Shelf(
                    *(("profiles", name), "Profiles", f"{name} models", Profile, model),
                    hint=pets,
                    leader={"subtypes": [terms.LEADER]},
                    follower={"subtypes": [terms.GANGER]},
                )
                for name in self.gang_lists
            ),
            Shelf(("trading_post",), "Gear", "Trading Post", Gear, gear, open="category"),
            *(
                Shelf(
                    ("equipment_lists", name), "Gear", f"{name} gear", Gear, gear, open="category"
                )
                for name in lists
            ),
            *super().shelves(),
        ]

    def prices(self) -> list[Price]:
        shelves: dict[tuple[str, ...], tuple[str, dict[str, Profile] | dict[str, Gear]]] = {
            **{("profiles", k): (f"{k} models", v) for k, v in self.profiles.items()},
            **{("equipment_lists", k): (f"{k} gear", v) for k, v in self.equipment_lists.items()},
            ("trading_post",): ("Trading Post", self.trading_post),
        }
        return [
            Price(path=(*path, name, "cost"), group=group, name=name, cost=entry.cost)
            for path, (group, entries) in shelves.items()
            for name, entry in entries.items()
        ]


AnyPlay = Play[Book, object]
BattlePlay = Play[Book, BattleFacts]
CyclePlay = Play[Book, CycleFacts]
