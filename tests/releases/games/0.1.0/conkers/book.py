"""The shape of the rulebook, which the TOML file beside this one fills."""

from rules.engine.lineups import LineUpBook
from rules.engine.rulebook import Amount, Data, Row, Table


class Numbers(Data):
    glory_for_a_win: Amount


class Welcome(Row):
    glory: Amount = 0


class Book(LineUpBook):
    numbers: Numbers
    walk_home: Table[Welcome]
