from tests.actions.examples import example

CALLS = {
    "force_and_destiny.check_call": ({}, {"skill": "discipline", "difficulty": 3}),
    "force_and_destiny.fear_call": ({}, {"difficulty": 3}),
    "spycraft.check_call": ({}, {"check": "skill", "skill": "notice", "dc": 15}),
    "spycraft.save_call": ({}, {"save": "will", "dc": 15}),
    "gurps.attribute_call": ({}, {"attribute": "perception", "modifier": -2}),
    "gurps.skill_call": ({"skills": [{"name": "Stealth", "level": 12}]}, {"skill": "Stealth"}),
    "gurps.detect_call": ({"force_attuned": True}, {"miles": 1}),
    "mutants_masterminds.check_call": ({}, {"check": "reflex", "dc": 15}),
    "mutants_masterminds.knowledge_call": ({"skills": {"jedi_lore": 2}}, {"skill": "jedi_lore"}),
}


def _scene(sheet, terms):
    return lambda table: (table, {"characters": [table.character(**sheet).id], **terms})


for _name, _parts in CALLS.items():
    example(_name)(_scene(*_parts))


def _called(table):
    kira = table.character()
    return kira, table.act("force_and_destiny.check_call", characters=[kira.id], skill="cool")


@example("call.close")
def _close(table):
    return table, _called(table)[1]


example("call.pass")(_called)
