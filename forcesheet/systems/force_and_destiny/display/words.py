"""The rules as the sheet explains them, with their figures taken from the rules themselves."""

from forcesheet.rules.force_and_destiny import morality
from forcesheet.rules.force_and_destiny.force import DestinyCost, Pips, price
from forcesheet.rules.force_and_destiny.morality import Redemption, Standing

DESTINY_PRICES = {
    DestinyCost.PER_PIP: "turns a light Destiny point dark",
    DestinyCost.PER_CHECK: "using any turns one light Destiny point dark",
}
REDEMPTIONS = {
    Redemption.AT_30: f"is back at {morality.DARK_BELOW}",
    Redemption.ABOVE_70: f"passes {morality.PARAGON_ABOVE}",
}


def pip_prices(standing: Standing, destiny_cost: DestinyCost) -> str:
    light, dark = (price(pip, standing, destiny_cost) for pip in (Pips(light=1), Pips(dark=1)))
    if standing.fallen:
        conflict = f", at {dark.conflict} Conflict each" if dark.conflict else ""
        pips = f"Dark pips are yours{conflict}. Each light pip costs {light.strain} strain"
    else:
        conflict = f" and {dark.conflict} Conflict" if dark.conflict else ""
        pips = f"Light pips are free. Each dark pip costs {dark.strain} strain{conflict}"
    return f"{pips}, and {DESTINY_PRICES[destiny_cost]}."


def morality_rules(redemption: Redemption) -> str:
    low, lower = morality.DARK_STEPS_BELOW
    high, higher = morality.PARAGON_STEPS_ABOVE
    return (
        f"As a session ends, Morality moves by a d{morality.MORALITY_DIE} less Conflict. "
        f"Below {morality.DARK_BELOW} you fall to the dark side, until it "
        f"{REDEMPTIONS[redemption]}; above {morality.PARAGON_ABOVE} you are a paragon. "
        f"Below {low}, and again below {lower}, you trade a point of strain threshold for one of "
        f"wounds. Above {high}, and again above {higher}, you gain a point of strain threshold."
    )
