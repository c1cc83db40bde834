"""Weapon mods."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine.changes import AddMark
from rules.engine.crew import Fighter, Item, Mark
from rules.engine.deals import Deal
from rules.engine.fields import Count, Input, Option, Pick, Text, Values
from rules.engine.refusal import Refusal
from rules.fallout_factions import sheet
from rules.fallout_factions.book import AnyPlay, Mod
from rules.fallout_factions.terms import GRUNT, MOD, PARTS

THROWN = ("grenade", "molotov")


@dataclass
class Workbench:
    """One Story Phase's mods: only for models that played, and one for each weapon."""

    play: AnyPlay
    played: Sequence[Fighter]
    modded: set[str] = field(default_factory=set)
    most_mods: int | None = None

    def weapons(self) -> list[tuple[Fighter, Item]]:
        crew, played = self.play.crew, {model.id for model in self.played}
        models = [model for model in sheet.present(crew) if model.id in played]
        return [(model, weapon) for model in models for weapon in crew.gear(model.id)]

    def barred(self) -> str:
        if not self.play.crew.count(PARTS):
            return "You have no Parts"
        if all(self._closed(model, weapon) for model, weapon in self.weapons()):
            return "No weapon that was in the game can take a mod"
        return ""

    def open(self, key: str, title: str, most: int | None = None) -> None:
        self.most_mods = None if most is None else len(self.modded) + most
        deals = [
            Deal("mod", "Fit a listed mod", self._listed, self._fit_listed, "Fit"),
            Deal("custom_mod", "Type in a mod from your book", self._typed, self._fit_typed, "Fit"),
        ]
        text = (
            "One mod for each weapon; the listed ones are borrowed from the core game. "
            "An action is spent even if you fit none."
        )
        self.play.shop(key, title, deals, [PARTS], text)

    def _closed(self, model: Fighter, weapon: Item) -> str:
        most = self.play.book.numbers.grunt_mods
        if any(word in weapon.name.lower() for word in THROWN):
            return "Grenades take no mods"
        if weapon.id in self.modded:
            return "Already modded in this phase"
        if len(self.modded) == self.most_mods:
            return "Each Gun Nut fits only one"
        if model.is_a(GRUNT) and len(sheet.mods(model, weapon)) >= most:
            return f"A Grunt's weapon holds {most}"
        return ""

    def _refusal(self, model: Fighter, weapon: Item, name: str, mod: Mod) -> str:
        if name.casefold() in map(str.casefold, sheet.mods(model, weapon)):
            return "Already fitted"
        short = mod.parts > self.play.crew.count(PARTS)
        return self._closed(model, weapon) or (f"Needs {mod.parts} Parts" if short else "")

    def _listed(self) -> Sequence[Input]:
        choices = tuple(
            Option(
                f"{weapon.id}|{name}",
                name,
                f"{mod.parts} Parts, Rating +{mod.rating}",
                f"{model.name}'s {weapon.name}",
                self._refusal(model, weapon, name, mod),
            )
            for model, weapon in self.weapons()
            for name, mod in self.play.book.mods.get(weapon.name, {}).items()
        )
        return [Pick("mod", "Mod", choices)]

    def _typed(self) -> Sequence[Input]:
        weapons = tuple(
            Option(weapon.id, f"{model.name}'s {weapon.name}", barred=self._closed(model, weapon))
            for model, weapon in self.weapons()
        )
        return [
            Pick("weapon", "Weapon", weapons),
            Text("name", "Mod", longest=40),
            Count("parts", "Parts", low=1, high=99, default=1),
            Count("rating", "Rating added", high=99),
        ]

    def _fit_listed(self, line_id: str, values: Values) -> str:
        weapon_id, name = values["mod"].split("|")
        mod = self.play.book.mods[self.play.crew.item(weapon_id).name][name]
        return self._fit(line_id, weapon_id, name, mod)

    def _fit_typed(self, line_id: str, values: Values) -> str:
        mod = Mod(parts=values["parts"], rating=values["rating"])
        return self._fit(line_id, values["weapon"], values["name"], mod)

    def _fit(self, line_id: str, weapon_id: str, name: str, mod: Mod) -> str:
        found = next(((m, w) for m, w in self.weapons() if w.id == weapon_id), None)
        if found is None:
            raise Refusal("That weapon's model did not play, or is Absent.")
        model, weapon = found
        if reason := self._refusal(model, weapon, name, mod):
            raise Refusal(f"{weapon.name}, {name}: {reason}.")
        self.play.adjust(PARTS, -mod.parts, f"{weapon.name}: {name}")
        fit(self.play, line_id, weapon, name, mod.rating)
        self.modded.add(weapon.id)
        return f"{name} on {model.name}'s {weapon.name}: {mod.parts} Parts"


def fit(play: AnyPlay, mark_id: str, weapon: Item, name: str, rating: int) -> None:
    """A mod is written on its weapon's model, whose Rating it raises."""
    details = {"weapon": weapon.id, "mod": name}
    mark = Mark(id=mark_id, kind=MOD, name=f"{weapon.name}: {name}", value=rating, details=details)
    play.change(AddMark(weapon.holder or "", mark, "Mod"))
