"""What the page of an Act shows."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.broken_contract import characters
from rules.broken_contract.act import Act, Character, Health, Party, Stage, Team
from rules.broken_contract.actions import AP, FOUND
from rules.broken_contract.board import Kind, Obstacle
from rules.broken_contract.escape_route import standing
from rules.broken_contract.setting_up import about_tile
from rules.engine.companion import Move, Score
from rules.site.tabletop import Scene
from scenarios.broken_contract.drawing import SQUARE, Box, Drawing
from scenarios.controls import Controls, Group, buttons

PROMPTS = {
    Stage.DICE: "Roll for the exits, the tiles and the obstacles, with your dice or ours.",
    Stage.LAYOUT: "Have a legal board drawn for these dice, or lay it tile by tile.",
    Stage.TILES: "Breakers: tap + to lay a tile ({tiles} of {allowance.tiles} are down). "
    "Tap a tile to open or wall off its sides.",
    Stage.EXITS: "Breakers: tap the tile for exit {exit} of {allowance.exits}.",
    Stage.OBSTACLES: "Security: tap the tile for a {obstacle}.",
    Stage.ALARM: "Security: tap the tile for the Alarm, next to the start.",
    Stage.DEPLOY: "Build the board, name your characters and deploy them.",
    Stage.TURN: "Tap a character to act, or to change their status.",
    Stage.RECOVERY: "Make your recovery rolls, and update each status.",
}
MEASURES = {
    Kind.CONTAINER: "along a wall, with a 1.5″ path around it",
    Kind.BARRICADE: "at least 1″ from every tile edge",
    Kind.DOOR: "across the 4″ passage, with its Key Pad on a wall within 2″",
}


@dataclass(frozen=True)
class Target:
    """Somewhere to tap on the board. It makes its `move`, or else opens the moves `about` it."""

    box: Box
    label: str
    about: str = ""
    move: Move | None = None


@dataclass(frozen=True)
class Teammate:
    """A character's row. `spend` is there for the commonest tap of all."""

    who: Character
    about: str
    badges: list[str]
    spend: Move | None
    groups: list[Group]
    is_open: bool

    @property
    def pips(self) -> list[bool]:
        return [n < self.who.ap for n in range(self.who.actions)]


@dataclass(frozen=True)
class TeamSheet:
    team: Team
    party: Party
    score: Score
    seats: list[Teammate]
    groups: list[Group]


class ActScreen:
    template = "scenarios/broken_contract/act.html"

    def __init__(self, scene: Scene, controls: Controls, at: str) -> None:
        self.act: Act = scene.state
        self.book = scene.book
        self.controls = controls
        self.at = at
        has_board = self.act.stage not in (Stage.DICE, Stage.LAYOUT)
        self.drawing = Drawing(self.act) if has_board else None
        self.stage = "play" if self.act.is_playing else self.act.stage

    @property
    def prompt(self) -> str:
        act = self.act
        return PROMPTS.get(act.stage, "").format(
            allowance=act.allowance,
            tiles=len(act.board.tiles),
            exit=len(act.board.exits) + 1,
            obstacle=act.unplaced[0].printed if act.unplaced else "",
        )

    @property
    def targets(self) -> Iterator[Target]:
        board = self.act.board
        lays = {move.key: move for move in buttons(self.controls["square"], "")}
        for x, y in board.free_squares():
            if (move := lays.get(f"lay_{x}_{y}")) and not move.barred:
                yield Target(SQUARE.on((x, y)), move.label, move=move)
        for tile in board.tiles:
            box, name, about = SQUARE.on(tile.at), board.name(tile.at), about_tile(tile.at)
            if self.act.stage is Stage.ALARM:
                for move in buttons(self.controls[about], ""):
                    yield Target(box, f"Put the Alarm on {name}", move=move)
            elif self.act.stage in (Stage.TILES, Stage.EXITS, Stage.OBSTACLES):
                yield Target(box, name.capitalize(), about)

    @property
    def chosen_tile(self) -> tuple[str, list[Group]] | None:
        target = next((t for t in self.targets if t.about and t.about == self.at), None)
        return (target.label, self.controls[self.at]) if target else None

    @property
    def placements(self) -> Iterator[tuple[str, str]]:
        """The board in words, with the distances to respect."""
        board = self.act.board
        yield "Breakers", "Anywhere on the start tile, at least 3″ from any obstacle."
        yield "Security", "On any tile that has an exit."
        for number, way in enumerate(board.exits, start=1):
            yield f"Exit {number}", f"{way.side.word.capitalize()} edge of {board.name(way.tile)}."
        for obstacle, name in zip(board.obstacles, self.act.obstacle_names(), strict=True):
            yield name, self._placement(obstacle)
        if board.alarm:
            yield "Alarm", f"On any wall of {board.name(board.alarm)}."

    def _placement(self, obstacle: Obstacle) -> str:
        where = f"{obstacle.side.word.capitalize()} side of {self.act.board.name(obstacle.tile)}"
        length = f"{obstacle.inches}″ long and " if obstacle.inches else ""
        return f"{where}, {length}{MEASURES[obstacle.kind]}."

    @property
    def barricades(self) -> list[str]:
        return self.act.names_of(Kind.BARRICADE)

    @property
    def teams(self) -> Iterator[TeamSheet]:
        for team, score in zip(Team, standing(self.act, self.book), strict=True):
            seats = [self._seat(who) for who in self.act.team(team)]
            yield TeamSheet(team, self.act.parties[team], score, seats, self.controls[team.lower()])

    def _seat(self, who: Character) -> Teammate:
        about = characters.about(who)
        groups = self.controls[about]
        spend = next((m for m in buttons(groups, AP) if m.key == f"spend_{who.id}"), None)
        is_open = self.at == about or bool(buttons(groups, FOUND))
        return Teammate(who, about, self._badges(who), spend, groups, is_open)

    def _badges(self, who: Character) -> list[str]:
        if who.exit is not None:
            return [f"Escaped by exit {who.exit + 1}"]
        marks = (
            who.health is not Health.ACTIVE and who.health,
            who.is_restrained and who.hold,
            who.prone and "Prone",
            who.focused and "Focused",
            who.inside is not None and f"In {self.act.containers[who.inside].name}",
            who.finding and "Has a find to pick",
        )
        return [mark for mark in marks if isinstance(mark, str)]
