"""Choosing a type size, since CSS cannot shrink a page to fit."""

from math import ceil

from campaigns.crews.sheets import Sheet
from rules.engine.cards import Card, Panel

# These follow static/print.css. Lengths are in points; a wide typeface is allowed for.
SIZES = {"large": 9.5, "medium": 8.2, "small": 7.0, "smaller": 6.3, "tiny": 5.5}
WIDTH, HEIGHT = 515, 645  # the width of A4 and the height of Letter, less margins and heading
LETTER_WIDTH, LINE_HEIGHT = 0.57, 1.25
LETTERS_A_STAT, PANELS_ACROSS = 4.8, 3


def roster_size(sheet: Sheet) -> str:
    """The largest at which the roster should fit on one page."""
    return next((name for name, points in SIZES.items() if _fits(sheet, points)), "tiny")


def _fits(sheet: Sheet, points: float) -> bool:
    across = WIDTH / (points * LETTER_WIDTH)
    panels = [_panel_lines(panel, across / PANELS_ACROSS - 2) for panel in sheet.panels]
    lines = sum(_card_lines(card, across) for card in sheet.serving)
    lines += max([sum(panels) / PANELS_ACROSS + 2, *panels])
    return lines * points * LINE_HEIGHT <= HEIGHT


def _card_lines(card: Card, across: float) -> float:
    title = f"{card.name} {card.described}"
    notes = [*card.badges, *(f"{panel.title} {panel.listed}" for panel in card.panels)]
    notes += [card.progress.label] if card.progress else []
    beside_stats = max(10, across - (len(card.stats) + 1) * LETTERS_A_STAT)
    return 0.7 + ceil(len(title) / beside_stats) + ceil(len("  ".join(notes)) / across)


def _panel_lines(panel: Panel, across: float) -> int:
    return 2 + sum(ceil(len(f"{name} {remark}") / across) for name, remark in panel.entries)
