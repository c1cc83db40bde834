"""The opening balance of a crew that moves in mid-season. Nothing is rolled or paid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from rules.engine.arrivals import admit, enter_campaign
from rules.engine.changes import Add
from rules.engine.crew import Crew, Holding
from rules.engine.facts import Arrival, FoundingFacts
from rules.engine.fields import clean_values
from rules.engine.game import AnyGame
from rules.engine.listings import Kit, Listing
from rules.engine.loose_text import counted_name, quoted, same_name
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook
from rules.engine.script import Run
from rules.site.one_off import run_once

REASON = "Moved in"
MOST_HOLDINGS = 100


@dataclass(frozen=True)
class Balance:
    """`figures` are by counter, as the standings show them. `answers` are to `settling`."""

    figures: Mapping[str, int] = field(default_factory=dict)
    holdings: Sequence[str] = ()
    stash: Sequence[Kit] = ()
    answers: Mapping[str, str] = field(default_factory=dict)


def opening(
    crew: Crew, roster: Crew, balance: Balance, game: AnyGame, book: Rulebook, namespace: UUID
) -> Run:
    """What makes a blank `crew` of a file's `roster`. Its holdings are the balance's alone."""

    def move_in(play: Play[Rulebook, Any]) -> None:
        admit(play)
        if balance.stash:
            game.importing.enrol(play, Listing(models=(), stash=tuple(balance.stash)))
        questions = game.importing.settling(roster, book)
        game.importing.settle_in(play, clean_values(questions, balance.answers, within="answers"))
        fixed = [held.name for held in play.crew.held]
        names = [name for name in balance.holdings if not same_name(name, fixed)]
        for n, name in enumerate(holdings_called(names, game, book)):
            play.change(Add(Holding(id=play.new_id("holding", n), name=name), REASON))
        for key, wanted in balance.figures.items():
            _set(play, game, key, wanted)
        enter_campaign(play)

    arrival = Arrival(replace(roster, holdings={h.id: h for h in roster.held if h.fixed}))
    return run_once(move_in, crew, game, book, namespace, FoundingFacts(arrival=arrival))


def holdings_called(names: Sequence[str], game: AnyGame, book: Rulebook) -> list[str]:
    """As the rulebook spells them. `Tunnels x2` is two."""
    kinds, found = game.stakes.kinds(book) if game.stakes else {}, []
    for text in names:
        count, name = counted_name(text)
        if not (known := same_name(name, kinds)):
            raise Refusal(f"{quoted(name)} is not one of this game’s {game.words.holdings}.")
        found += [known] * count
        if len(found) > MOST_HOLDINGS:
            raise Refusal(f"That is more than {MOST_HOLDINGS} {game.words.holdings}.")
    return found


def _set(play: Play[Rulebook, Any], game: AnyGame, key: str, wanted: int) -> None:
    """A total may add to its counter, as a holding does to Reputation, so only the rest is kept."""
    counter = next((each for each in game.crew_counters if each.key == key), None)
    if counter is None:
        raise Refusal(f"{game.name} does not count {quoted(key)}.")
    own = play.crew.count(key)
    shown = game.figures(play.crew, play.book).get(key, own)
    if wanted < (least := counter.floor + shown - own):
        raise Refusal(f"Its {counter.label} must be at least {least}.")
    play.adjust(key, wanted - shown, REASON)
