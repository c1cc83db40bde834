"""The shapes of what a gang hires and buys, and of what each gang list changes."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.armoury import Figure, WeaponLine
from rules.engine.rulebook import Amount, Data
from rules.necromunda.rows import Few, Territory
from rules.necromunda.terms import FIGHTER


class Skill(Data):
    """One that is for a `cult` is open only to those who have its set."""

    name: str
    open_to: Literal["any", "fighters", "walkers", "wyrds", "cult"]


class Profile(Data):
    cost: Amount
    xp: Amount = Field(title="Starting XP")
    type: str = FIGHTER
    subtypes: tuple[str, ...]
    stats: tuple[int, ...]
    primary: tuple[str, ...] = Field(title="Primary Skill Sets")
    secondary: tuple[str, ...] = Field(title="Secondary Skill Sets")
    skills: tuple[str, ...] = ()
    equipment_list: str = Field("", title="Equipment List, if not the gang's own")
    built_in: tuple[str, ...] = Field((), title="Built-in weapons and wargear")
    rules: tuple[str, ...] = Field((), title="Special rules")


class Gear(Data):
    cost: Amount
    category: Annotated[str, Field(description="Such as Ranged weapons, or your own.")] = "Other"
    slots: int = Field(0, ge=0, le=2, title="Weapon slots")
    trade_points: int = Field(0, ge=0, le=20, title="Trade Points")
    exclusive: bool = False
    only: str = Field("", title="Only for", description="Part of a profile, or a specialisation.")
    fits: tuple[str, ...] = Field((), title="Weapons that it goes with")
    sections: tuple[str, ...] = Field((), title="Kinds of weapon, such as Las weapons")
    bound: bool = Field(False, title="Fitted on hiring, and never comes off")


class Line(WeaponLine):
    sr: Figure = Field("-", title="SR")
    lr: Figure = Field("-", title="LR")
    strength: Figure = Field("-", title="Str")
    ap: Figure = Field("-", title="AP")
    lethality: Figure = Field("-", title="L")


class Tuning(Data):
    """A change to a weapon's lines, by their headings: some steps `better`, or a new figure."""

    better: dict[str, int] = {}
    sets: dict[str, str] = {}
    traits: tuple[str, ...] = ()


class Tier(Tuning):
    """One Augmentation of a Spyrer's kit. `steps` are the wearer's, as is a step of `either`."""

    text: str
    steps: dict[str, int] = {}
    either: tuple[str, ...] = ()


class Wargear(Data):
    """What an item does to its bearer's card. A model has one of each `kind`.

    `move` takes the place of M, and `slots` are extra weapon slots. It comes with `weapons` and
    other wargear that it `brings`. An add-on `needs` a section of weapon, `replaces` one of its
    host's, or `lightens` it to one slot. `tuning` is to its host's lines, or else to its own.
    """

    kind: str = ""
    excludes: tuple[str, ...] = ()
    one_per_gang: bool = False
    steps: dict[str, int] = {}
    move: int = 0
    slots: int = 0
    subtypes: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    brings: tuple[str, ...] = ()
    needs: str = ""
    replaces: str = ""
    lightens: bool = False
    tuning: Tuning | None = None


class Upgrade(Data):
    """An option that is taken on hiring, and for good. It is kept whole on the model's mark."""

    name: str
    cost: Amount = 0
    group: str = ""
    brings: str = ""
    replaces: str = ""
    steps: dict[str, int] = {}
    subtypes: list[str] = []
    primary: list[str] = []
    secondary: list[str] = []
    power_from: str = ""
    equipment_list: str = ""


class Role(Data):
    """What sets a profile apart. Gear goes by section: a category, a kind of weapon, or "Weapons".

    `most` and `least` count gear by section, and upgrades by group, of which one is the usual most.
    `hiring_points` are Trade Points to spend on hiring. `powers` is a further Primary set.
    `ranked` are the places of its Primary and Secondary sets in the gang's own ranking.
    One that `follows_the_leader` has its own version of the Leader's upgrade.
    """

    buys_only: tuple[str, ...] | None = None
    weapons_from: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    barred_once_promoted: tuple[str, ...] = ()
    most: dict[str, int] = {}
    least: dict[str, int] = {}
    upgrades: tuple[Upgrade, ...] = ()
    follows_the_leader: bool = False
    hiring_points: Few = 0
    specialisations: tuple[str, ...] = ()
    powers: str = ""
    starts_with_a_power: bool = False
    starting_tiers: Few = 0
    ranked: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    takes_no_actions: bool = False
    injury: Literal["usual", "better_of_two", "none"] = "usual"
    is_spawn: bool = False


class Affiliation(Data):
    """Another Equipment List, `for_seniors` or for anyone `on_hiring`, or else Trade Points."""

    for_seniors: str = ""
    on_hiring: str = ""
    trade_points: Few = 0


class Ritual(Data):
    """`favour` is added for the god who favours the gang, and taken off for any other."""

    gods: tuple[str, ...]
    succeeds_on: int
    backfires_on: int
    favour: int
    focus_xp: int
    spawn: str


class Bounty(Data):
    takedowns: int
    credits: Amount


class Spawn(Data):
    """Its `rolled` characteristics, and the `handlers` of whom one must roll `held_on` or more."""

    rolled: tuple[str, ...] = ()
    handlers: Few = 0
    held_on: int = 0


class GangList(Data):
    """What a list changes. `by_hand` are its rules that are left to the player.

    Of the Subtypes in `paths`, the Leader's may not be outnumbered. Gear of the sections in
    `own_only` comes from its own list alone. With `flat_income`, Territories give nothing else.
    """

    rules: tuple[str, ...] = ()
    by_hand: tuple[str, ...] = ()
    has_no_ratio: bool = False
    gangers_per_champion: Few = 0
    paths: tuple[str, ...] = ()
    affiliations: dict[str, Affiliation] = {}
    ranks_skill_sets: Few = 0
    own_only: tuple[str, ...] = ()
    has_no_trading_post: bool = False
    more_workers: Few = 0
    home: Territory | None = None
    flat_income: Amount = 0
    charge_xp: Few = 0
    promotion_is_optional: bool = False
    bounty: Bounty | None = None
    ritual: Ritual | None = None
