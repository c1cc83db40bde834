"""Tables of Escape Route, and the placement rules restated apart from the board's own."""

from functools import cache

from rules.broken_contract import GAME
from rules.site.tabletop import Scene
from tests.rules.tabletop import Table

BOOK = GAME.rulebook()
CONTAINER, BARRICADE, DOOR = 1, 2, 3
BREAKERS, OFFICERS = (1, 2, 3, 4), (5, 6, 7, 8)
TOWARD = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
BACK = {"n": "s", "e": "w", "s": "n", "w": "e"}


class ActTable(Table):
    """Characters go by id: the Breakers are 1 to 4, and Security 5 to 8."""

    def __init__(self, **more):
        super().__init__(GAME, **more)

    def __getitem__(self, number):
        return next(who for who in self.state.characters if who.id == number)

    @property
    def board(self):
        return self.scene.stored["board"]

    @property
    def door(self):
        return self.state.doors[0]

    def taps(self, *keys):
        for key in keys:
            self.tap(key)
        return self

    def pass_turns(self, count=1):
        return self.taps(*["recover", "next_turn"] * count)

    def final_points(self):
        return tuple(self.tap("call_it").points.values())


def rolled(exits=1, tiles=(1, 1, 1), obstacles=(DOOR,), **more):
    return ActTable(**more).tap("roll", exits, *tiles, len(obstacles), *obstacles)


def by_hand(*squares, **dice):
    return rolled(**dice).taps("by_hand", *(f"lay_{x}_{y}" for x, y in squares))


def corridor(**dice):
    """Three tiles running east from the start, ready for their exits."""
    return by_hand((1, 0), (2, 0), **dice).tap("done")


def with_an_exit(*obstacles):
    return corridor(obstacles=obstacles).tap("exit_tile_2_0_e")


def deployed(**more):
    """A corridor with exits east and north, a door across each of two passages, and a container."""
    table = corridor(exits=2, obstacles=(DOOR, DOOR, CONTAINER), **more)
    table.taps("exit_tile_2_0_e", "exit_tile_2_0_n", "place_tile_2_0_e", "place_tile_1_0_e")
    return table.taps("place_tile_1_0_n", "alarm_tile_1_0")


def in_play(**numbers):
    """Turn 1 on that board. Breaker 1 has a Key Card."""
    table = ActTable()
    table.scene = Scene(GAME, GAME.companion, _first_turn(**numbers))
    return table


@cache
def _first_turn(**numbers):
    return deployed(**numbers).tap("edit_1", key_card=True).tap("begin").scene.stored


def beyond(at, side):
    return at[0] + TOWARD[side][0], at[1] + TOWARD[side][1]


def check_legal(board):
    """`board` is plain JSON, as the set-up tool gives it."""
    tiles = {(tile["x"], tile["y"]): tile["open"] for tile in board["tiles"]}
    start = tuple(board["start"])
    exits = {(tuple(each["tile"]), each["side"]) for each in board["exits"]}
    assert 3 <= len(tiles) == len(board["tiles"]) <= 9
    assert 1 <= len(exits) == len(board["exits"]) <= 3

    openings = {(at, side) for at, sides in tiles.items() for side in sides}
    assert exits == {(at, side) for at, side in openings if beyond(at, side) not in tiles}
    assert all((beyond(at, side), BACK[side]) in openings for at, side in openings - exits)

    def within_a_step(of):
        return of | {beyond(at, side) for at, side in openings - exits if at in of}

    near = reached = within_a_step({start})
    for _ in tiles:
        reached = within_a_step(reached)
    assert reached == set(tiles)
    assert not any(at in near for at, _ in exits)
    assert tuple(board["alarm"]) in near - {start}

    placed = [(tuple(each["tile"]), each["side"]) for each in board["obstacles"]]
    assert len(set(placed)) == len(placed) <= 3
    doorways = []
    for (at, side), obstacle in zip(placed, board["obstacles"], strict=True):
        assert at in set(tiles) - {start}
        assert obstacle["kind"] == "container" or (at, side) in openings
        assert obstacle["inches"] in ((2, 4) if obstacle["kind"] == "barricade" else (None,))
        if obstacle["kind"] == "door":
            assert (beyond(at, side), BACK[side]) not in doorways
            doorways.append((at, side))
