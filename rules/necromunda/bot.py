"""A plausible Necromunda player, for the sample campaign and for simulations."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from rules.engine.bots import nth_name, unnumbered
from rules.engine.crew import Crew, CrewStatus, Fighter
from rules.engine.facts import BattleFacts, Result, SideFacts
from rules.engine.fields import LATER, Pick, Picks
from rules.engine.names import NAMES
from rules.engine.prompts import Choose, Grid, Shop
from rules.necromunda import composition
from rules.necromunda.access import lists_for
from rules.necromunda.actions import Action
from rules.necromunda.battle_record import GANG_ROW, Ended
from rules.necromunda.book import Book
from rules.necromunda.carrying import cannot_carry
from rules.necromunda.catalogue import Gear, Profile
from rules.necromunda.conditions import unfit
from rules.necromunda.gear import carriers, new_item
from rules.necromunda.terms import (
    ALLOWANCE,
    CHAMPION,
    CLOSE_COMBAT,
    CREDITS,
    GANGER,
    LEADER,
    PROSPECT,
    RANGED,
)

GANGS = {
    "The Sump Saints": "House Cawdor",
    "Velvet Venom": "House Escher",
    "Furnace Kings": "House Goliath",
    "Slag Road Dogs": "House Orlock",
    "The Quiet Ledger": "House Delaque",
    "Cold Circuit": "House Van Saar",
    "Precinct Nine": "Palanite Enforcers",
    "The Grey Wind": "Ash Waste Nomads",
    "Eighth Candle": "Chaos Helots",
    "The Red Harvest": "Corpse Grinder Cults",
    "Broken Shift": "Free Ogryns",
    "The Patient Kin": "Genestealer Cults",
    "Deep Seam Company": "Ironhead Squats",
    "The Wrong Brood": "Malstrain",
    "Last Ditch": "Outcasts",
    "The Gilded Sport": "Spyre Hunters",
    "Paid in Full": "Venators",
}
BYNAMES = ("Blackthumb", "Coldiron", "Deadeye", "Halfjaw", "Ninelives", "Ratbite", "Sparks")
LINE_UP = (LEADER, CHAMPION, GANGER, CHAMPION, GANGER, GANGER, GANGER, PROSPECT, PROSPECT, PROSPECT)
REINFORCEMENTS = (GANGER, PROSPECT)
FULL_STRENGTH = 12


class NecromundaBot:
    def __init__(self, book: Book, chance: Random) -> None:
        self.book = book
        self.chance = chance
        self.salt = chance.random()

    def name_crew(self, index: int) -> tuple[str, str]:
        name = nth_name(GANGS, index)
        return name, GANGS[unnumbered(name)]

    def answer(self, prompt: Choose | Grid | Shop, crew: Crew, facts: Any) -> object:
        match prompt:
            case Grid(key="record"):
                return self._record(crew, facts)
            case Grid(key="actions"):
                return self._actions(prompt)
            case Shop(key="founding" | "trade"):
                return self._shop(prompt, crew)
            case Choose(key="retire"):
                newest_first = [model.id for model in reversed(composition.elites(crew))]
                limits = (composition.too_many_elites, composition.too_few_gangers)
                return newest_first[: max(0, *(limit(crew, self.book).by for limit in limits))]
            case Choose(input=Picks(options=options)) if prompt.key.startswith("handlers"):
                return [option.key for option in options[-self.book.spawn.handlers :]]
            case Choose(input=Pick(options=options)):
                legal = [o.key for o in options if not o.barred and o.key != LATER]
                return self.chance.choice(legal[:4] or [LATER])
        return prompt.default()

    def _losses(self, side: SideFacts, facts: BattleFacts) -> int:
        """How many a side lost. Every side works out the same figure, so the reports agree."""
        chance = Random(f"{self.salt}:{facts.number}:{side.crew.name}")
        losses = chance.randint(0, 2) if side.result is Result.WON else chance.randint(1, 4)
        return min(losses, sum(not unfit(model) for model in side.crew.roster))

    def _record(self, gang: Crew, facts: BattleFacts) -> object:
        fit = [model.id for model in gang.roster if not unfit(model)]
        if not fit:
            return {}
        rows: dict[str, dict[str, Any]] = {model_id: {} for model_id in fit}
        losses = self._losses(facts.own, facts)
        for index, model_id in enumerate(self.chance.sample(fit, min(len(fit), losses + 1))):
            if index < losses or self.chance.random() < 0.5:
                rows[model_id]["ended"] = Ended.OUT if index < losses else Ended.SERIOUS
        takedowns = self._losses(facts.enemies[0], facts)
        for model_id, count in Counter(self.chance.choices(fit, k=takedowns)).items():
            rows[model_id]["elite_takedowns" if self.chance.random() < 0.2 else "takedowns"] = count
        rows[self.chance.choice(fit)]["injured"] = 1
        return rows | {GANG_ROW: {"side_jobs": self.chance.randint(0, 1)}}

    def _actions(self, grid: Grid) -> object:
        answer, workers = {}, 0
        for row in grid.rows:
            pick = row.inputs[0] if row.inputs else None
            if isinstance(pick, Pick) and pick.default == Action.TRAIN:
                wanted = [Action.TRAIN, Action.TRADE, Action.LEAD_RITUAL, Action.EVOLVE]
                if workers < self.book.numbers.most_workers:
                    wanted += [Action.WORK, Action.WORK]
                offered = {option.key for option in pick.options if not option.barred}
                action = self.chance.choice([action for action in wanted if action in offered])
                if action is Action.WORK:
                    workers += 1
                answer[row.key] = {"action": action}
        return answer

    def _shop(self, shop: Shop, gang: Crew) -> object:
        """Recruit on the first visit to the counter, equip on the second, then leave."""
        if broken := [line.id for line in shop.lines if line.problem]:
            return {"remove": broken}
        purse = gang.count(CREDITS) + gang.count(ALLOWANCE)
        deals = {order["deal"] for order in shop.basket["orders"]}
        if not deals and (recruits := self._recruits(gang, purse)):
            return {"add": recruits}
        is_equipped = bool(deals & {"buy", "trade"})
        return {"add": [] if is_equipped else self._purchases(shop, gang, purse), "done": True}

    def _recruits(self, gang: Crew, purse: int) -> list[object]:
        profiles, rules = self.book.profiles.get(gang.faction, {}), self.book.list_of(gang)
        vacancies = max(0, FULL_STRENGTH - len(gang.roster))
        wanted = LINE_UP if gang.status == CrewStatus.FOUNDING else REINFORCEMENTS[:vacancies]
        lines: list[object] = []
        hired: Counter[str] = Counter()
        for subtype, name in zip(wanted, self._names(gang), strict=False):
            fitting = [k for k, p in profiles.items() if self._would_hire(p, subtype, gang)]
            spare = hired[GANGER] - (hired[CHAMPION] + 1) * rules.gangers_per_champion
            is_top_heavy = hired[CHAMPION] > hired[GANGER] and not rules.has_no_ratio
            if not fitting or (subtype == CHAMPION and (spare < 0 or is_top_heavy)):
                continue
            profile = self.chance.choice(fitting)
            role = self.book.roles.get(profile)
            if (
                cost := profiles[profile].cost
                + (150 if role and role.least.keys() & role.most else 20)
            ) <= purse or (subtype == LEADER and profiles[profile].cost <= purse):
                purse -= cost
                hired[subtype] += 1
                values = {"profile": profile, "name": name}
                if subtype in (LEADER, CHAMPION):
                    values["name"] = f"{name} {self.chance.choice(BYNAMES)}"
                if subtype == GANGER:
                    allowed = (role and role.specialisations) or list(self.book.specialisations)
                    values["specialisation"] = self.chance.choice(allowed)
                lines.append({"deal": "recruit", "values": values})
        return lines

    def _would_hire(self, profile: Profile, subtype: str, gang: Crew) -> bool:
        """It keeps to the list's own equipment, and to the first of any Paths."""
        path = composition.path_of(gang, self.book)
        is_on_it = path in profile.subtypes if path else not profile.equipment_list
        return subtype in profile.subtypes and is_on_it

    def _names(self, gang: Crew) -> list[str]:
        """Names that nobody in the gang has, with those of the departed last."""
        in_use = {model.name.split()[0] for model in gang.roster}
        ever_used = {model.name.split()[0] for model in gang.everyone}
        names = [name for name in NAMES if name not in in_use]
        self.chance.shuffle(names)
        return sorted(names, key=lambda name: name in ever_used)

    def _purchases(self, shop: Shop, gang: Crew, purse: int) -> list[object]:
        lines: list[object] = []
        bare = [model for model in carriers(gang) if not gang.gear(model.id)]
        has_post = any(deal.key == "trade" and not deal.barred for deal in shop.deals)
        for index, model in enumerate(bare):
            lists, role = lists_for(model, gang, self.book), self.book.role(model)
            share = min(purse, 2 * purse // (len(bare) - index + 1), 120)
            is_new = any(order["id"] == model.id for order in shop.basket["orders"])
            if lists:
                shelf = self.book.equipment_lists[lists[0]]
            else:
                open_to = self.book.trading_post.items() if has_post and is_new else ()
                shelf = {n: g for n, g in open_to if not (g.trade_points or g.exclusive)}
            names = self._kit(model, gang, shelf, min(purse, 150) if role.least else share)
            purse -= sum(shelf[name].cost for name in names)
            if names:
                keys = [f"{lists[0]}|{name}" for name in names] if lists else names
                values = {"holder": model.id, "item": keys}
                lines.append({"deal": "buy" if lists else "trade", "values": values})
        return lines

    def _kit(self, model: Fighter, gang: Crew, shelf: Mapping[str, Gear], share: int) -> list[str]:
        """A gun, a blade and something useful, as far as the model's share goes."""
        names = []
        for category in (RANGED, CLOSE_COMBAT, "Personal equipment"):
            items = (
                replace(new_item(name, name, stock), holder=model.id)
                for name, stock in shelf.items()
                if stock.category == category and stock.cost <= share
                if not (stock.fits or stock.bound or self.book.effect_of(name).one_per_gang)
                if stock.slots < 2 or self.book.role(model).least
            )
            legal = [item for item in items if not cannot_carry(model, item, gang, self.book)]
            if legal:
                cheapest = min(legal, key=lambda item: item.value)
                item = cheapest if self.book.role(model).least else self.chance.choice(legal)
                gang = replace(gang, items=gang.items | {item.id: item})
                names.append(item.name)
                share -= item.value
        return names
