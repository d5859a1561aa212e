from forcesheet.accounts.models import Tally, Token
from forcesheet.campaigns.models import Invitation
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.actions import examples
from tests.tables import Table

EXAMPLES = examples.load()


class Scene:
    """A new campaign in which an operation, such as "GET /api/v1/campaigns", can succeed."""

    def __init__(self, label):
        self.label, self.params, self.requests = label, {}, 0
        self.has_changed = self.is_spent = False
        # Each table makes tokens, and an account holds only so many.
        Token.objects.filter(name="tests").delete()
        # Fuzzing the route that makes campaigns uses up the account's rate.
        Tally.objects.all().delete()
        name = label.rpartition("/")[2]
        if name in ACTIONS:
            table = Table(*([ACTIONS[name].system] if ACTIONS[name].system else all_systems()))
            subject, self.params = EXAMPLES[name](table)
            self.ids = {"campaign_id": table.id, "character_id": subject.id}
            return
        table = Table(*all_systems())
        kira = table.character()
        for action in ("session.start", "session.end", "invitation.create"):
            table.act(action)
        kira.act("character.edit", name="Vex")
        self.ids = {
            "campaign_id": table.id,
            "character_id": kira.id,
            "event_id": kira.last_event,
            "code": Invitation.objects.get(campaign=table.id).code,
        }
