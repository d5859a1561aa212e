from forcesheet.systems.gurps.actions import (
    checks,
    dark_side,
    disadvantages,
    maintaining,
    odds_labels,
    resisting,
    sheet,
    using,
)

__all__ = [
    "checks",
    "dark_side",
    "disadvantages",
    "maintaining",
    "odds_labels",
    "resisting",
    "sheet",
    "using",
]
