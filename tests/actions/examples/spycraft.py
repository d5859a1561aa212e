from tests.actions.examples import example


def agent(table, **fields):
    return table.character(**{"force_ranks": 4, "focuses": ["speed"], "vitality": 8} | fields)


@example("spycraft.check")
def _check(table):
    return agent(table), {"check": "stun", "target": "Rancor", "dice": [18, 3]}


@example("spycraft.boost", "spycraft.settle")
def _open_roll(table):
    kira = agent(table)
    kira.act("check", check="speed", dice=[15])
    return kira, {}


@example("spycraft.drop")
def _running(table):
    kira, _ = _open_roll(table)
    kira.act("settle")
    return kira, {"check": "speed"}


@example("spycraft.rest", "spycraft.recover", "spycraft.save")
def _plain(table):
    return agent(table), {}


@example("spycraft.damage")
def _damage(table):
    return agent(table), {"amount": 12}


@example("spycraft.damage_several")
def _damage_several(table):
    return table, {"characters": [agent(table).id], "amount": 3}


@example("spycraft.rest_several")
def _rest_several(table):
    return table, {"characters": [agent(table).id]}


@example("spycraft.adjust")
def _adjust(table):
    return agent(table), {"vitality": -1}


@example("spycraft.condition")
def _condition(table):
    return agent(table), {"condition": "sprawled"}


@example("spycraft.disposition")
def _disposition(table):
    return agent(table), {"target": "Gate guard", "disposition": "hostile"}


@example("spycraft.gm_dice")
def _gm_dice(table):
    return table, {"change": 2}


@example("spycraft.focus")
def _focus(table):
    return agent(table), {"focus": "lightning"}


@example("spycraft.initiative")
def _initiative(table):
    kira = agent(table)
    table.act("encounter.start", characters=[kira.id], system="spycraft")
    return kira, {}


@example("spycraft.attack")
def _attack(table):
    kira = agent(table, weapons=[{"name": "Blade", "damage": "2d6"}])
    guard = table.character("Guard", by=table.gm)
    return kira, {"weapon": kira["weapons"][0]["id"], "target": guard.id, "dice": [15]}


@example("spycraft.take_hit")
def _take_hit(table):
    kira = agent(table)
    guard = table.character("Guard", by=table.gm, weapons=[{"name": "Blade", "damage": "2d6"}])
    guard.act("attack", weapon=guard["weapons"][0]["id"], target=kira.id, dice=[15])
    guard.act("settle", dice=[3, 4])
    return kira, {}
