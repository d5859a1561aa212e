"""`{% load sheet %}`: every tag that docs/adding-a-system.md lists."""

from django import template

from forcesheet.pages.tags import buttons, fields, figures, layout

register = template.Library()
for module in (buttons, fields, figures, layout):
    register.tags |= module.register.tags
    register.filters |= module.register.filters
