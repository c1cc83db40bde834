"""Sparing the wizard what a tap has not changed: sending it, and drawing it."""

from hashlib import sha256

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag(takes_context=True)
def kept(context: template.RequestContext, content: str, list_name: str = "") -> SafeString:
    """A fragment that is not sent to a page that says that it has it. See `builder.js`.

    A list that a tap has just opened waits for a second request, so that the tap is answered first.
    """
    request, kind = context.request, f"k{_digest(list_name)}" if list_name else "k"
    key, held = kind + _digest(content), request.headers.get("Kept", "")
    if held and kind not in held and request.method == "POST":
        return SafeString("<div data-to-come></div>")
    return SafeString(f'<div id="{key}" hx-preserve>{"" if key in held else content}</div>')


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]


@register.tag
def remembered(parser: Parser, token: Token) -> template.Node:
    """`{% remembered name basis %}` is drawn again only once its basis differs.

    What was drawn lives in `drawn`, as long as its sequence is `paused`.
    """
    *names, basis = map(parser.compile_filter, token.split_contents()[1:])
    content = parser.parse(["endremembered"])
    parser.delete_first_token()
    return _Remembered(names, basis, content)


class _Remembered(template.Node):
    def __init__(
        self, names: list[FilterExpression], basis: FilterExpression, nodelist: NodeList
    ) -> None:
        self.names, self.basis, self.nodelist = names, basis, nodelist

    def render(self, context: template.Context) -> str:
        drawn, basis = context["drawn"], self.basis.resolve(context)
        key = (self, *(each.resolve(context) for each in self.names))
        if key not in drawn or drawn[key][0] != basis:
            drawn[key] = basis, self.nodelist.render(context)
        return str(drawn[key][1])
