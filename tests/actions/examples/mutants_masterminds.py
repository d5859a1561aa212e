from tests.actions.examples import example

JUMP = {"data_age_days": 0, "origin": "outer_rim", "destination": "core", "dice": [1, 10]}


def pilot(table, **fields):
    """Astrogate +11 and Jedi Lore +4."""
    plain = {"intelligence": 14, "skills": {"astrogate": 9, "jedi_lore": 2}}
    return table.character("Dace", **plain | fields)


for name, params in {
    "astrogate": JUMP,
    "knowledge": {"skill": "jedi_lore"},
    "check": {"check": "reflex"},
    "harm": {"bruises": 1},
    "hero_points": {"change": -1},
}.items():
    example(f"mutants_masterminds.{name}")(lambda table, params=params: (pilot(table), params))


@example("mutants_masterminds.travel", "mutants_masterminds.abandon")
def _plotted(table):
    dace = pilot(table)
    dace.act("astrogate", **JUMP)
    return dace, {}


@example("mutants_masterminds.initiative")
def _called_to_fight(table):
    dace = pilot(table)
    table.act("encounter.start", characters=[dace.id])
    return dace, {}


@example("mutants_masterminds.attack")
def _armed(table):
    dace, vex = pilot(table, weapons=[{"name": "Fist"}]), table.character("Vex")
    return dace, {"weapon": dace["weapons"][0]["id"], "target": vex.id, "dice": [15]}


@example("mutants_masterminds.take_hit")
def _struck(table):
    dace, vex = pilot(table), table.character("Vex", weapons=[{"name": "Fist", "damage": 9}])
    vex.act("attack", weapon=vex["weapons"][0]["id"], target=dace.id, dice=[15])
    return dace, {}


@example("mutants_masterminds.reroll")
def _off_course(table):
    return _plotted(table)


@example("mutants_masterminds.recover")
def _hurt(table):
    return pilot(table, bruises=2, staggered=True), {}
