"""`{% load adversaries %}`: an adversary's stat block."""

from django.template import Library

from forcesheet.systems.force_and_destiny.display.stat_block import StatBlock
from forcesheet.systems.force_and_destiny.display.views import SheetView

register = Library()


@register.simple_tag
def stat_block(view: SheetView) -> StatBlock:
    return StatBlock(view.character, view.skills)
