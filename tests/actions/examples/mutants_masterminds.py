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
    "hero_points": {"change": -1},
}.items():
    example(f"mutants_masterminds.{name}")(lambda table, params=params: (pilot(table), params))


@example("mutants_masterminds.travel", "mutants_masterminds.abandon")
def _plotted(table):
    dace = pilot(table)
    dace.act("astrogate", **JUMP)
    return dace, {}
