"""Seeded walks of actions and out-of-order undos never leave an impossible campaign."""

import os
import random

import pytest
from django.db import transaction

from forcesheet.campaigns.models import Character, Event
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.actions import examples
from tests.actions.examples.mutants_masterminds import JUMP
from tests.campaigns.possible import impossibilities, rows_by_model
from tests.systems.gurps.playing import adept
from tests.tables import Subject, Table

pytestmark = pytest.mark.django_db

EXAMPLES = examples.load()
SEEDS = int(os.environ.get("UNDO_WALKS", "2"))
STEPS = 70
TIME = [
    ("scene.end", {}),
    ("mission.end", {}),
    ("session.start", {}),
    ("session.end", {}),
    ("time.advance", {"seconds": 30}),
    ("time.advance", {"hours": 1}),
]
COMINGS_AND_GOINGS = [
    ("character.archive", {}),
    ("character.archive", {"archived": False}),
    ("character.archive", {"archived": False}),
    ("session.attendance", {"absent": True}),
    ("session.attendance", {"absent": False}),
]


def moves_of(system, other):
    """Those that begin, change or end something that lasts."""
    win, resisted = [3, 3, 3], [3, 3, 3, 6, 6, 6]
    moves = {
        "force_and_destiny": [
            ("commit", {"count": 2, "purpose": "Sense"}),
            ("commit", {"count": 3, "purpose": "Enhance"}),
            ("release", {"purpose": "Sense"}),
            ("release", {"purpose": "Enhance"}),
            ("character.edit", {system: {"force_rating": 1}}),
            ("character.edit", {system: {"force_rating": 3}}),
            ("destiny_roll", {"dice": ["L"]}),
            ("force_roll", {}),
            ("spend", {}),
        ],
        "spycraft": [
            ("check", {"check": "speed", "dice": [15], "modifier": 10}),
            ("settle", {}),
            ("settle", {}),
            ("drop", {"check": "speed"}),
            ("condition", {"condition": "sprawled"}),
            ("adjust", {"vitality": -5}),
            ("rest", {}),
            ("character.edit", {system: {"vitality_max": 20}}),
            ("character.edit", {system: {"vitality_max": 90}}),
        ],
        "gurps": [
            ("use", {"ability": "Move Object", "target": other.id, "dice": resisted}),
            ("use", {"ability": "Move Object", "dice": win}),
            ("maintain", {"ability": "Move Object", "dice": resisted}),
            ("drop", {"ability": "Move Object"}),
            ("call_dark_side", {}),
            ("skill", {"skill": "Lightsaber", "dice": win}),
            ("rest", {"minutes": 60}),
        ],
        "mutants_masterminds": [
            ("astrogate", JUMP),
            ("astrogate", JUMP | {"data_age_days": None, "dice": [20, 1]}),
            ("astrogate", {"data_age_days": 0}),
            ("travel", {}),
            ("travel", {"hours": 2}),
            ("abandon", {}),
            ("hero_points", {"change": -1}),
            ("hero_points", {"change": 1}),
        ],
    }
    return moves[system]


CASTS = {
    "force_and_destiny": lambda table, name: table.character(name, force_rating=3),
    "spycraft": lambda table, name: table.character(
        name, force_ranks=4, focuses=["speed"], vitality_max=90
    ),
    "gurps": adept,
    "mutants_masterminds": lambda table, name: table.character(name, skills={"astrogate": 9}),
}


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr("forcesheet.rules.dice.secrets", random.Random(0))


class Walk:
    def __init__(self, table, seed):
        self.table, self.chance = table, random.Random(seed)
        self.born, self.trail, self.undos = {}, [], 0
        self.start = Event.objects.latest("pk").pk
        self.check()

    def check(self):
        found = list(impossibilities(rows_by_model(), self.born))
        assert not found, "\n".join(map(str, [*found, *self.trail]))

    def take(self, subject, name, params):
        with transaction.atomic():
            reply = self.table.gm.send("POST", subject.route(name), params)
            # An edit by hand may overrule the rules; the walk stays within them.
            if name == "character.edit" and list(impossibilities(rows_by_model(), self.born)):
                transaction.set_rollback(True)
                return
        assert reply.status_code < 500
        if reply.status_code == 200:
            self.trail.append((reply.json()["event"], subject.path, name, params))
            self.check()

    def undo(self, event):
        reply = self.table.undo(event)
        also = reply.json().get("also")
        if also and self.chance.random() < 0.5:
            reply = self.table.gm.send("POST", f"/events/{event}/undo", {"also": also})
            assert reply.status_code == 200, (reply.content, also, self.trail)
        assert reply.status_code in (200, 409), reply.content
        if reply.status_code == 200:
            self.undos += 1
            self.trail.append(("undo", event, also))
            self.check()

    def undo_something(self):
        standing = Event.objects.filter(pk__gt=self.start, undone=False, undoes=None)
        if recent := list(standing.order_by("-pk").values_list("pk", flat=True)[:5]):
            self.undo(self.chance.choice(recent))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", CASTS)
def test_a_long_walk(system, seed):
    table = Table(system)
    kira, vex = CASTS[system](table, "Kira"), CASTS[system](table, "Vex")
    walk = Walk(table, seed)
    for _ in range(STEPS):
        draw = walk.chance.random()
        if draw < 0.25:
            walk.undo_something()
        elif draw < 0.4:
            walk.take(table, *walk.chance.choice(TIME))
        elif draw < 0.47:
            walk.take(walk.chance.choice([kira, vex]), *walk.chance.choice(COMINGS_AND_GOINGS))
        else:
            walk.take(kira, *walk.chance.choice(moves_of(system, vex)))
    assert walk.undos > 3


@pytest.mark.parametrize("name", [name for name, action in ACTIONS.items() if action.undoable])
def test_every_action_is_undone_late_or_refused(name):
    table = Table(*([ACTIONS[name].system] if ACTIONS[name].system else all_systems()))
    subject, params = EXAMPLES[name](table)
    walk = Walk(table, name)
    walk.take(subject, name, params)
    [(event, *_)] = walk.trail
    moves = [(table, *move) for move in TIME] + [(subject, name, params)]
    for pk in Character.objects.order_by("pk").values_list("pk", flat=True):
        character = Subject(f"/characters/{pk}", table.gm, table.gm, table.system)
        moves.append((character, "character.archive", {}))
    for move in walk.chance.sample(moves, 2):
        walk.take(*move)
    walk.undo(event)
