from django.template import Library

from forcesheet.campaigns.actions.tray import trays_of

register = Library()
register.filter("trays", trays_of)
