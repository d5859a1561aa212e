"""Whatever happens to a file, it is imported whole or refused with a sentence."""

import json
import os
import random
from xml.etree import ElementTree

import pytest

from tests.actions.test_every_action import rolled_back
from tests.importing.uploading import BRAKKA, OREN, SELA, arrive, upload
from tests.tables import Table, stored

ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "30"))
TEXTS = ["", " ", "-1", "0", "1.5", "9" * 30, "1e999", "nan", "²", "true", "@x@", "[B]", "é" * 400]
VALUES = [
    *TEXTS,
    None,
    True,
    -7,
    0.5,
    10**14,
    1e308,
    [],
    {},
    [[]],
    [None],
    {"a": 1},
    "\0",
    "\ud800",
]


def damage_bytes(content, dice):
    start = dice.randrange(len(content))
    end = start + dice.randrange(1, 40)
    middle = dice.choice([b"", dice.randbytes(3), content[start:end] * 2])
    return content[:start] + dice.choice([b"", middle + content[end:], middle + content[end:]])


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damage_values(content, dice):
    if content.startswith(b"{"):
        document = json.loads(content)
        for holder, key in dice.sample(list(slots(document)), dice.randint(1, 3)):
            holder[key] = dice.choice(VALUES)
        return json.dumps(document).encode()
    root = ElementTree.fromstring(content)
    for element in dice.sample(list(root.iter()), dice.randint(1, 6)):
        element.clear()
        element.text = dice.choice(TEXTS)
    return ElementTree.tostring(root)


@pytest.mark.django_db
@pytest.mark.parametrize("damage", [damage_bytes, damage_values])
@pytest.mark.parametrize("content", [SELA, BRAKKA, OREN], ids=["OggDude", "Hyperdrive", "GCS"])
def test_a_refusal_or_a_whole_character(content, damage, monkeypatch):
    monkeypatch.setattr("forcesheet.exchange.importing.uploads.IMPORTS_A_MINUTE", ROUNDS + 1)
    table = Table("gurps" if content is OREN else "force_and_destiny")
    existing, before, statuses = arrive(table, content), stored(), set()
    for seed in range(ROUNDS):
        target = {"character": existing.id} if seed % 2 else {}
        with rolled_back():
            reply = upload(table, damage(content, random.Random(seed)), **target)
            statuses.add(reply.status_code)
            if reply.status_code == 200:
                assert len(reply.json()["characters"]) == 1, seed
            else:
                assert reply.status_code in (409, 413, 422), seed
                assert reply.json()["error"].endswith("."), seed
                assert stored() == before, seed
    assert 422 in statuses
    assert 200 in statuses or damage is damage_bytes
