"""`{% load returning %}`: what waits for someone who rejoins a restored campaign."""

from django import template

from forcesheet.exchange.archive.returning import awaiting_gm, belongings_of

register = template.Library()
register.filter("belongings", belongings_of)
register.filter(awaiting_gm)
