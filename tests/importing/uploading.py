"""Files written for these tests, and ways to change and send them."""

import json
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tables import Subject, stored

FILES = Path(__file__).parent / "files"
SELA, BRAKKA, OREN = (
    (FILES / name).read_bytes() for name in ("sela.xml", "brakka.json", "oren.gcs")
)


def changed(content, *swaps):
    for old, new in swaps:
        assert old.encode() in content, old
        content = content.replace(old.encode(), new.encode(), 1)
    return content


def with_keys(content, **values):
    return json.dumps(json.loads(content) | values).encode()


def upload(table, *contents, by=None, key=None, names=(), **parts):
    names = names or [f"file-{number}" for number, _ in enumerate(contents, 1)]
    files = [SimpleUploadedFile(*pair) for pair in zip(names, contents, strict=True)]
    return (by or table.owner).api.post(
        f"/api/v1{table.path}/imports",
        {"file": files, **parts},
        headers={"Idempotency-Key": key} if key else {},
    )


def imported(table, *contents, **more):
    reply = upload(table, *contents, **more)
    assert reply.status_code == 200, reply.content.decode()
    return reply.json()


def read(table, content):
    """The first system's block, and the sentences on what was left out."""
    reply = imported(table, content)
    return reply["characters"][0][table.system], " ".join(reply["skipped"])


def arrive(table, content):
    [sheet] = imported(table, content)["characters"]
    return Subject(f"/characters/{sheet['id']}", table.gm, table.owner, table.system)


def refused(table, *contents, **more):
    before = stored()
    reply = upload(table, *contents, **more)
    assert 400 <= reply.status_code < 500, reply.content.decode()
    assert stored() == before
    return reply.status_code, reply.json()["error"]


def columns(rows, *names):
    return [tuple(row[name] for name in names) if names[1:] else row[names[0]] for row in rows]


def some(block, expected):
    return {name: block[name] for name in expected}
