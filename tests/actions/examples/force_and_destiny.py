from tests.actions.examples import EXAMPLES, example
from tests.actions.examples.core import list_examples

KEY = "force_and_destiny"

ALONE = {
    "harm": {"wounds": 2, "strain": 1},
    "conflict": {"preset": "Theft"},
    "award_xp": {"amount": 5},
    "spend_xp": {"amount": 5, "reason": "Brawn 3"},
    "talent": {"name": "Grit", "xp": 5},
    "skill": {"skill": "Sabacc", "ranks": 1, "characteristic": "cunning", "career": True},
    "check": {"skill": "cool", "difficulty": 2, "force_dice": 1},
    "force_roll": {},
    "commit": {"count": 1, "purpose": "Sense"},
}
for _name, _params in ALONE.items():
    EXAMPLES[f"{KEY}.{_name}"] = lambda table, params=_params: (table.character(xp=10), params)
for _name in ("harm", "conflict", "award_xp"):
    EXAMPLES[f"{KEY}.{_name}_several"] = lambda table, params=ALONE[_name]: (
        table,
        {"characters": [table.character().id, table.character("Vex").id], **params},
    )
EXAMPLES.update(list_examples(f"{KEY}.xp_log", {"amount": 5}, {"reason": "The vault"}))


@example(f"{KEY}.spend")
def _spent(table):
    table.set(destiny_light=2)
    kira = table.character()
    kira.act("force_roll", dice=["DD"])
    return kira, {"dark": 2}


@example(f"{KEY}.release")
def _released(table):
    kira = table.character()
    kira.act("commit", purpose="Sense")
    return kira, {"purpose": "Sense"}


@example(f"{KEY}.upgrade")
def _upgraded(table):
    kira = table.character(xp=10, force_powers=[{"name": "Move"}])
    return kira, {"power": kira["force_powers"][0]["id"], "name": "Range", "xp": 5}


@example(f"{KEY}.destiny_roll")
def _rolled_destiny(table):
    kira = table.character(morality=75)
    table.act("session.start")
    return kira, {}


@example(f"{KEY}.destiny_roll_rest", f"{KEY}.trigger")
def _in_session(table):
    _rolled_destiny(table)
    return table, {}


@example(f"{KEY}.flip_destiny")
def _flipped(table):
    table.set(destiny_light=1)
    return table, {"side": "light"}


EXAMPLES[f"{KEY}.build"] = lambda table: (
    table,
    {"name": "Kira", "species": "HUMAN", "career": "GUARD", "specialization": "SORESU"},
)
BOUGHT = {
    "buy_skill": {"skill": "cool"},
    "buy_specialization": {"key": "ATARU"},
    "buy_talent": {"specialization": "SORESU", "row": 1, "column": 3},
    "buy_power": {"key": "SENSE", "mentor": True},
    "buy_upgrade": {"power": "MOVE", "row": 2, "column": 1},
    "buy_item": {"kind": "gear", "key": "STIMPACK", "quantity": 2},
}
TRAINED = {
    "xp": 50,
    "credits": 500,
    "talent_trees": [{"name": "Soresu Defender", "key": "SORESU"}],
    "force_powers": [{"name": "Move", "key": "MOVE"}],
}
for _name, _params in BOUGHT.items():
    EXAMPLES[f"{KEY}.{_name}"] = lambda table, params=_params: (table.character(**TRAINED), params)


@example(f"{KEY}.choose")
def _chosen(table):
    kira = table.character(talents=[{"name": "Dedication", "key": "DEDI", "choices_due": 1}])
    return kira, {"talent": kira["talents"][0]["id"], "characteristic": "brawn"}


@example(f"{KEY}.sell_item")
def _sold(table):
    kira = table.character(gear=[{"name": "Rope", "quantity": 2, "price": 20}])
    return kira, {"kind": "gear", "id": kira["gear"][0]["id"]}


@example(f"{KEY}.hand_item")
def _handed(table):
    kira, params = _sold(table)
    return kira, params | {"to": table.character("Vex").id}


@example(f"{KEY}.link")
def _linked(table):
    typed = {"species": "Zabrak", "specializations": "Soresu Defender"}
    return table.character(**typed, talents=[{"name": "Toughened"}]), {"career": "GUARD"}


ARRIVING = {
    "add_adversary": {"key": "PLAIN_LINE_TROOPER", "members": 4},
    "add_adversaries": {"counts": {"PLAIN_STREET_TOUGH": 2, "PLAIN_DARK_ADEPT": 1}},
    "type_adversary": {"name": "Warden", "skills": "Cool 2", "weapons": "Blaster pistol"},
}
for _name, _params in ARRIVING.items():
    EXAMPLES[f"{KEY}.{_name}"] = lambda table, params=_params: (table, params)


@example(f"{KEY}.duplicate")
def _duplicated(table):
    guard = table.character("Guard", adversary="rival", weapons=[{"name": "Pike"}])
    return guard, {"copies": 2}
