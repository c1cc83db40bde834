"""The controls of a live battle, formatted in Python for speed. `live.js` keeps their figures."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.engine.live import Tracker

register = template.Library()

ABOUT = 'data-key="{key}" data-kind="{kind}" data-most="{most}" data-start="{start}"'
SWITCH = f'<button type="button" class="chip" {ABOUT} aria-pressed="false">{{label}}</button>'
MARKUP = {
    "flag": SWITCH,
    "turn": SWITCH,
    "deed": f'<button type="button" class="chip deed" {ABOUT}>{{label}}<b></b></button>',
    "level": f'<span class="level" role="group" aria-label="{{label}}" {ABOUT}>'
    '<button type="button" data-by="-1" aria-label="{label}: one less">−</button>'
    "<span><b>{start}</b><small>{label}</small></span>"
    '<button type="button" data-by="1" aria-label="{label}: one more">+</button></span>',
}


@register.simple_tag
def trackers(tracked: Iterable[Tracker]) -> SafeString:
    controls = (format_html(MARKUP[each.kind], **vars(each)) for each in tracked)
    return format_html_join("", "{}", ((control,) for control in controls))
