from tests.actions.examples import example

KEY = "force_and_destiny"


def _armed(table, name="Kira"):
    return table.character(name, weapons=[{"name": "Pistol", "damage": 6, "critical": 2}])


@example(f"{KEY}.attack")
def _attacking(table):
    kira = _armed(table)
    return kira, {"weapon": kira["weapons"][0]["id"], "target": table.character("Vex").id}


@example(f"{KEY}.take_hit")
def _hit(table):
    kira, vex = table.character(), _armed(table, "Vex")
    vex.act("attack", weapon=vex["weapons"][0]["id"], target=kira.id, symbols={"success": 1})
    return kira, {}


@example(f"{KEY}.spend_symbols")
def _spending(table):
    kira = table.character(strain=2)
    kira.act("check", skill="cool", symbols={"advantage": 2})
    return kira, {"on": "strain"}


@example(f"{KEY}.critical", f"{KEY}.waive_critical")
def _felled(table):
    kira = table.character()
    kira.act("harm", damage=20)
    return kira, {}
