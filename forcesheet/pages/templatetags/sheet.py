"""`{% load sheet %}`: every tag that docs/adding-a-system.md lists."""

from django import template

from forcesheet.pages.tags import (
    buttons,
    calls,
    encounters,
    fields,
    figures,
    identity,
    keeping,
    layout,
    table,
    verdicts,
)

register = template.Library()
for module in (
    buttons,
    calls,
    encounters,
    fields,
    figures,
    identity,
    keeping,
    layout,
    table,
    verdicts,
):
    register.tags |= module.register.tags
    register.filters |= module.register.filters
