"""The keys of the odds, which programs read, and the labels that people do. Reword only labels."""

from forcesheet.campaigns.registry import label_odds
from forcesheet.systems.spycraft.models import KEY

label_odds(
    KEY,
    chances={
        "Meets the DC": "Meets the DC",
        "Threat": "Threat",
        "Error": "Error",
    },
    facts={
        "Cost": "Cost",
        "Bonus": "Bonus",
        "DC": "DC",
        "Cap": "Cap",
        "Damage": "Damage",
        "Threat range": "Threat range",
        "Error range": "Error range",
        "Vitality lasts": "Vitality lasts",
        "Time": "Time",
        "Die": "Die",
        "Left": "Left",
        "Dice still to roll": "Dice still to roll",
    },
)
