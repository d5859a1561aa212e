import base64
from io import BytesIO

from PIL import Image

from forcesheet.campaigns.actions.lists import LISTS
from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.models import Effect, Event, Line
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.registry import ACTIONS
from tests.actions.examples import EXAMPLES, example


def png(size=(8, 8)):
    drawn = BytesIO()
    Image.new("RGB", size, "teal").save(drawn, "PNG")
    return drawn.getvalue()


@example("campaign.edit", "character.create")
def _named(table):
    return table, {"name": "Ossus"}


@example(
    "campaign.archive",
    "member.leave",
    "invitation.create",
    "session.start",
    "scene.end",
    "mission.end",
)
def _plain(table):
    table.character()
    # With a second GM, the first is free to leave.
    second = type(table.gm)("second")
    second.user.memberships.create(campaign_id=table.id, is_gm=True)
    return table, {}


@example("character.edit")
def _renamed(table):
    return table.character(), {"name": "Vex"}


@example("character.archive")
def _archived(table):
    return table.character(), {}


@example("character.hand_over")
def _handed_over(table):
    return table.character(), {"member": table.member(table.teammate).pk}


@example("character.portrait")
def _portrait(table):
    return table.character(), {"image": base64.b64encode(png()).decode()}


@example("effect.end")
def _effect(table):
    kira = table.character()
    made = Effect(character_id=kira.id, system=table.system, kind="note", label="Dazzled")
    return kira, {"effect": untracked(Effect.objects).bulk_create([made])[0].pk}


@example("member.role")
def _promoted(table):
    return table, {"member": table.member(table.teammate).pk, "is_gm": True}


@example("member.remove")
def _removed(table):
    table.character(by=table.teammate)
    return table, {"member": table.member(table.teammate).pk}


@example("invitation.revoke")
def _revoked(table):
    return table, table.act("invitation.create")


@example("event.undo")
def _undone(table):
    kira = table.character()
    kira.act("character.edit", name="Vex")
    return table, {"event": kira.last_event}


@example("event.reveal")
def _revealed(table):
    secret = {"audience": "gm", "tag": "secret", "character_id": table.character().id}
    event = Event.objects.create(campaign_id=table.id, action="scene.end", public=False)
    Line.objects.create(event=event, text="A secret roll.", **secret)
    return table, {"event": event.pk}


@example("session.end")
def _ended(table):
    table.character()
    table.act("session.start")
    return table, {}


@example("session.attendance")
def _late(table):
    kira = table.character()
    table.act("session.start", absent=[kira.id])
    return kira, {"absent": False}


@example("session.edit")
def _titled(table):
    table.act("session.start")
    return table, {"number": 1, "title": "The vault"}


@example("time.advance")
def _advanced(table):
    table.character()
    return table, {"seconds": 60}


def list_examples(prefix, first, second, scene=None):
    """Examples of a list's three actions. `first` is added; an edit turns it into `second`."""

    def subject(table):
        if scene:
            return scene(table)
        return table.character() if ACTIONS[f"{prefix}.add"].on.__name__ == "Character" else table

    def with_row(table, **params):
        owner = subject(table)
        return owner, {"id": owner.act(f"{prefix}.add", by=table.gm, **first)["id"], **params}

    return {
        f"{prefix}.add": lambda table: (subject(table), first),
        f"{prefix}.edit": lambda table: with_row(table, **second),
        f"{prefix}.remove": with_row,
    }


# A list whose rows need more than a name gives its own: EXAMPLES.update(list_examples(…)).
for _model, _prefix in LISTS.items():
    if "name" in editable(_model):
        for _name, _scene in list_examples(_prefix, {"name": "First"}, {"name": "Second"}).items():
            EXAMPLES.setdefault(_name, _scene)
