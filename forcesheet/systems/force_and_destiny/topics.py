"""The changes that each of the history's filters finds, whichever action made them."""

from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.registry import Kind
from forcesheet.systems.force_and_destiny.models import CriticalInjury, ForceSheet, ForceTable

file_under(Kind.MORALITY, ForceSheet, "morality", "fallen", "conflict")
file_under(Kind.HEALTH, ForceSheet, "wounds", "strain")
file_under(Kind.HEALTH, CriticalInjury)
file_under(Kind.ADVANCEMENT, ForceSheet, "xp", "xp_total", "force_rating")
file_under(Kind.FORCE, ForceTable, "destiny_light", "destiny_dark")
