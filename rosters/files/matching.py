"""Matching a listing to the catalogue: its faction, each model's profile, and who leads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.engine.fields import Option
from rules.engine.game import AnyGame
from rules.engine.listings import (
    LONGEST_NAME,
    MOST_MODELS,
    MOST_ON_A_MODEL,
    Kit,
    Listed,
    Listing,
    check_item_count,
)
from rules.engine.loose_text import Health, folded, nearest_name, quoted, same_name
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook

CUSTOM = "custom:"


@dataclass(frozen=True)
class TypeMatch:
    """What a file's models of one `type` are taken for: a profile, or `custom:` and a rank."""

    type: str
    taken_for: str


def within_limits(listing: Listing, warnings: list[str]) -> Listing:
    """Refuse too much of anything, shorten long names, and number models that share one."""

    def short(name: str) -> str:
        if len(name) > LONGEST_NAME:
            warnings.append(f"{quoted(name)} is cut to {LONGEST_NAME} characters.")
        return name[:LONGEST_NAME].rstrip()

    def kits(held: Sequence[Kit]) -> tuple[Kit, ...]:
        return tuple(replace(kit, name=short(kit.name)) for kit in held)

    if len(listing.models) > MOST_MODELS:
        raise Refusal(f"A roster can have at most {MOST_MODELS} models.")
    check_item_count(len(listing.stash) + sum(len(model.gear) for model in listing.models))
    names = [short(model.name) for model in listing.models]
    times, taken, models = Counter(map(str.casefold, names)), set(map(str.casefold, names)), []
    for name, model in zip(names, listing.models, strict=True):
        if max(map(len, (model.gear, model.skills, model.injuries))) > MOST_ON_A_MODEL:
            raise Refusal(f"{name} has more than {MOST_ON_A_MODEL} items, skills or injuries.")
        numbered = (f"{name} {n}" for n in range(1, 2 * MOST_MODELS))
        if times[name.casefold()] > 1:
            own = next(each for each in numbered if each.casefold() not in taken)
            taken.add(own.casefold())
        else:
            own = name
        models.append(
            replace(
                model,
                name=own,
                type=short(model.type) or name * (own != name),
                role=model.role[:LONGEST_NAME],
                gear=kits(model.gear),
                skills=tuple(map(short, model.skills)),
                injuries=tuple(map(short, model.injuries)),
            )
        )
    return replace(
        listing, name=short(listing.name), models=tuple(models), stash=kits(listing.stash)
    )


def likeliest_faction(listing: Listing, game: AnyGame, book: Rulebook, warnings: list[str]) -> str:
    factions = [option.key for option in game.factions(book)]
    if named := factions[0] if len(factions) == 1 else nearest_name(listing.faction, factions):
        return named

    # A bare rank, such as Leader, is in the names of several lists' profiles and points to none.
    ranks = {"leader", *map(folded, game.importing.ranks)}
    telling = [model for model in listing.models if folded(model.type) not in ranks]

    def known(faction: str) -> int:
        profiles = game.importing.profiles(book, faction)
        return sum(bool(_profile_of(model, profiles, faction)) for model in telling)

    best = max(factions, key=known)
    if 2 * known(best) <= len(telling):
        best = next((f for f in factions[::-1] if not game.importing.profiles(book, f)), best)
    warnings.append(f"The file names no known {game.words.faction}, so “{best}” is assumed.")
    return best


def _profile_of(model: Listed, profiles: Mapping[str, bool], faction: str) -> str:
    """A type may be part of a profile's name. A model's own name must hold all of it."""
    if model.type:
        return nearest_name(model.type, profiles, faction)
    said = set(folded(f"{model.name} {faction}").split())
    return nearest_name(
        model.name, (p for p in profiles if set(folded(p).split()) <= said), faction
    )


def choices(game: AnyGame, book: Rulebook, faction: str) -> tuple[Option, ...]:
    profiles = game.importing.profiles(book, faction)
    return (
        *(Option(name, name, group="In the catalogue") for name in profiles),
        *(Option(CUSTOM + rank, f"Custom {rank}", group="Custom") for rank in game.importing.ranks),
    )


def matched(
    models: Sequence[Listed],
    game: AnyGame,
    profiles: Mapping[str, bool],
    faction: str,
    told: Mapping[str, str],
    warnings: list[str],
) -> tuple[list[Listed], list[TypeMatch]]:
    ranks, done, matches = game.importing.ranks, [], {}
    if not ranks:
        return list(models), []
    for model in models:
        called = model.type or model.name
        label = f"{called} ({model.role})" if model.role else called
        words = folded(f"{called} {model.role}").split()
        # Six letters find a rank in its plural too.
        said = (
            rank for rank in ranks if any(w.startswith(folded(rank).split()[0][:6]) for w in words)
        )
        rank = model.role if model.role in ranks else next(said, ranks[0])
        guess = _profile_of(model, profiles, faction) or CUSTOM + rank
        taken_for = matches[label] = told.get(label, guess)
        if taken_for in profiles:
            done.append(replace(model, profile=taken_for))
            if taken_for == guess and not same_name(called, [guess]):
                warnings.append(f"{quoted(called)} is taken for {guess}.")
        elif taken_for.removeprefix(CUSTOM) in ranks:
            done.append(replace(model, rank=taken_for.removeprefix(CUSTOM)))
        else:
            raise Refusal(f"{faction} has no profile {quoted(taken_for)}.", field="profiles")
    if unknown := told.keys() - matches.keys():
        raise Refusal(f"The file has no type {quoted(min(unknown))}.", field="profiles")
    if profiles and (custom := dict.fromkeys(m.type or m.name for m in done if not m.profile)):
        warnings.append(f"Not in the catalogue, so kept as custom: {', '.join(custom)}.")
    return done, [TypeMatch(*pair) for pair in matches.items()]


def led(
    models: Sequence[Listed], profiles: Mapping[str, bool], told: str, warnings: list[str]
) -> list[Listed]:
    """The models, with exactly one of the living as Leader."""
    living = [model for model in models if model.health != Health.DEAD]
    living = [model for model in living if folded(model.rank) != "vehicle"] or living

    def claims(model: Listed) -> bool:
        return (
            profiles.get(model.profile) or "leader" in folded(f"{model.type} {model.role}").split()
        )

    guess = next(filter(claims, living), None) or max(living, key=lambda model: model.cost or 0)
    leader = next((model for model in living if model.name == (told or guess.name)), None)
    if leader is None:
        raise Refusal(f"Nobody living is called {quoted(told)}.", field="leader")
    if leader is guess and not claims(leader):
        warnings.append(f"The file names no Leader, so {leader.name} leads.")
    return [replace(model, leads=model is leader) for model in models]
