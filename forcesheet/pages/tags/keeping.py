"""Tags that spare the server from drawing a partial. A page is right without them."""

from dataclasses import dataclass
from typing import Any

from django.template import Context, Library, Node, NodeList
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.html import escape
from django.utils.safestring import SafeString

from forcesheet.campaigns.models import Character
from forcesheet.pages.partials import stand_in
from forcesheet.pages.rendering import Redraw

register = Library()


@dataclass(eq=False)
class Sparing(Node):
    """Wraps one element, whose id is the tag's arguments joined by hyphens."""

    id_parts: list[FilterExpression]
    options: dict[str, FilterExpression]
    nodelist: NodeList

    def render(self, context: Context) -> str:
        redraw: Redraw | None = context.get("redraw")
        if not redraw:
            return self.element(context)
        name = escape("-".join(str(part.resolve(context)) for part in self.id_parts))
        options = {key: value.resolve(context) for key, value in self.options.items()}
        if name in redraw.held and self.spares(redraw, **options):
            return stand_in(name, redraw.held[name].tag)
        return self.draw(context, redraw, name, options.get("about"))

    def element(self, context: Context) -> str:
        """Bare, like its stand-in, so that the parent's markup is the same with either."""
        return SafeString(self.nodelist.render(context).strip())

    def spares(self, redraw: Redraw, **options: Any) -> bool:
        raise NotImplementedError

    def draw(self, context: Context, redraw: Redraw, name: str, about: Character | None) -> str:
        return self.element(context)


class Keep(Sparing):
    def spares(self, redraw: Redraw, **options: Any) -> bool:
        if options.get("rolls") and redraw.rolled:
            return False
        about = options.get("about")
        return not redraw.everything and not (about and about.pk in redraw.characters)

    def draw(self, context: Context, redraw: Redraw, name: str, about: Character | None) -> str:
        if not about:
            return self.element(context)
        viewer = context["viewer"]
        audience = redraw.address, name, viewer.is_gm, about.owner_id == viewer.pk
        if audience in redraw.shared:
            return redraw.shared[audience]
        html = self.element(context)
        # A stand-in speaks of what one page holds.
        if " data-kept>" not in html:
            redraw.shared[audience] = html
        return html


class Steady(Sparing):
    def spares(self, redraw: Redraw, **options: Any) -> bool:
        return redraw.slight


class Lazy(Sparing):
    def spares(self, redraw: Redraw, **options: Any) -> bool:
        if redraw.thorough:
            return False
        tab = options["tab"]
        return tab != options["shown"] or (redraw.slight and not tab.follows_tracker)


def _parse(kind: type[Sparing], parser: Parser, token: Token) -> Sparing:
    tag, *bits = token.split_contents()
    id_parts = [parser.compile_filter(bit) for bit in bits if "=" not in bit]
    options = token_kwargs([bit for bit in bits if "=" in bit], parser)
    nodelist = parser.parse((f"end{tag}",))
    parser.delete_first_token()
    return kind(id_parts, options, nodelist)


@register.tag
def keep(parser: Parser, token: Token) -> Node:
    """Drawn again when the campaign changes, or the character that it is `about=`.

    With `about=`, it is drawn once for the GMs, once for the owner and once for everyone else,
    so it may depend on nothing else of the viewer. With `rolls=True`, any open roll draws it too.
    """
    return _parse(Keep, parser, token)


@register.tag
def steady(parser: Parser, token: Token) -> Node:
    """Drawn again for any news but a change of `tracker_only` columns."""
    return _parse(Steady, parser, token)


@register.tag
def lazy(parser: Parser, token: Token) -> Node:
    """A sheet's `tab=`. Unless it is the one `shown=`, it is drawn a little after a change.

    A change of `tracker_only` columns reaches only the log and a character's `own_tabs`.
    """
    return _parse(Lazy, parser, token)
