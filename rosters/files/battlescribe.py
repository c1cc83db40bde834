"""Rosters from BattleScribe and New Recruit, whose XML and JSON are the same tree."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rules.engine.listings import MOST_MODELS, Kit, Listed, Listing, copies, objects_at, text_at
from rules.engine.loose_text import (
    LARGEST,
    Health,
    folded,
    health_in,
    number_in,
    quoted,
    whole_number,
)
from rules.engine.refusal import Refusal

Node = Mapping[str, Any]
MONEY = ("credits", "caps", "gold", "gc", "pts", "points")
EXPERIENCE = ("xp", "exp", "experience")
XP = re.compile(r"(1 |unspent |earned |total )?(xp|exp|experience)( points?)?")
LEAST_STATS = 4
MOST_SELECTIONS = 3000


def read(data: Node) -> Listing | None:
    roster = data.get("roster")
    if not isinstance(roster, dict):
        return None
    forces, warnings = list(_within(roster, "forces")), []
    selections = [each for force in forces for each in objects_at(force, "selections")]
    nested = [each for force in forces for each in _within(force, "selections")]
    if len(nested) > MOST_SELECTIONS:
        raise Refusal(f"A roster can have at most {MOST_SELECTIONS:,} selections.")
    money = _money([roster, *nested])
    costs = (cost for each in nested for cost in objects_at(each, "costs"))
    spent = {folded(text_at(c, "name")) for c in costs if number_in(text_at(c, "value"))}
    if others := sorted(spent - {money, *EXPERIENCE}):
        warnings.append(f"Costs are read in {quoted(money)}, not in {quoted(', '.join(others))}.")
    models: list[Listed] = []
    stash: list[Kit] = []
    standing = {}
    for selection in selections:
        name = text_at(selection, "name")
        if _is_model(selection) or _members(selection):
            models += _models(selection, money)
        elif "stash" in folded(name).split() and (held := _Chosen([selection], money).gear):
            stash += held
        elif folded(name) == "reputation":
            standing["reputation"] = _number(selection)
        elif (cost := _cost(selection, money)) > 0:
            stash.append(Kit(name or "Unnamed", cost))
            warnings.append(f"{quoted(name)} costs {cost} but is not a model, so it is stashed.")
        else:
            warnings.append(f"{quoted(name)} is not a model, so it is skipped.")
        if len(models) > MOST_MODELS:
            raise Refusal(f"A roster can have at most {MOST_MODELS} models.")
    return Listing(
        name=text_at(roster, "name"),
        faction=text_at(forces[0], "catalogueName") if forces else "",
        system=text_at(roster, "gameSystemName"),
        models=tuple(models),
        stash=tuple(stash),
        standing=standing,
        warnings=tuple(warnings),
    )


def _models(
    selection: Node, money: str, extra: int = 0, units: Sequence[Node] = ()
) -> list[Listed]:
    """A selection's models. Whatever a unit has or costs beyond its members goes on the first."""
    cost, name = _cost(selection, money) + extra, text_at(selection, "name")
    if members := [] if text_at(selection, "type") == "model" else _members(selection):
        if sum(_number(member) for member in members) > MOST_MODELS:
            raise Refusal(f"A roster can have at most {MOST_MODELS} models.")
        spare = cost - sum(_cost(member, money) for member in members)
        own = [each for each in objects_at(selection, "selections") if each not in members]
        unit = {**selection, "selections": own}
        if len(members) > 1:
            unit["customName"] = ""
        first, *others = members
        return [
            *_models(first, money, spare, (*units, unit)),
            *(model for each in others for model in _models(each, money)),
        ]
    count, whole = max(1, _number(selection)), (selection, *units)
    if count > MOST_MODELS or not 0 <= cost <= LARGEST or not name:
        raise Refusal(f"The model {quoted(name)} has no name, or an impossible number or cost.")
    chosen = _Chosen(whole, money, count)
    stats = next(filter(None, map(_stats, whole)), {})
    categories = (category for each in whole for category in objects_at(each, "categories"))
    primary = [c for c in categories if text_at(c, "primary").casefold() in ("true", "1")]
    xp = [
        chosen.xp,
        *(n for key, n in stats.items() if folded(key) in EXPERIENCE),
        *(sum(_cost(each, kind) for each in whole) // count for kind in EXPERIENCE),
    ]
    return [
        Listed(
            name=next(filter(None, (text_at(each, "customName") for each in whole)), name),
            type=name,
            role=" ".join(text_at(category, "name") for category in primary),
            cost=cost // count + (n < cost % count),
            xp=next((each for each in xp if each > 0), None),
            status=chosen.status,
            stats=stats,
            gear=tuple(chosen.gear),
            skills=tuple(chosen.skills),
            injuries=tuple(chosen.injuries),
        )
        for n in range(count)
    ]


class _Chosen:
    """What is selected for each of `count` models.

    The schema calls all of it an upgrade, so each is told by the words on it and above it.
    """

    def __init__(self, owners: Iterable[Node], money: str, count: int = 1) -> None:
        self.money, self.count = money, count
        self.gear: list[Kit] = []
        self.skills: list[str] = []
        self.injuries: list[str] = []
        self.xp, self.status = 0, ""
        for owner in owners:
            self._take_within(owner, "")

    def _take_within(self, parent: Node, above: str) -> None:
        for each in objects_at(parent, "selections"):
            if text_at(each, "number") == "0" or not (title := text_at(each, "name")):
                continue
            kinds = [text_at(profile, "typeName") for profile in objects_at(each, "profiles")]
            filed = [text_at(category, "name") for category in objects_at(each, "categories")]
            about = folded(" ".join([above, text_at(each, "group"), *kinds, *filed]))
            if each.get("selections") and not (kinds or _own_cost(each, self.money)):
                if not self._take_xp(each):
                    self._take_within(each, f"{about} {title}")
            else:
                self._take(each, title, about)
                self._take_within(each, above)

    def _take_xp(self, selection: Node) -> bool:
        if is_xp := bool(XP.fullmatch(folded(text_at(selection, "name")))):
            inner = objects_at(selection, "selections")
            self.xp += sum(map(_number, inner or [selection])) // self.count
        return is_xp

    def _take(self, selection: Node, title: str, about: str) -> None:
        price, many = _own_cost(selection, self.money), _number(selection)
        each = max(1, many // self.count)
        if self._take_xp(selection):
            return
        if re.search(r"\b(injur|scars?\b)", about):
            self.injuries += [kit.name for kit in copies(Kit(title), each)]
        elif health_in(title) not in (None, Health.ACTIVE) and len(title.split()) < 3 and not price:
            self.status = title
        elif "weapon" not in about and re.search("skill|abilit|perk|advance|power", about):
            self.skills.append(title)
        else:
            self.gear += copies(Kit(title, round(price / many) if price >= 0 else None), each)


def _is_model(selection: Node) -> bool:
    """Some catalogues call a lone model a unit."""
    return text_at(selection, "type") in ("model", "unit")


def _members(selection: Node) -> list[Node]:
    return [
        each for each in objects_at(selection, "selections") if _is_model(each) or _members(each)
    ]


def _within(node: Node, key: str) -> Iterator[Node]:
    for inner in objects_at(node, key):
        yield inner
        yield from _within(inner, key)


def _number(selection: Node) -> int:
    where = f"The number of {quoted(text_at(selection, 'name'))}"
    return whole_number(text_at(selection, "number"), where) or 1


def _money(nodes: list[Node]) -> str:
    """Which of a roster's kinds of cost is what models are bought with."""
    kinds = [folded(text_at(cost, "name")) for node in nodes for cost in objects_at(node, "costs")]
    return next((kind for kind in (*MONEY, *kinds) if kind in kinds), "")


def _cost(selection: Node, kind: str) -> int:
    nested = (selection, *_within(selection, "selections"))
    return round(sum(_own_cost(each, kind) for each in nested))


def _own_cost(selection: Node, kind: str) -> float:
    for cost in objects_at(selection, "costs"):
        if folded(text_at(cost, "name")) == kind:
            try:
                value = float(text_at(cost, "value").replace(",", ".") or 0)
            except ValueError:
                value = math.nan
            if not abs(value) <= LARGEST:
                name = quoted(text_at(selection, "name"))
                raise Refusal(f"The cost of {name} is not a number up to {LARGEST:,}.")
            return value
    return 0


def _stats(selection: Node) -> dict[str, int]:
    """The model's own profile is the one with the most numbers."""
    lines = [
        {
            text_at(cell, "name"): number
            for cell in objects_at(profile, "characteristics")
            if (number := number_in(text_at(cell, "$text") or text_at(cell, "value"))) is not None
        }
        for profile in objects_at(selection, "profiles")
        if not re.search("weapon|gear", folded(text_at(profile, "typeName")))
    ]
    return max((line for line in lines if len(line) >= LEAST_STATS), key=len, default={})
