def begin(table, *characters, **more):
    """They roll in this order, best first."""
    table.act("encounter.start", characters=[one.id for one in characters], **more)
    for index, one in enumerate(characters):
        left = len(characters) - 1 - index
        one.act("initiative", symbols={"success": left // 2, "advantage": left % 2})


def encounter(table, by=None):
    return table.read(by)["encounter"]


def column(table, name, by=None):
    return [slot[name] for slot in encounter(table, by)["order"]]


def told(table, by=None):
    return " ".join(event["summary"] for event in table.events(by=by))
