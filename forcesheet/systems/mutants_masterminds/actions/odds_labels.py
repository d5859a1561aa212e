"""The keys of the odds, which programs read, and the labels that people do. Reword only labels."""

from forcesheet.campaigns.registry import label_odds
from forcesheet.systems.mutants_masterminds.models import KEY

label_odds(
    KEY,
    chances={
        "A hazard": "A hazard",
        "Delay": "Delay",
        "Mishap": "Mishap",
        "Critical": "Critical",
        "A better die": "A better die",
        "Against Defense 10": "Against Defense 10",
        "Against Defense 15": "Against Defense 15",
        "Against Defense 20": "Against Defense 20",
        "Bruised": "Bruised",
        "Injured": "Injured",
        "Stunned": "Stunned",
        "Staggered": "Staggered",
        "Disabled": "Disabled",
        "Unconscious": "Unconscious",
        "Dying": "Dying",
        "Defeated": "Defeated",
    },
    facts={
        "Bonus": "Bonus",
        "DC before hazards": "DC before hazards",
        "Plotting": "Plotting",
        "Trip": "Trip",
        "Defense": "Defense",
        "Save": "Save",
        "First die": "First die",
    },
)
