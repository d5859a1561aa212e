from tests.actions.examples import example


@example("journal.write")
def _written(table):
    return table, {"title": "Ossus", "text": "We landed.", "character": table.character().id}


@example("journal.edit")
def _rewritten(table):
    return table, {"id": table.act("journal.write", text="We landed.")["entry"], "text": "We fell."}


@example("journal.share", "journal.remove")
def _private(table):
    return table, {"id": table.act("journal.write", text="I lied.", private=True)["entry"]}
