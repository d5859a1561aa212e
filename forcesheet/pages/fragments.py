"""Draws the small templates that a page repeats many times, such as a field or a bar."""

from collections.abc import Hashable
from functools import lru_cache

from django.template import Context, Engine
from django.utils.safestring import SafeString


def draw(template: str, /, **values: Hashable) -> SafeString:
    """The template sees only these values: no request and no viewer."""
    return SafeString(Engine.get_default().get_template(template).render(Context(values)).strip())


#: A tap changes few of a page's fragments. `typed` keeps text apart from markup that reads alike.
draw_cached = lru_cache(maxsize=4000, typed=True)(draw)
