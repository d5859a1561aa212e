"""The keys of the odds, which programs read, and the labels that people do. Reword only labels."""

from forcesheet.campaigns.registry import label_odds
from forcesheet.systems.mutants_masterminds.models import KEY

label_odds(
    KEY,
    chances={
        "A hazard": "A hazard",
        "Delay": "Delay",
        "Mishap": "Mishap",
    },
    facts={
        "Bonus": "Bonus",
        "DC before hazards": "DC before hazards",
        "Plotting": "Plotting",
        "Trip": "Trip",
    },
)
