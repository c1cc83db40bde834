"""Previewing a file of the usual size, and one ten times as large."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from timeit import repeat

from benchmarks.sites import print_row
from rosters.files import catalogue_sheet
from rosters.files.layouts import Pointers
from rosters.files.opening import open_file
from rules.games import all_games
from rules.site.editing import Editor, shelf_called
from tests.files import preview

GEAR = "Lasgun; Stiletto knife; Mesh armour"


def table(models: int) -> str:
    rows = (f"Sister {n},Gang Sister,90,14,{GEAR}\n" for n in range(models))
    return "Name,Type,Cost,XP,Gear\n" + "".join(rows)


def pasted(models: int) -> str:
    return "".join(f"- Sister {n} - Gang Sister - 90 cr\n  {GEAR}\n" for n in range(models))


def catalogue(items: int) -> str:
    return "Name,Category,Cost\n" + "".join(f"Relic {n},Curios,{n}\n" for n in range(items))


def stock(text: str) -> None:
    game, opened = all_games()["necromunda"], open_file(text.encode())
    shelf, editor = shelf_called(game, "trading-post"), Editor(game, {})
    layout = catalogue_sheet.catalogue_layout(opened, game, shelf, Pointers())
    catalogue_sheet.read(layout, shelf, game, game.rulebook(), opened.questions).put_on_shelf(
        editor
    )


def measured(read: Callable[[], object]) -> tuple[float, float]:
    """The best of seven runs in milliseconds, and the peak of one in kB."""
    took = 1000 * min(repeat(read, number=1, repeat=7))
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1] / 1024
    tracemalloc.stop()
    return took, peak


def main() -> None:
    print_row("File", "Usual size", "ms", "kB", "Ten times: × the time", "× the memory")
    print_row(*["---"] * 6)
    files = [("Table", table, preview, 6), ("List", pasted, preview, 6)]
    for name, written, read, size in [*files, ("Catalogue", catalogue, stock, 200)]:
        (ms, kb), (more_ms, more_kb) = (
            measured(partial(read, written(n))) for n in (size, 10 * size)
        )
        print_row(
            name, size, f"{ms:.0f}", f"{kb:.0f}", f"{more_ms / ms:.1f}", f"{more_kb / kb:.1f}"
        )
