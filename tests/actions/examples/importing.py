from tests.actions.examples import example


@example("character.import")
def _one_newcomer(table):
    return table, {"characters": [{"sheet": {"name": "Vex", "gurps": {"iq": 13}}}]}
