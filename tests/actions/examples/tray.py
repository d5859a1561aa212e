from tests.actions.examples import example


@example("dice.roll")
def _numbered(table):
    return table, {"notation": "2d6+1"}


@example("force_and_destiny.roll_pool")
def _narrative(table):
    return table, {"ability": 2, "difficulty": 1, "force": 1}
