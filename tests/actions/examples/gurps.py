from tests.actions.examples import example
from tests.systems.gurps.playing import SWORD, adept, strike

for name, params in {
    "use": {"ability": "Force Choke", "fatigue": 2},
    "skill": {"skill": "Lightsaber"},
    "attribute": {"attribute": "dodge"},
    "detect": {"miles": 2},
    "resist": {"against": 2},
    "call_dark_side": {},
    "resist_seduction": {"dice": [6, 6, 6]},
    "take_disadvantage": {"name": "Bully"},
    "adjust": {"hp": -3, "fp": -1},
    "rest": {"minutes": 30},
    "award": {"points": 3},
    "set_attributes": {"iq": 14},
}.items():
    example(f"gurps.{name}")(
        lambda table, params=params: (adept(table, fp=5, dark_side_points=19), params)
    )


@example("gurps.maintain", "gurps.drop")
def _due(table):
    kira, vex = adept(table), adept(table, "Vex")
    kira.act("use", ability="Move Object", target=vex.id, dice=[3, 3, 3, 6, 6, 6])
    table.act("time.advance", seconds=60)
    return kira, {"ability": "Move Object"}


@example("gurps.target_resists")
def _struggling(table):
    kira = adept(table)
    kira.act("use", ability="Move Object", resistance=12, dice=[3, 3, 3, 6, 6, 6])
    table.act("time.advance", seconds=1)
    return kira, {"ability": "Move Object"}


@example("gurps.buy_off")
def _tainted(table):
    kira = adept(table, dark_side_points=10)
    kira.act("take_disadvantage", name="Bully")
    return kira, {"name": "Bully"}


@example(
    "gurps.stressful_moment", "gurps.adjust_several", "gurps.rest_several", "gurps.award_several"
)
def _several(table):
    return table, {"characters": [adept(table, fp=2).id]}


@example("gurps.abilities.add")
def _new_ability(table):
    return adept(table), {"name": "Farseeing", "prerequisites": ["Move Object"]}


@example("gurps.abilities.edit", "gurps.abilities.remove")
def _known_ability(table):
    kira = adept(table)
    return kira, {"id": kira["abilities"][0]["id"]}


@example("gurps.dark_side_table.add")
def _new_threshold(table):
    return table, {"points": 50, "bonus": 0, "penalty": -5}


@example("gurps.dark_side_table.edit", "gurps.dark_side_table.remove")
def _last_threshold(table):
    return table, {"id": table["dark_side_table"][-1]["id"]}


@example("gurps.attack")
def _armed(table):
    kira, vex = adept(table, weapons=[SWORD]), adept(table, "Vex")
    return kira, {"weapon": kira["weapons"][0]["id"], "target": vex.id, "dice": [3, 3, 4]}


@example("gurps.take_hit")
def _struck(table):
    kira = adept(table)
    strike(adept(table, "Vex", weapons=[SWORD]), kira)
    return kira, {"defense": "none"}


@example("gurps.wound_roll", "gurps.recover")
def _stunned(table):
    return adept(table, wound_state="stunned"), {}
