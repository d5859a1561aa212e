from forcesheet.campaigns.charts import Chart, Guide, Reading
from forcesheet.campaigns.models import Character
from forcesheet.rules.force_and_destiny.morality import (
    DARK_BELOW,
    HIGHEST,
    LOWEST,
    PARAGON_ABOVE,
    START,
)
from forcesheet.systems.force_and_destiny.models import ForceSheet

BANDS = (
    Guide(f"Paragon: above {PARAGON_ABOVE}", "light", PARAGON_ABOVE, HIGHEST),
    Guide(f"Dark side: below {DARK_BELOW}", "dark", LOWEST, DARK_BELOW),
)


def _has_morality(character: Character) -> bool:
    return character.one(ForceSheet).morality is not None


CHARTS = (
    Chart(
        "Morality",
        "morality",
        Reading.CLOSING,
        "As each session ended.",
        scale=(LOWEST, DARK_BELOW, START, PARAGON_ABOVE, HIGHEST),
        guides=lambda campaign: BANDS,
    ),
    Chart(
        "Conflict",
        "conflict",
        Reading.GAINED,
        "Taken in each session, before the Morality roll cleared it.",
        applies=_has_morality,
    ),
    Chart("Strain", "strain", Reading.RUNNING, "Suffered, after each change."),
)
