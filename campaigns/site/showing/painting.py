"""Drawing a placard as a 1200 by 630 picture, in the site's dark colours."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps
from xstatic.pkg import roboto_fontface

from campaigns.core.pictures import files
from campaigns.site.showing.placards import Line, Placard

WIDTH, HEIGHT, MARGIN, SIDE = 1200, 630, 56, 470
COLUMN = WIDTH - SIDE - 2 * MARGIN
NIGHT, RAISED, RULE, INK, FAINT = "#14130f", "#1f1d18", "#38342a", "#ece6d6", "#aaa28e"
ACCENTS = {
    "amber": "#f6ad3c",
    "green": "#71d888",
    "violet": "#dfa0ff",
    "yellow": "#d4c02f",
    "cyan": "#00d3f8",
}
CREWS = (
    *("#ff9b85", "#2dd4cc", "#d9b750", "#cfa4fa", "#84d087", "#65c5ff"),
    *("#fd97b7", "#a8bdd8", "#fca26d", "#a9b2ff", "#adc769", "#cdb69b"),
)
# Headings are drawn wide, then squeezed, since the condensed face has only Latin letters.
SQUEEZE = 0.82


@cache
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        Path(roboto_fontface.BASE_DIR, f"fonts/roboto/Roboto-{weight}.ttf"), size
    )


@lru_cache(maxsize=24)
def painted(placard: Placard) -> bytes:
    """Kept for as long as the placard says the same."""
    image, accent = Image.new("RGB", (WIDTH, HEIGHT), NIGHT), ACCENTS[placard.accent]
    image.paste(_side(placard), (WIDTH - SIDE, 0))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, HEIGHT - 16, WIDTH, HEIGHT), NIGHT)
    for x in range(-20, WIDTH, 44):
        draw.polygon(
            [(x, HEIGHT), (x + 14, HEIGHT - 16), (x + 36, HEIGHT - 16), (x + 22, HEIGHT)], accent
        )
    _heading(image, placard.eyebrow, 44, 28, accent, most_lines=1)
    room = (
        HEIGHT
        - 190
        - 66 * len(placard.lines)
        - 130 * bool(placard.figures)
        - 120 * bool(placard.text)
    )
    y = _title(image, placard.title, 88, room) + 16
    for line in _wrapped(placard.text, font := _font("Regular", 30), COLUMN, most_lines=4):
        draw.text((MARGIN, y), line, FAINT, font)
        y += 40
    for each in placard.lines:
        _row(draw, each, y)
        y += 66
    _figures(draw, placard.figures, max(y + 20, 400))
    _heading(image, "Aftermath", HEIGHT - 62, 26, accent, most_lines=1)
    image.save(file := BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def _wrapped(
    text: str, font: ImageFont.FreeTypeFont, width: float, most_lines: int
) -> Iterator[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most_lines or font.getlength(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    for line in (each[:120] for each in lines):
        while font.getlength(line) > width:
            line = f"{line[:-2].rstrip()}…"
        yield line


def _title(image: Image.Image, text: str, top: int, room: int) -> int:
    """As large as will fit whole."""
    for size in range(104, 39, -8):
        most_lines = max(1, room // size)
        lines = _wrapped(text.upper(), _font("Black", size), COLUMN / SQUEEZE, most_lines)
        if not any(line.endswith("…") for line in lines):
            break
    return _heading(image, text, top, size, INK, most_lines)


def _heading(
    image: Image.Image, text: str, top: int, size: int, colour: str, most_lines: int
) -> int:
    """Gives where it ends."""
    font, wide = _font("Black", size), round(COLUMN / SQUEEZE)
    for line in _wrapped(text.upper(), font, wide, most_lines):
        mask = Image.new("L", (wide, 2 * size))
        ImageDraw.Draw(mask).text((0, 0), line, 255, font)
        image.paste(
            colour, (MARGIN, top), mask.resize((COLUMN, 2 * size), Image.Resampling.LANCZOS)
        )
        top += size
    return top + size // 8


def _monogram(draw: ImageDraw.ImageDraw, line: Line, x: int, y: int, size: int) -> None:
    notch = size * 0.22
    corners = [
        (x, y),
        (x + size - notch, y),
        (x + size, y + notch),
        (x + size, y + size),
        (x, y + size),
    ]
    draw.polygon(corners, CREWS[line.colour])
    draw.text(
        (x + size / 2, y + size / 2), line.monogram, NIGHT, _font("Black", size * 9 // 20), "mm"
    )


def _row(draw: ImageDraw.ImageDraw, line: Line, y: int) -> None:
    draw.line((MARGIN, y, MARGIN + COLUMN, y), RULE, 2)
    _monogram(draw, line, MARGIN, y + 10, 46)
    bold, plain = _font("Bold", 32), _font("Regular", 26)
    draw.text((MARGIN + COLUMN, y + 33), line.remark, FAINT, plain, "rm")
    for name in _wrapped(line.name, bold, COLUMN - 80 - plain.getlength(line.remark), most_lines=1):
        draw.text((MARGIN + 62, y + 33), name, INK, bold, "lm")


def _figures(draw: ImageDraw.ImageDraw, figures: tuple[tuple[str, str], ...], y: int) -> None:
    for n, (label, value) in enumerate(figures):
        width = COLUMN // max(len(figures), 3)
        left = MARGIN + n * width
        draw.rectangle((left, y, left + width - 6, y + 110), RAISED)
        for text, font, colour, down in (
            (label, _font("Bold", 21), FAINT, 26),
            (value, _font("Black", 42), INK, 72),
        ):
            for line in _wrapped(text, font, width - 8, most_lines=1):
                draw.text((left + width / 2 - 3, y + down), line, colour, font, "mm")


def _side(placard: Placard) -> Image.Image:
    if placard.picture:
        with (
            suppress(OSError),
            Image.open(files.path_of(placard.picture), formats=["WEBP"]) as picture,
        ):
            return ImageOps.fit(picture.convert("RGB"), (SIDE, HEIGHT), centering=(0.5, 0.35))
    # At twice the size, for smooth edges.
    side = Image.new("RGB", (2 * SIDE, 2 * HEIGHT), RAISED)
    draw = ImageDraw.Draw(side)
    if placard.map:
        low = max((y for _, outline in placard.map for _, y in outline), default=1) or 1
        for colour, outline in (each for each in placard.map if len(each[1]) > 2):
            points = [(20 + x * 0.9, 110 + y * 1020 / low) for x, y in outline]
            edge = RULE if colour is None else CREWS[colour]
            draw.polygon(points, _dimmed(edge), edge, 5)
    elif placard.crest:
        for x in range(-2 * HEIGHT, 2 * SIDE, 90):
            draw.line(
                (x, 2 * HEIGHT + 40, x + 900, -40), _dimmed(CREWS[placard.crest.colour], 0.16), 36
            )
        _monogram(draw, placard.crest, SIDE - 270, HEIGHT - 280, 540)
    return side.reduce(2)


def _dimmed(colour: str, share: float = 0.45) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(RAISED), strict=True)
    return tuple(round(share * own + (1 - share) * ground) for own, ground in pairs)
