"""The gazette's ways of saying things. None says more than the names and figures put into it."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

PHRASES = {
    "win": (
        "{winners} beat {losers}",
        "{winners} see off {losers}",
        "{losers} fall to {winners}",
        "{winners} get the better of {losers}",
        "Victory for {winners}",
    ),
    "won": (
        "{winners} beat {losers}{how}.",
        "{losers} were beaten by {winners}{how}.",
        "{winners} met {losers}{how}, and won.",
        "The day went to {winners}, who faced {losers}{how}.",
    ),
    "draw": ("Honours even for {sides}", "{sides} draw", "Nothing between {sides}"),
    "drew": ("{sides} fought to a draw{how}.", "No winner emerged when {sides} met{how}."),
    "forfeit": ("{losers} forfeit to {winners}", "A walkover for {winners}"),
    "upset": (
        "{winners} stun {losers}",
        "Underdogs {winners} topple {losers}",
        "{losers} humbled by {winners}",
    ),
    "odds": (
        "They went in with a {measure} of {low} against {high}.",
        "On paper it was {high} to {low} against them, by {measure}.",
    ),
    "seizure": (
        "{taker} seize {place}",
        "{place} falls to {taker}",
        "{holder} driven out of {place}",
        "{taker} wrest {place} from {holder}",
    ),
    "seized": (
        "The {stake} passes from {holder} to {taker}.",
        "It cost {holder} the {stake}, which went to {taker}.",
    ),
    "claim": ("{taker} claim {place}", "{place} goes to {taker}", "{taker} move into {place}"),
    "claimed": (
        "The {stake}, which nobody held, went to {taker}.",
        "{taker} came away with the {stake}.",
    ),
    "defence": ("{holder} hold {place}", "{place} stays with {holder}"),
    "defended": ("The {stake} stayed with {holder}.", "{holder} kept the {stake}."),
    "death": (
        "{name} is dead",
        "{crew} lose {name}",
        "The end of {name}",
        "No more {battles} for {name}",
    ),
    "died": (
        "{name}, {profile} of {crew}, died{when}.",
        "{crew} lost {name}, their {profile}{comma}{when}.",
    ),
    "streak": (
        "{number} in a row for {crew}",
        "Who can stop {crew}?",
        "{crew} keep winning",
    ),
    "slump": ("Hard times for {crew}", "{crew} keep losing"),
    "run ended": ("The run of {crew} is over", "{crew} stopped at last"),
    "new leader": ("{crew} go top", "{crew} take the lead", "New leaders: {crew}"),
    "climb": ("{crew} on the rise", "{crew} climb to {place}"),
    "slide": ("{crew} slip to {place}", "{crew} lose ground in the table"),
    "quiet": ("All quiet", "A lull in the fighting", "No fighting to report"),
}


class Pen:
    """Goes through every way of saying a thing before it repeats one. A `seed` writes one way."""

    def __init__(self, seed: str) -> None:
        self._ways: dict[str, Iterator[str]] = {
            kind: cycle(Random(f"{seed} {kind}").sample(ways, len(ways)))
            for kind, ways in PHRASES.items()
        }

    def __call__(self, kind: str, **facts: object) -> str:
        return next(self._ways[kind]).format(**facts)
