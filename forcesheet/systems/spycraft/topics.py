"""The changes that each of the history's filters finds, whichever action made them."""

from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.registry import Kind
from forcesheet.systems.spycraft.models import SpycraftSheet

file_under(Kind.MORALITY, SpycraftSheet, "dark_side_rating", "light_side_rating", "force_balance")
file_under(Kind.HEALTH, SpycraftSheet, "vitality", "wounds", "subdual", "stress")
file_under(Kind.ADVANCEMENT, SpycraftSheet, "level", "force_ranks")
