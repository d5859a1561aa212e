"""`{% load sheet %}`: every tag that docs/adding-a-system.md lists."""

from django import template

from forcesheet.pages.tags import buttons, calls, fields, figures, layout

register = template.Library()
for module in (buttons, calls, fields, figures, layout):
    register.tags |= module.register.tags
    register.filters |= module.register.filters
