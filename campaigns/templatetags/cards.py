"""The parts of a fighter's card, and of a shop's rows, formatted in Python for speed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.sequences.builder import Row
from rules.engine.armoury import TRAITS, Reminder, Weapon, WeaponProfile, bare
from rules.engine.cards import Card, Panel, StatCell
from rules.engine.rulebook import Rulebook

register = template.Library()

CHANGED = {"": ""} | {c: f' class="{c}" title="{c} than the profile"' for c in ("better", "worse")}


def _terms(reminders: Iterable[Reminder], *, of_traits: bool) -> Callable[[str], str]:
    """Makes a name into a button that opens its reminder, if it has one."""
    texts = {each.name: each.text for each in reminders if (each.kind == TRAITS) == of_traits}

    def term(name: str) -> str:
        if name not in texts:
            return escape(name)
        text = escape(texts[name])
        return f'<button type="button" class="term" title="{text}">{escape(name)}</button>'

    return term


@register.simple_tag
def stat_line(stats: Sequence[StatCell]) -> SafeString:
    heads = "".join(f'<th scope="col">{escape(stat.key)}</th>' for stat in stats)
    cells = "".join(f"<td{CHANGED[stat.change]}>{escape(stat.text)}</td>" for stat in stats)
    return SafeString(f'<table class="stats"><tr>{heads}</tr><tr>{cells}</tr></table>')


@register.simple_tag
def terms(names: Iterable[str], reminders: Iterable[Reminder]) -> SafeString:
    return SafeString(", ".join(map(_terms(reminders, of_traits=False), names)))


@register.simple_tag
def term(name: str, book: Rulebook) -> SafeString:
    return terms([name], filter(None, [book.armoury.reminder(name)]))


@register.simple_tag
def facts(panels: Iterable[Panel], reminders: Iterable[Reminder] = ()) -> SafeString:
    named = _terms(reminders, of_traits=False)

    def entry(name: str, remark: str) -> str:
        small = f" <small>({escape(remark)})</small>" if remark else ""
        return f"<span>{named(name)}{small}</span>"

    listed = "".join(
        f"<dt>{escape(panel.title)}</dt>"
        f"<dd>{''.join(entry(*each) for each in panel.entries) or '<small>None</small>'}</dd>"
        for panel in panels
    )
    return SafeString(f'<dl class="facts">{listed}</dl>' if listed else "")


@register.simple_tag
def weapon_table(weapons: Sequence[Weapon], reminders: Sequence[Reminder] = ()) -> SafeString:
    """A weapon's name has a row of its own if it has several lines."""
    trait, named = _terms(reminders, of_traits=True), _terms(reminders, of_traits=False)
    headings = next((line.stats for weapon in weapons for line in weapon.profiles), {})

    def title(weapon: Weapon) -> str:
        more = "".join(f" <small>+ {named(name)}</small>" for name in weapon.fitted)
        sets = f" <small>{escape(', '.join(weapon.sets))}</small>" if weapon.sets else ""
        return f"<b>{escape(weapon.name)}</b>{more}{sets}"

    def row(name: str, line: WeaponProfile) -> str:
        cells = (", ".join(map(trait, figure.split(", "))) for figure in line.stats.values())
        traits = f"<span>{', '.join(map(trait, line.traits))}</span>" if line.traits else ""
        return f"<tr><th>{name}{traits}</th><td>{'</td><td>'.join(cells)}</td></tr>"

    def rows(weapon: Weapon) -> str:
        lines, span = weapon.profiles, len(headings) + 1
        if lines and not lines[0].name:
            first, lines = row(title(weapon), lines[0]), lines[1:]
        else:
            unknown = "" if lines else " <small>has no profile in the rules yet</small>"
            first = f'<tr><th colspan="{span}">{title(weapon)}{unknown}</th></tr>'
        rest = "".join(row(f"– {escape(line.name)}", line) for line in lines)
        return f"<tbody>{first}{rest}</tbody>"

    head = "".join(f"<th>{escape(heading)}</th>" for heading in ("Weapon", *headings))
    body = "".join(map(rows, weapons))
    return SafeString(
        f'<table class="weapons"><thead><tr>{head}</tr></thead>{body}</table>' if body else ""
    )


@register.simple_tag
def stock_rows(rows: Iterable[Row]) -> SafeString:
    def about(row: Row) -> str:
        trait, lines = (
            _terms(row.reminders, of_traits=True),
            row.weapon.profiles if row.weapon else (),
        )
        if not lines:
            return " ".join(escape(each.text) for each in row.reminders)
        return "<br>".join(
            " ".join(
                [
                    f"<i>{escape(line.name)}</i>" * bool(line.name),
                    escape(" · ".join(f"{k}\xa0{v}" for k, v in line.stats.items() if v != "-")),
                    ", ".join(map(trait, line.traits)),
                ]
            )
            for line in lines
        )

    return SafeString(
        "".join(
            f'<li data-row="{row.number}"><div><b>{escape(row.tap.label)}</b>'
            f"<small>{about(row)}</small></div>"
            f'<button name="stock" value="{escape(row.order)}">'
            f'<span class="unseen">Buy {escape(row.tap.label)}: </span>{escape(row.tap.detail)}'
            "</button></li>"
            for row in rows
        )
    )


@register.filter
def all_reminders(cards: Iterable[Card]) -> list[Reminder]:
    """Each once, in order. One that takes a figure, such as Blast (3"), is listed without it."""
    by_text = {(bare(each.name), each.text): each for card in cards for each in card.reminders}
    return [replace(each, name=name) for (name, _), each in sorted(by_text.items())]
