"""Tables of Urban Manhunt, with cards that a test writes for itself."""

from functools import cache

from rules.site.tabletop import Scene
from rules.urban_manhunt import GAME
from tests.rules.tabletop import Table

BOOK = GAME.rulebook()
DEMEANORS = ("typical", "aggressive", "cunning", "cowardly")
SPLIT = "Charge (1-7) or Seek Cover (8-10)"


def slots(*numbers):
    """A Control Card's four slots. Those left out are Action 1."""
    return {key: str(n) for key, n in zip(DEMEANORS, (*numbers, 1, 1, 1, 1), strict=False)}


def a_crim(*actions, name="Crook", demeanor="Typical", **more):
    """A stat card's values. Slots that are left out say Shoot."""
    written = zip((1, 2, 3), (*actions, "Shoot", "Shoot", "Shoot"), strict=False)
    card = {"name": name, "demeanor": demeanor, "move": 7, "reach": 2, "points": 3, **more}
    return card | {f"action_{n}": text for n, text in written}


def a_library():
    return Table(GAME, GAME.companion.kit)


def an_empty_library():
    table = a_library()
    table.scene = Scene(GAME, GAME.companion.kit, _cleared())
    return table


@cache
def _cleared():
    return a_library().tap("clear").scene.stored


class HuntTable(Table):
    """Crims and hunters go by name."""

    def __init__(self, **more):
        super().__init__(GAME, **more)

    def __getitem__(self, name):
        return next(each for each in (*self.state.crims, *self.state.hunters) if each.name == name)

    @property
    def zone(self):
        return [crim.name for crim in self.state.crims]

    @property
    def first_player(self):
        return self.state.hunters[self.state.first_player].name

    def do(self, verb, *names, dice=(), **values):
        return self.tap("_".join([verb, *(str(self[name].id) for name in names)]), *dice, **values)

    def draw(self, *numbers, **card):
        return self.tap("typed", **slots(*numbers), **card)

    def place(self, count=1, crim="Crook"):
        for _ in range(count):
            self.tap("place", crim=crim)
        return self

    def order(self, *dice, crim="Crook 1"):
        return self.do("order", crim, dice=dice)[crim].order

    def pass_turn(self):
        """With no crims in the zone."""
        return self.draw().tap("end_turn")


def gathered(*crims, hunters=("Ada",), kit=None, **more):
    """A hunt about to begin, whose only stat cards are `crims` unless it has a `kit`."""
    table = HuntTable(kit=kit or an_empty_library(), **more).tap("rename_1", name=hunters[0])
    for name in hunters[1:]:
        table.tap("join", name=name)
    for crim in crims:
        table.tap("add_crim", **crim)
    return table


def begun(*actions, **more):
    """Turn 1 before the flip, with a stat card for a Crook."""
    return gathered(a_crim(*actions), **more).tap("begin")


def facing(*actions, **more):
    """Crook 1 is about to take its first slot's action."""
    return begun(*actions, **more).place().draw()
