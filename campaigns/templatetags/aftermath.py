"""Small pieces that appear many times on a page, formatted in Python for speed."""

from collections.abc import Iterable, Mapping, Sequence

import segno
from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.core.pictures.selectors import Album
from campaigns.models import Picture
from campaigns.play.standings.board import Tile
from campaigns.play.standings.news import as_news
from campaigns.play.standings.table import Row
from campaigns.play.standings.teams import TeamRow
from rosters.models import Crew, Holding
from rules.engine.cards import Total
from rules.engine.dice import dice
from rules.engine.game import Measure
from rules.site.summary import folded
from web import links
from web.markdown import to_html
from web.markup import fill, fill_each

register = template.Library()
register.filter(folded)
register.filter(as_news)
register.filter("markdown", to_html)

RESULTS = {r: f'<abbr class="{r}" title="{r}">{r[0]}</abbr>' for r in ("won", "drew", "lost")}


@register.simple_tag
def monogram(crew: Crew) -> SafeString:
    return fill(
        '<span class="monogram c{}" aria-hidden="true">{}</span>', crew.colour, crew.monogram
    )


@register.simple_tag
def crew_link(crew: Crew) -> SafeString:
    link = '<a class="crew" href="{}">{}<span>{}</span></a>'
    return fill(link, crew.get_absolute_url(), monogram(crew), crew.name)


@register.simple_tag
def picture(shown: Picture | None, alt: object = "", *, large: bool = False) -> SafeString:
    """With no `alt`, it is beside words that say the same."""
    if not shown:
        return SafeString("")
    tag = '<img class="picture {}" src="{}" width="{}" height="{}" loading="{}" alt="{}">'
    address = shown.get_absolute_url() if large else shown.small_url
    when = "eager" if large else "lazy"
    return fill(tag, f"of-{shown.kind}", address, shown.width, shown.height, when, alt)


@register.simple_tag
def photo(album: Album | None, fighter_id: str, *, large: bool = False) -> SafeString:
    return picture(album.photos.get(fighter_id) if album else None, large=large)


@register.simple_tag
def die(face: int, sides: int) -> SafeString:
    """A die's face: pips up to a D6, and a numeral beyond."""
    if max(face, sides) > 6:
        return fill('<span class="die numeral">{}</span>', face)
    svg = '<svg class="die" role="img" aria-label="{0}"><use href="#die{0}"/></svg>'
    return fill(svg, face)


@register.simple_tag
def thrown(faces: Sequence[int], dice_name: str) -> SafeString:
    each = fill_each("{}", ((die(face, dice(dice_name).sides),) for face in faces))
    return fill('<span class="thrown">{}</span>', each)


@register.simple_tag
def qr_code(address: str) -> SafeString:
    image = segno.make(address).svg_data_uri(scale=5, border=3, light="#fff")
    return fill('<img class="qr" src="{}" alt="QR code for this link">', image)


@register.simple_tag
def standings_rows(
    rows: Iterable[Row], columns: Sequence[Measure], linked: bool = True
) -> SafeString:
    line = (
        '<tr><th scope="row" class="name"><span class="place">{}</span> <a class="crew"{}>'
        "{}<span>{}<small>{} · {}{}</small></span></a></th>"
        '<td class="form">{}</td>{}</tr>'
    )
    cells = (
        (
            row.place,
            fill(' href="{}"', row.crew.get_absolute_url()) if linked else "",
            monogram(row.crew),
            row.crew.name,
            row.crew.player,
            row.crew.faction if row.crew.is_active else row.crew.status,
            SafeString(" <em>report pending</em>" if row.pending else ""),
            SafeString("".join(RESULTS[result] for result in row.form)),
            _figures(row.figures, columns),
        )
        for row in rows
    )
    return fill_each(line, cells)


@register.simple_tag
def team_rows(teams: Iterable[TeamRow], columns: Sequence[Measure]) -> SafeString:
    line = (
        '<tr><th scope="row" class="name"><span class="place">{}</span> <span class="crew">'
        '<span>{}<small>{}</small></span></span></th><td class="form"></td>{}</tr>'
    )
    cells = (
        (
            each.place,
            each.team.name,
            ", ".join(row.crew.name for row in each.rows),
            _figures(each.figures, columns),
        )
        for each in teams
    )
    return fill_each(line, cells)


def _figures(figures: Mapping[str, int], columns: Sequence[Measure]) -> SafeString:
    return fill_each(
        '<td data-h="{}">{}</td>', ((each.short, figures[each.key]) for each in columns)
    )


@register.simple_tag
def tiles(tiles: Iterable[Tile], *, linked: bool = False) -> SafeString:
    def name(holding: Holding) -> str:
        if holding.fixed or not linked:
            return str(holding)
        return fill('<a href="{}">{}</a>', reverse("holding", args=[holding.pk]), holding)

    rows = (
        (
            "fixed" if tile.holding.fixed else "",
            tile.worth,
            name(tile.holding),
            f" ×{tile.copies}" if tile.copies > 1 else "",
            SafeString(" <em>pending</em>" if tile.pending else ""),
        )
        for tile in tiles
    )
    listed = fill_each('<li class="{}" title="{}">{}{}{}</li>', rows)
    return fill('<ul class="tiles">{}</ul>', listed)


@register.simple_tag
def sum_of(total: Total) -> SafeString:
    parts = fill_each("<li><span>{}</span><span>{}</span></li>", total.parts)
    return fill('<ul class="sum">{}</ul>', parts)


@register.simple_tag(takes_context=True)
def shared_link(context: template.RequestContext, path: str) -> str:
    return links.shared_link(context.request, path)
