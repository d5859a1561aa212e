"""The changes that each of the history's filters finds, whichever action made them."""

from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.topics import file_under
from forcesheet.systems.mutants_masterminds.models import HeroSheet

file_under(Kind.ADVANCEMENT, HeroSheet, "power_level", "earned_points")
