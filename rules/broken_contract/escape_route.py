"""The companion for the Act: laying its table, its turns and Recovery Phases, and its end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.broken_contract import characters, report
from rules.broken_contract.act import Act, Character, Container, Door, Party, Stage, Team
from rules.broken_contract.actions import Actions
from rules.broken_contract.board import Kind
from rules.broken_contract.book import Book
from rules.broken_contract.setting_up import STAGE, SetUp
from rules.broken_contract.victory import Fate, victory_points
from rules.engine.companion import Companion, Hand, Move, Score
from rules.engine.crew import Crew
from rules.engine.lineups import stats_of

STAND_INS = {Team.BREAKERS: "Breaker", Team.SECURITY: "Officer"}
USUAL_SIDE = 4
USUAL_SEATS = {
    "Breakers": Team.BREAKERS,
    "Black Squadron": Team.SECURITY,
    "Loyalists": Team.SECURITY,
}
CRUSH, ENDING = "crush", "ending"


def start(book: Book, crews: Sequence[Crew], kit: None) -> Act:
    """Crews bring their rosters. With no crews there are blank cards, for the players to name."""
    act = Act(parties={team: Party(name=team) for team in Team})
    for team, crew in zip(Team, crews, strict=False):
        act.parties[team] = Party(name=crew.name, crew=crew.id)
        for member in crew.roster:
            characters.enlist(act, team, member.name, stats_of(member, book), member.id)
    for team in () if crews else Team:
        for n in range(1, USUAL_SIDE + 1):
            characters.enlist(act, team, f"{STAND_INS[team]} {n}", characters.usual_stats(book))
    return act


def moves(act: Act, book: Book) -> Iterator[Move]:
    if act.stage is Stage.OVER:
        return
    if act.stage is Stage.DEPLOY:
        empty = " and ".join(act.parties[team].name for team in Team if not act.team(team))
        barred = f"First add the characters who play for {empty}" if empty else ""
        yield Move(
            "begin", "Begin turn 1", partial(_begin, act), STAGE, barred=barred, leading=True
        )
    if act.is_playing:
        yield from _turn_moves(act, book)
        for who in act.characters:
            yield from Actions(act, book, who).moves()
            yield from characters.status_moves(act, who)
    else:
        yield from SetUp(act, book).moves()
    yield from characters.cast_moves(act, book)


def _turn_moves(act: Act, book: Book) -> Iterator[Move]:
    if act.stage is Stage.TURN:
        yield Move("recover", "Recovery Phase", partial(_recover, act), STAGE, leading=True)
    else:
        label = "End the Act" if _why_it_ends(act, book) else f"Begin turn {act.turn + 1}"
        yield Move("next_turn", label, partial(_close_turn, act, book), STAGE, leading=True)
    yield Move("call_it", "End it now", partial(_end, act, "the players call it"), ENDING)
    for n, door in enumerate(act.doors):
        for who in act.characters if door.crushing else ():
            if not who.has_escaped and who.inside is None:
                make = partial(_crush, book, door, who)
                yield Move(f"crush_{n}_{who.id}", who.name, make, CRUSH, group=door.name)


def _begin(act: Act, hand: Hand) -> None:
    act.doors = [Door(name=name) for name in act.names_of(Kind.DOOR)]
    act.containers = [Container(name=name) for name in act.names_of(Kind.CONTAINER)]
    _open_turn(act, hand)


def _open_turn(act: Act, hand: Hand) -> None:
    act.turn, act.stage = act.turn + 1, Stage.TURN
    for who in act.characters:
        who.ap = who.actions
    for door in act.doors:
        door.crushing = False
    hand.say(f"Turn {act.turn} begins.")


def _recover(act: Act, hand: Hand) -> None:
    act.stage = Stage.RECOVERY
    hand.say(f"The Recovery Phase of turn {act.turn}.")
    for door in act.doors:
        was_moving = door.moving
        door.advance()
        if was_moving:
            hand.say(f"{door.name}: {door.state}.")


def _why_it_ends(act: Act, book: Book) -> str:
    if all(who.out_of_action for who in act.team(Team.BREAKERS)):
        return "no Breaker is left in action"
    return f"turn {act.turn} was the last" if act.turn >= book.numbers.turns else ""


def _close_turn(act: Act, book: Book, hand: Hand) -> None:
    if reason := _why_it_ends(act, book):
        _end(act, reason, hand)
    else:
        _open_turn(act, hand)


def _end(act: Act, reason: str, hand: Hand) -> None:
    act.stage = Stage.OVER
    hand.say(f"The Act is over: {reason}.")


def _crush(book: Book, door: Door, who: Character, hand: Hand) -> None:
    wounds = hand.roll(f"{door.name} comes down on {who.name}: Wounds", "D6")
    hit = f"a Strength {book.numbers.crush_strength} hit for {wounds} Wound{'s' * (wounds > 1)}"
    hand.say(f"{who.name} takes {hit}. Resolve it, then set their health.")


def progress(act: Act, book: Book) -> str:
    if act.is_playing:
        phase = " · Recovery" if act.stage is Stage.RECOVERY else ""
        return f"Turn {act.turn} of {book.numbers.turns}{phase}"
    return "Finished" if act.stage is Stage.OVER else "Setting up"


def standing(act: Act, book: Book) -> list[Score]:
    """Each side's Victory Points, were the Act to end now."""
    breakers, security = (
        [Fate(who.exit, who.is_restrained, who.is_casualty) for who in act.team(team)]
        for team in Team
    )
    totals = victory_points(breakers, security, Team.SECURITY in act.alarm_by, book.numbers)
    return [
        Score(
            replace(total, label=act.parties[team].name),
            act.parties[team].crew,
            report.sheet(act.team(team), total.value),
        )
        for team, total in zip(Team, totals, strict=True)
    ]


ESCAPE_ROUTE: Companion[Act, Book] = Companion(
    key="escape-route",
    name="Escape Route",
    text="Lays out the board, runs the doors and containers, and counts the Victory Points.",
    state_type=Act,
    start=start,
    moves=moves,
    progress=progress,
    scores=lambda act, book: standing(act, book) if act.stage is Stage.OVER else (),
    seats=tuple(Team),
    usual_seats=USUAL_SEATS,
    pieces=("character_",),
    lost=report.lost,
)
