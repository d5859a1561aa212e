from forcesheet.systems.gurps.actions import (
    checks,
    dark_side,
    disadvantages,
    fighting,
    maintaining,
    odds_labels,
    resisting,
    sheet,
    using,
    wounds,
)

__all__ = [
    "checks",
    "dark_side",
    "disadvantages",
    "fighting",
    "maintaining",
    "odds_labels",
    "resisting",
    "sheet",
    "using",
    "wounds",
]
