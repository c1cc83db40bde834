"""A plausible Necromunda player, for the sample campaign and for simulations."""

from collections import Counter
from random import Random
from typing import Any

from rules.engine.bots import nth_name, unnumbered
from rules.engine.crew import Crew, CrewStatus, Fighter
from rules.engine.facts import BattleFacts, Result, SideFacts
from rules.engine.fields import LATER, Pick
from rules.engine.prompts import Choose, Grid, Shop
from rules.necromunda.actions import Action
from rules.necromunda.battle_record import GANG_ROW, Ended
from rules.necromunda.book import Book
from rules.necromunda.conditions import unfit
from rules.necromunda.gear import carriers, equipment_lists
from rules.necromunda.recruiting import elites, too_many_elites
from rules.necromunda.terms import (
    ALLOWANCE,
    CHAMPION,
    CREDITS,
    GANGER,
    LEADER,
    PROSPECT,
)

GANGS = {
    "The Sump Saints": "House Cawdor",
    "Velvet Venom": "House Escher",
    "Furnace Kings": "House Goliath",
    "Slag Road Dogs": "House Orlock",
    "The Quiet Ledger": "House Delaque",
    "Cold Circuit": "House Van Saar",
    "Precinct Nine": "Palanite Enforcers",
}
NAMES = (
    *("Ash", "Bex", "Brannock", "Cinder", "Corvin", "Dagga", "Drusk", "Elka", "Fenn", "Flint"),
    *("Gash", "Grell", "Hask", "Ilse", "Jax", "Jorra", "Kessa", "Krag", "Lug", "Lyra", "Mab"),
    *("Marl", "Nix", "Odo", "Orla", "Pike", "Quill", "Rook", "Rusk", "Sable", "Skarn", "Tace"),
    *("Tull", "Ulla", "Varn", "Vex", "Wick", "Yara", "Zed", "Zora"),
)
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
                newest_first = [model.id for model in reversed(elites(crew))]
                return newest_first[: too_many_elites(crew)]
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
                wanted = [Action.TRAIN, Action.TRADE]
                if workers < self.book.numbers.most_workers:
                    wanted += [Action.WORK, Action.WORK]
                offered = {option.key for option in pick.options}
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
        return {"add": [] if "buy" in deals else self._purchases(gang, purse), "done": True}

    def _recruits(self, gang: Crew, purse: int) -> list[object]:
        profiles = self.book.profiles.get(gang.faction, {})
        vacancies = max(0, FULL_STRENGTH - len(gang.roster))
        wanted = LINE_UP if gang.status == CrewStatus.FOUNDING else REINFORCEMENTS[:vacancies]
        lines: list[object] = []
        for subtype, name in zip(wanted, self._names(gang), strict=False):
            fitting = [
                k for k, p in profiles.items() if subtype in p.subtypes and not p.equipment_list
            ]
            if not fitting:
                continue
            profile = self.chance.choice(fitting)
            if profiles[profile].cost + 20 <= purse:
                purse -= profiles[profile].cost + 20
                values = {"profile": profile, "name": name}
                if subtype in (LEADER, CHAMPION):
                    values["name"] = f"{name} {self.chance.choice(BYNAMES)}"
                if subtype == GANGER:
                    values["specialisation"] = self.chance.choice(list(self.book.specialisations))
                lines.append({"deal": "recruit", "values": values})
        return lines

    def _names(self, gang: Crew) -> list[str]:
        """Names that nobody in the gang has, with those of the departed last."""
        in_use = {model.name.split()[0] for model in gang.roster}
        ever_used = {model.name.split()[0] for model in gang.everyone}
        names = [name for name in NAMES if name not in in_use]
        self.chance.shuffle(names)
        return sorted(names, key=lambda name: name in ever_used)

    def _purchases(self, gang: Crew, purse: int) -> list[object]:
        lines: list[object] = []
        bare = [model for model in carriers(gang) if not gang.gear(model.id)]
        for index, model in enumerate(bare):
            share = min(purse, 2 * purse // (len(bare) - index + 1), 120)
            items, cost = self._kit(model, gang, share)
            purse -= cost
            if items:
                lines.append({"deal": "buy", "values": {"holder": model.id, "item": items}})
        return lines

    def _kit(self, model: Fighter, gang: Crew, share: int) -> tuple[list[str], int]:
        """A gun, a blade and something useful, as far as the model's share goes."""
        items, spent = [], 0
        for list_name in equipment_lists(gang, self.book, [model]):
            for category in ("Ranged weapons", "Close combat weapons", "Personal equipment"):
                affordable = [
                    (name, stock.cost)
                    for name, stock in self.book.equipment_lists[list_name].items()
                    if stock.category == category
                    and stock.cost <= share - spent
                    and stock.slots < 2
                    and not (stock.only or stock.fits)
                ]
                if affordable:
                    name, cost = self.chance.choice(affordable)
                    items.append(f"{list_name}|{name}")
                    spent += cost
        return items, spent
