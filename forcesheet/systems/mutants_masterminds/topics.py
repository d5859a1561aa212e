"""The changes that each of the history's filters finds, whichever action made them."""

from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.registry import Kind
from forcesheet.systems.mutants_masterminds.models import HeroSheet

file_under(Kind.ADVANCEMENT, HeroSheet, "power_level", "earned_points")
