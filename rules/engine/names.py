"""Fighters' names: suggesting one, and telling namesakes apart."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from zlib import crc32

from rules.engine.crew import Crew

LONGEST = 60
NAMES = (
    *("Ash", "Bex", "Brannock", "Cinder", "Corvin", "Dagga", "Drusk", "Elka", "Fenn", "Flint"),
    *("Gash", "Grell", "Hask", "Ilse", "Jax", "Jorra", "Kessa", "Krag", "Lug", "Lyra", "Mab"),
    *("Marl", "Nix", "Odo", "Orla", "Pike", "Quill", "Rook", "Rusk", "Sable", "Skarn", "Tace"),
    *("Tull", "Ulla", "Varn", "Vex", "Wick", "Yara", "Zed", "Zora"),
)


def suggested(crew: Crew) -> str:
    """One that nobody in the crew has had, while there is one. Each crew has its own order."""
    used = {fighter.name for fighter in crew.fighters.values()}
    return min(NAMES, key=lambda name: (name in used, crc32(f"{name}{crew.id}".encode())))


def unique(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, or else "Vex 2", "Vex 3" and so on."""
    folded = {each.casefold() for each in taken}
    names = (f"{name[: LONGEST - 4]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if each.casefold() not in folded)


def namesakes(crew: Crew) -> dict[str, str]:
    """By id, "Vex #1" and "Vex #2" for fighters who share a name, in the order that they joined."""
    sharing = Counter(fighter.name for fighter in crew.fighters.values())
    if len(sharing) == len(crew.fighters):
        return {}
    so_far, found = Counter[str](), {}
    for fighter in (each for each in crew.everyone if sharing[each.name] > 1):
        so_far[fighter.name] += 1
        found[fighter.id] = f"{fighter.name} #{so_far[fighter.name]}"
    return found
