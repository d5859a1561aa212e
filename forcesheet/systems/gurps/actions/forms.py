from pydantic import Field

from forcesheet.campaigns.forms import RollForm
from forcesheet.campaigns.forms.fields import Faces


class SuccessRollForm(RollForm):
    dice: Faces | None = Field(
        None,
        title="Physical dice",
        description="Type the three faces or their total, or leave empty to roll here.",
    )
