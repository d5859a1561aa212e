from forcesheet.campaigns.models import Character
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.encounters.models import Hit
from tests.actions.examples import example

FAD = "force_and_destiny"


def _npc(table):
    return table.act("character.create", name="Guard", npc=True)["character"]


def _started(table, *, rolled=False):
    kira = table.character()
    table.act("encounter.start", characters=[kira.id], system=FAD)
    if rolled:
        table.act("encounter.roll_rest")
    return kira


@example("encounter.start")
def _start(table):
    return table, {"characters": [table.character().id, _npc(table)], "system": FAD}


@example("encounter.roll_rest", "encounter.end")
def _running(table):
    _started(table)
    return table, {}


@example("encounter.next")
def _next(table):
    _started(table, rolled=True)
    return table, {}


@example("encounter.join")
def _join(table):
    _started(table)
    return table, {"characters": [_npc(table)]}


@example("encounter.reorder")
def _reorder(table):
    kira, vex = table.character(), table.character(name="Vex")
    table.act("encounter.start", characters=[kira.id, vex.id], system=FAD)
    for one in (kira, vex):
        one.act(f"{FAD}.initiative", symbols={})
    return table, {"characters": [vex.id, kira.id]}


@example("encounter.claim", "encounter.leave")
def _begun(table):
    return _started(table, rolled=True), {}


@example("encounter.part")
def _part(table):
    kira = table.character()
    table.act("encounter.start", characters=[kira.id], system=FAD)
    untracked(Character.objects.filter(pk=kira.id)).update(npc=True, revealed=True)
    return kira, {"side": "opposition"}


@example(f"{FAD}.initiative")
def _initiative(table):
    return _started(table), {"skill": "cool"}


@example("encounter.prepare")
def _prepare(table):
    return table, {"name": "Ambush", "characters": [_npc(table)]}


@example("encounter.discard")
def _discard(table):
    table.act("encounter.prepare", **_prepare(table)[1])
    return table, {"name": "Ambush"}


@example("encounter.dismiss_hit")
def _dismiss(table):
    kira = table.character()
    # Of no installed system, so that it needs no particulars.
    untracked(Hit.objects).bulk_create(
        [Hit(character_id=kira.id, system="luck", summary="9 damage")]
    )
    return kira, {}
