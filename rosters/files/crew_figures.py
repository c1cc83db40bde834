"""A sheet about whole crews: each one's player, money, standing and holdings."""

from dataclasses import dataclass, field

from rosters.files.layouts import Layout, Meaning, Pointers, SheetRow, headings, lay_out
from rosters.files.sheets import Sheet, parted
from rules.engine.game import AnyGame
from rules.engine.loose_text import folded, is_blank, number_in

MONEY = "credits, creds, caps, gold, funds, cash, money, stash credits, credits in stash"
OF_MODELS = "fighter, fighter name, model, model name, character, ganger, profile, role, weapons"
NOBODYS = ("unclaimed", "nobody", "free", "pool")


@dataclass
class Figures:
    """`counters` go by key."""

    player: str = ""
    faction: str = ""
    counters: dict[str, int] = field(default_factory=dict)
    holdings: list[str] = field(default_factory=list)
    stash: list[str] = field(default_factory=list)


def table_in(sheet: Sheet, game: AnyGame) -> Layout | None:
    """None for a sheet of models, whose "Name" and "Credits" are a model's own."""
    layout = lay_out([sheet], sheet, _meanings(game), Pointers())
    whose = next((column for column in layout.columns if column.meaning == "crew"), None)
    if whose is None or layout.has("models"):
        return None
    own = {c.meaning for c in layout.columns} & {"holdings", *(c.key for c in game.crew_counters)}
    if folded(whose.heading) == "name":
        return layout if own and (layout.has("player") or layout.has("holdings")) else None
    names_models = any(folded(column.heading) == "name" for column in layout.columns)
    return layout if (own or layout.has("player")) and not names_models else None


def read(table: Layout, game: AnyGame, found: dict[str, Figures], warnings: list[str]) -> None:
    """Add to what is `found` for each crew, by its name. Unclaimed holdings go under ""."""
    for row in table.below():
        if row.is_rule or row.repeats_headings or folded(row.filled[0]) in ("total", "totals"):
            continue
        row.check_for_errors()
        name = row.text("crew")
        figures = found.setdefault(
            "" if is_blank(name) or folded(name) in NOBODYS else name, Figures()
        )
        figures.player = row.text("player") or figures.player
        figures.faction = row.text("faction") or figures.faction
        for counter in game.crew_counters:
            if (amount := row.whole(counter.key)) is not None:
                figures.counters[counter.key] = amount
        _take_lists(row, game, figures, warnings)


def _take_lists(row: SheetRow, game: AnyGame, figures: Figures, warnings: list[str]) -> None:
    for text in row.texts("holdings"):
        if number_in(text) is None:
            figures.holdings += parted(text)
        else:
            warnings.append(f"{row.where('holdings')} gives a count, and names are needed.")
    for text in row.texts("stash"):
        if (amount := number_in(text)) is None:
            figures.stash += parted(text)
        elif game.purse and game.purse.key not in figures.counters:
            figures.counters[game.purse.key] = amount
        else:
            warnings.append(f"{row.where('stash')} gives a figure, and names are needed.")


def _meanings(game: AnyGame) -> list[Meaning]:
    words = game.words
    crews = f"{words.crew}, {words.crew} name, gang, gang name, crew, warband, held by, holder"
    also = {"reputation": "rep", **({game.purse.key: MONEY} if game.purse else {})}
    return [
        Meaning("crew", words.crew, headings(crews, "owner, controlled by, name")),
        Meaning("models", words.fighter, headings(OF_MODELS, words.fighter, "cost, gear, wargear")),
        Meaning("player", "Player", headings("player, player name")),
        Meaning(
            "faction", words.faction, headings("faction, house, gang type, type", words.faction)
        ),
        *(
            Meaning(c.key, c.label, headings(c.label, also.get(c.key, c.label)))
            for c in game.crew_counters
        ),
        Meaning("holdings", words.holdings, headings(words.holdings, words.holding), many=True),
        Meaning("stash", "Stash", headings("stash, stash items, stash gear"), many=True),
    ]
