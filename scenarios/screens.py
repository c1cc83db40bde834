"""Each companion's own part of the page: a class of plain values, with its `template`."""

from collections.abc import Callable

from rules.site.tabletop import Scene
from scenarios.broken_contract.escape_route import ActScreen
from scenarios.controls import Controls
from scenarios.urban_manhunt.library import LibraryScreen
from scenarios.urban_manhunt.manhunt import HuntScreen

SCREENS: dict[str, Callable[[Scene, Controls, str], object]] = {
    "escape-route": ActScreen,
    "manhunt": HuntScreen,
    "crim-cards": LibraryScreen,
}
