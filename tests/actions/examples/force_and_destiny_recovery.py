from tests.actions.examples import EXAMPLES, example

KEY = "force_and_destiny"
HURT = {"wounds": 5, "strain": 3, "gear": [{"name": "Stimpack", "quantity": 2}]}
MODIFIER = {"stat": "soak", "amount": 1, "until": "scene", "reason": "Cover"}

ALONE = {"stimpack": {}, "rest": {}, "recover": {}, "treat": {}, "fear": {}, "modify": MODIFIER}
for _name, _params in ALONE.items():
    EXAMPLES[f"{KEY}.{_name}"] = lambda table, params=_params: (table.character(**HURT), params)
for _name in ("rest", "modify"):
    EXAMPLES[f"{KEY}.{_name}_several"] = lambda table, params=ALONE[_name]: (
        table,
        {"characters": [table.character(**HURT).id, table.character("Vex").id], **params},
    )


@example(f"{KEY}.fear_conflict")
def _frightened(table):
    kira = table.character()
    kira.act("fear", difficulty=2, symbols={"failure": 1})
    return kira, {}
