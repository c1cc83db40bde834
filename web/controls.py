"""The rules' inputs as HTML. A grid or a shop has hundreds, which templates are slow to draw."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from rules.engine.fields import Check, Count, Option, Pick, Picks, Text
from web.inputs import Bound
from web.markup import fill, fill_each

register = template.Library()

LABEL = '<label for="{0}">{1}</label>'
CHECK = (
    '<input type="hidden" name="{0}" value="">'
    '<label class="tick"><input type="checkbox" name="{0}" {2}> {1}</label>'
)
TEXT = LABEL + '<input id="{0}" name="{0}" value="{2}" maxlength="{3}" autocomplete="off">'
SELECT = LABEL + '<select id="{0}" name="{0}">{2}</select>'
NUMBER = '<input id="{0}" name="{0}" type="number" value="{2}" min="{3}" max="{4}">'
LESS = '<button type="button" data-step="-1" tabindex="-1" aria-label="Less">−</button>'
MORE = '<button type="button" data-step="1" tabindex="-1" aria-label="More">+</button>'
CHOICE = (
    '<label><input type="{}" name="{}" value="{}" {}> <span>{}</span><small>{}{}</small></label>'
)
NOTHING = SafeString("")


@register.simple_tag
def control(bound: Bound) -> SafeString:
    """One small input with its label, its hint and its error."""
    input_, named = bound.input, (bound.name, bound.input.label)
    match input_:
        case Check():
            html = fill(CHECK, *named, "checked" if bound.value else "")
        case Text():
            html = fill(TEXT, *named, bound.value, input_.longest)
        case Count():
            number = LESS + NUMBER + MORE if bound.is_stepper else NUMBER
            frame = LABEL + '<span class="stepper">' + number + "</span>"
            html = fill(
                frame, *named, "" if bound.value is None else bound.value, input_.low, input_.high
            )
        case _:
            html = fill(SELECT, *named, _menu(bound))
    html += _within('<p class="hint">{}</p>', input_.hint)
    html += _within('<p class="error">{}</p>', bound.error)
    return fill('<div class="field {}">{}</div>', input_.kind, html)


@register.simple_tag
def choices(bound: Bound, options: Iterable[Option]) -> SafeString:
    """Options as tick boxes, or as radio buttons where only one can be picked."""
    kind, name = "radio" if isinstance(bound.input, Pick) else "checkbox", bound.name
    rows = (
        (
            kind,
            name,
            o.key,
            _state(bound, o, "checked"),
            o.label,
            o.detail,
            _within("<i>{}</i>", o.barred),
        )
        for o in options
    )
    return fill_each(CHOICE, rows)


def _menu(bound: Bound) -> SafeString:
    html = SafeString('<option value="">Choose…</option>' if bound.input.default is None else "")
    for group, options in bound.groups:
        rows = (
            (o.key, _state(bound, o, "selected"), o.label, _within(" ({})", o.barred or o.detail))
            for o in options
        )
        listed = fill_each('<option value="{}" {}>{}{}</option>', rows)
        html += fill('<optgroup label="{}">{}</optgroup>', group, listed) if group else listed
    return html


def _state(bound: Bound, option: Option, if_picked: str) -> str:
    picked = bound.value or () if isinstance(bound.input, Picks) else [bound.value]
    return "disabled" if option.barred else if_picked if option.key in picked else ""


def _within(frame: str, text: str) -> SafeString:
    return fill(frame, text) if text else NOTHING
