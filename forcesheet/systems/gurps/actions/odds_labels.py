"""The keys of the odds, which programs read, and the labels that people do. Reword only labels."""

from forcesheet.campaigns.registry import label_odds
from forcesheet.systems.gurps.models import KEY

label_odds(
    KEY,
    chances={
        "Critical success": "Critical success",
        "Critical failure": "Critical failure",
        "Injury": "Injury",
        "Major wound": "Major wound",
        "Resisted": "Resisted",
        "Breaking free": "Breaking free",
        "Giving in": "Giving in",
        "Giving in at the next stressful moment": "Giving in at the next stressful moment",
    },
    facts={
        "Roll at or under": "Roll at or under",
        "Damage": "Damage",
        "DR": "DR",
        "Injury if it lands": "Injury if it lands",
        "For the distance": "For the distance",
        "Bonus for 1 minute": "Bonus for 1 minute",
        "Counts for": "Counts for",
        "Owed": "Owed",
        "Unspent points": "Unspent points",
        "Cost": "Cost",
        "Resistance": "Resistance",
        "Margin needed": "Margin needed",
        "Afterwards": "Afterwards",
        "A full recovery takes": "A full recovery takes",
        "Will": "Will",
        "Perception": "Perception",
        "HP": "HP",
        "FP": "FP",
        "Unspent afterwards": "Unspent afterwards",
    },
)
