"""A GURPS table, played through the API."""

ADEPT = {
    "iq": 13,
    "will": 12,
    "perception": 11,
    "force_attuned": True,
    "force_power": 3,
    "abilities": [
        {"name": "Move Object", "points": 8},
        {"name": "Force Choke", "points": 4},
        {"name": "Inflict Pain", "points": 4},
    ],
    "skills": [
        {"name": "Lightsaber", "level": 12, "melee": True},
        {"name": "Stealth", "level": 12},
    ],
}
SWORD = {"name": "Sword", "level": 14, "damage": "2d+1 cut", "melee": True}


def adept(table, name="Kira", **fields):
    """IQ 13 and Force Power 3: Move Object at 16, Force Choke and Inflict Pain at 15."""
    return table.character(name, **ADEPT | fields)


def throw(*totals):
    """Three faces for each total."""
    return [(total + die) // 3 for total in totals for die in range(3)]


def strike(attacker, target, roll=10, **params):
    weapon = attacker["weapons"][0]["id"]
    return attacker.act("attack", weapon=weapon, target=target.id, dice=[roll], **params)


def wait(table, seconds):
    table.act("time.advance", seconds=seconds)


def latest(table, by=None):
    return table.events(by=by)[0]["summary"]


def latest_notes(table):
    return " ".join(note for line in table.events()[0]["lines"] for note in line.get("notes", ()))


def refused_edit(subject, by=None, **fields):
    """The message for an edit that must be refused and must change nothing."""
    before = subject.read()
    reply = (by or subject.gm).send("PATCH", subject.path, {"gurps": fields})
    assert 400 <= reply.status_code < 500, reply.content
    assert subject.read() == before
    return reply.json()["error"]
