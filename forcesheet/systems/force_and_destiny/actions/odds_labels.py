"""The keys of the odds, which programs read, and the labels that people do. Reword only labels."""

from forcesheet.campaigns.registry import label_odds
from forcesheet.systems.force_and_destiny.models.sheet import HIGHEST_RATING, KEY

_PIPS = {
    f"{points} or more, {pips}": f"{points} or more, {label}"
    for points in range(1, 2 * HIGHEST_RATING + 1)
    for pips, label in {
        "light pips only": "light pips only",
        "dark pips only": "dark pips only",
        "all pips": "all pips",
    }.items()
}

label_odds(
    KEY,
    chances={
        "Advantage": "Advantage",
        "Threat": "Threat",
        "Triumph": "Triumph",
        "Despair": "Despair",
        "Fall": "Fall",
        "Redemption": "Redemption",
        "Paragon": "Paragon",
        "Paragon no more": "Paragon no more",
        "Light": "Light",
        "Dark": "Dark",
    }
    | _PIPS,
    facts={
        "Pool": "Pool",
        "Conflict": "Conflict",
        "Morality tonight": "Morality tonight",
        "Force points": "Force points",
        "Cost": "Cost",
        "XP left": "XP left",
        "Credits left": "Credits left",
        "Encumbrance": "Encumbrance",
        "Wounds": "Wounds",
        "Strain": "Strain",
    },
)
