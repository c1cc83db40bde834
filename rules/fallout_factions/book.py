"""The shape of the Control Campaign's rulebook, which the TOML files beside this one fill."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.armoury import Figure, WeaponLine
from rules.engine.crew import Crew, Item
from rules.engine.facts import BattleFacts
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rulebook import (
    Amount,
    Choices,
    Data,
    Price,
    Prizes,
    Row,
    Rulebook,
    Shelf,
    Source,
    Table,
    named,
)
from rules.fallout_factions import terms
from rules.fallout_factions.meeting import Scenario

Few = Annotated[int, Field(ge=0, le=10)]
Some = Annotated[int, Field(ge=1, le=10)]
Limit = Annotated[int, Field(ge=1, le=50)]


class Numbers(Data):
    budget: Amount
    grunts_per_champion: Limit
    same_set_champions: Limit
    same_set_grunts: Limit
    legacy_champions: Few
    legacy_grunts: Few
    settle_after_first_game: bool
    leg_up_step: Annotated[int, Field(ge=1, le=1000)]
    most_bonus_ploys: Few
    most_doses: Some
    most_scenario_shift: Few
    hidden_set_up_points: Few
    xp_for_playing: Few
    xp_failed_test: Few
    xp_champion_down: Few
    xp_goal: Few
    xp_lesson: Few
    xp_domination: Few
    xp_scenario: Few
    skirmish_control: Few
    skirmish_dice: Some
    raid_targets: Some
    raid_parts: Amount
    raid_sale: Amount
    raid_dice: Some
    run_terminals: Some
    run_caps: Amount
    run_parts: Amount
    run_dice: Some
    grab_control: Few
    grab_home_loss: Few
    rumble_dice: Some
    rumble_control: Few
    ambush_actions: Few
    good_eating_control: Some
    rare_chem_price: Amount
    story_actions: Some
    test_dice: Some
    grunt_mods: Few
    upgrades_per_perk: Some
    tier_2_fee: Amount
    tier_3_fee: Amount
    switch_fee: Amount
    story_perks: bool
    savant_discount: Few
    lieutenant_upgrades: Few
    nuka_world_perks: bool


class Effect(StrEnum):
    NONE = "none"
    DEAD = "dead"
    SERIOUS_INJURY = "serious_injury"
    LESSON = "lesson"


EFFECTS: dict[str, str] = {
    Effect.NONE: "Nothing more",
    Effect.SERIOUS_INJURY: "Rolls for a Serious Injury",
    Effect.LESSON: "XP for the crew",
    Effect.DEAD: "Dies",
}


class Aftermath(Row):
    effect: Effect = Effect.NONE


class Injury(Row):
    """An injury with no `stat` to penalize is Resting Up."""

    stat: str = Field("", title="Stat that drops by 1", description="With none, it is Absent.")


class Profile(Data):
    """`most` caps a Weapon Set below the usual limit."""

    grade: Literal["Leader", "Champion", "Grunt"] = Field(title="Kind")
    stats: tuple[int, ...]
    sets: dict[str, Amount] = Field(
        title="Weapon Sets",
        description="Each with its Rating, such as Pipe Rifle 20, Pipe Pistol + Machete 22.",
    )
    perks: tuple[str, ...] = ()
    cheap: bool = Field(False, title="At most half of a crew's Grunts may be these")
    most: dict[str, int] = {}


class Faction(Data):
    """`assumed` names the limits for which no figure was found."""

    limits: dict[str, dict[str, Limit]]
    assumed: tuple[str, ...] = ()
    ploy_modifier: int = 0
    profiles: dict[str, Profile] = {}


class Mod(Data):
    parts: Amount
    rating: Amount = Field(title="Rating added")


class Chem(Data):
    cost: Amount = Field(title="Caps", description="0 makes it Rare.")


class Line(WeaponLine):
    range: Figure = Field("-", title="Range")
    test: Figure = Field("-", title="Test")
    critical: Figure = Field("-", title="Critical")


class Book(Rulebook):
    prizes = Prizes({terms.CAPS: "Caps", terms.PARTS: "Parts", terms.XP: "XP"}, items=True)

    numbers: Numbers
    aftermath_champion: Table[Aftermath]
    aftermath_grunt: Table[Aftermath]
    serious_injury: Table[Injury]
    upgrade_costs: dict[str, dict[str, Amount]]
    upgrade_ratings: dict[str, dict[str, Amount]]
    chems: dict[str, Amount]
    perks: dict[str, dict[str, Amount]]
    factions: dict[str, Faction]
    mods: dict[str, dict[str, Mod]]
    # With no default, so that a campaign on an older version has today's.
    weapons: dict[str, Line] = Field()
    reminders: dict[str, dict[str, str]] = Field()

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        self.serious_injury.check_names_differ()
        if all(row.stat for row in self.serious_injury.rows):
            raise Refusal(
                "Serious Injury needs a result with no stat, such as Resting Up: "
                "a second penalty to one stat becomes that."
            )
        for faction in self.factions.values():
            for name, profile in faction.profiles.items():
                if not profile.sets:
                    raise Refusal(f"{name} needs at least one Weapon Set.")
        return self

    def choices(self, table: str) -> Choices:
        if table == "serious-injury":
            return {"stat": self.stat_names()}
        return {"effect": EFFECTS} if table.startswith("aftermath") else super().choices(table)

    def listed_scenarios(self) -> list[str]:
        return [scenario.value for scenario in Scenario if scenario != Scenario.OTHER]

    def stashed(self, item: Item, crew: Crew) -> Item | None:
        """A crew's stash holds only Chems, and one that has no price is Rare."""
        if sum(dose.name == item.name for dose in crew.stash) >= self.numbers.most_doses:
            return None
        cost = self.chems.get(item.name, 0)
        return replace(item, category=terms.COMMON_CHEM if cost else terms.RARE_CHEM, value=cost)

    def shelves(self) -> list[Shelf]:
        model = {"grade": named([terms.GRUNT, terms.CHAMPION, terms.LEADER]), "most": {}}
        return [
            *(
                Shelf(
                    *(("factions", name, "profiles"), "Profiles", f"{name} models", Profile, model),
                    leader={"grade": "Leader"},
                    follower={"grade": "Grunt"},
                )
                for name in self.factions
            ),
            Shelf(("chems",), "Chems", "Chems", Chem, bare="cost"),
            *(Shelf(("mods", name), "Weapon mods", f"{name} mods", Mod) for name in self.mods),
            *super().shelves(),
        ]

    def prices(self) -> list[Price]:
        return [*self._faction_figures(), *self._borrowed_figures()]

    def _faction_figures(self) -> Iterator[Price]:
        for name, faction in self.factions.items():
            for limit, by_tier in faction.limits.items():
                source = Source.OURS if limit in faction.assumed else Source.TRANSCRIBED
                for tier, most in by_tier.items():
                    path = ("factions", name, "limits", limit, tier)
                    label = f"{limit.capitalize()} limit at Tier {tier}"
                    yield Price(path=path, group=name, name=label, cost=most, source=source)
            for model, profile in faction.profiles.items():
                for weapons, rating in profile.sets.items():
                    place = ("factions", name, "profiles", model, "sets", weapons)
                    yield Price(path=place, group=name, name=f"{model}: {weapons}", cost=rating)

    def _borrowed_figures(self) -> Iterator[Price]:
        def figure(group: str, name: str, cost: int, *path: str) -> Price:
            return Price(path=path, group=group, name=name, cost=cost, source=Source.BORROWED)

        for chem, cost in self.chems.items():
            yield figure("Chems (0 makes one Rare)", chem, cost, "chems", chem)
        for grade, costs in self.upgrade_costs.items():
            for held, xp in costs.items():
                name = f"XP for a {grade} with {held} so far"
                yield figure("Upgrades", name, xp, "upgrade_costs", grade, held)
            for stat, rating in self.upgrade_ratings[grade].items():
                name = f"Rating for a {grade}'s {stat}"
                yield figure("Upgrades", name, rating, "upgrade_ratings", grade, stat)
        for stat, perks in self.perks.items():
            for perk, least in perks.items():
                yield figure("Perk requisites", f"{perk} ({stat})", least, "perks", stat, perk)
        for weapon, mods in self.mods.items():
            for mod, price in mods.items():
                for part, amount in price:
                    name = f"{weapon}, {mod}: {part.capitalize()}"
                    yield figure("Weapon mods", name, amount, "mods", weapon, mod, part)


AnyPlay = Play[Book, object]
GamePlay = Play[Book, BattleFacts]
