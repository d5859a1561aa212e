"""The running encounter, for the page that is being drawn."""

from forcesheet.campaigns.models import Member
from forcesheet.encounters.reading import Fight, fight_for
from forcesheet.pages.rendering import Redraw

#: Every page that shows an encounter has a partial with this id while one runs.
ORDER_ID = "fight-order"


def fight_on_page(viewer: Member, redraw: Redraw | None) -> Fight | None:
    """Read once for all the parts of a page, and not at all for a tap outside a fight."""
    if redraw and redraw.held and not redraw.everything and ORDER_ID not in redraw.held:
        return None
    if "_fight" not in vars(viewer):
        vars(viewer)["_fight"] = fight_for(viewer)
    fight: Fight | None = vars(viewer)["_fight"]
    return fight
