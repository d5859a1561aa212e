"""The changes that each of the history's filters finds, whichever action made them."""

from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.registry import Kind
from forcesheet.systems.gurps.models import Disadvantage, GurpsSheet, Hold, Running

file_under(Kind.MORALITY, GurpsSheet, "dark_side_points")
file_under(Kind.MORALITY, Disadvantage)
file_under(Kind.HEALTH, GurpsSheet, "hp", "fp")
file_under(Kind.ADVANCEMENT, GurpsSheet, "points_total")
file_under(Kind.FORCE, GurpsSheet, "force_fp")
file_under(Kind.FORCE, Running)
file_under(Kind.FORCE, Hold)
