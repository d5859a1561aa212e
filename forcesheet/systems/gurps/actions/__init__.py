from forcesheet.systems.gurps.actions import (
    checks,
    dark_side,
    disadvantages,
    maintaining,
    resisting,
    sheet,
    using,
)

__all__ = ["checks", "dark_side", "disadvantages", "maintaining", "resisting", "sheet", "using"]
