"""Exporting, restoring, and taking an archive apart."""

import json
from collections import defaultdict
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from forcesheet.campaigns.models import Campaign, Character, Event, Portrait
from tests.tables import Person, Subject, models_with_rows


def download(person, path):
    reply = person.send("GET", path)
    assert reply.status_code == 200, reply.content
    return reply.content


def export(table, by=None):
    return download(by or table.gm, f"{table.path}/export")


def send_archive(person, content, **headers):
    file = SimpleUploadedFile("campaign", content)
    return person.api.post("/api/v1/campaigns/restore", {"file": file}, headers=headers)


def send_character(table, content, by=None):
    file = SimpleUploadedFile("character", content)
    return (by or table.gm).api.post(f"/api/v1{table.path}/imports", {"file": file})


def imported(table, content, by=None):
    reply = send_character(table, content, by)
    assert reply.status_code == 200, reply.content.decode()
    return reply.json()


def restore(content, name="heir"):
    """The new campaign, with its characters in `cast` by name."""
    heir = Person(name)
    reply = send_archive(heir, content)
    assert reply.status_code == 200, reply.content.decode()
    made = reply.json()
    system = made["systems"][0]
    copy = Subject(f"/campaigns/{made['id']}", heir, heir, system)
    copy.cast = {
        one["name"]: Subject(f"/characters/{one['id']}", heir, heir, system)
        for one in made["characters"]
    }
    return copy


def events_of(campaign):
    return list(Event.objects.filter(campaign=campaign.id).order_by("pk"))


def unpack(content):
    """By file name: the manifest as a dict, tables as lists of dicts, and portraits as bytes."""
    with ZipFile(BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name, data in files.items():
        if name.endswith(".jsonl"):
            files[name] = [json.loads(line) for line in data.splitlines()]
    return files | {"manifest.json": json.loads(files["manifest.json"])}


def pack(files, *, recount=True, method=ZIP_DEFLATED):
    """`recount` keeps the manifest's row counts true, so that the checks behind them are tried."""
    if recount:
        tables = {name: rows for name, rows in files.items() if name.endswith(".jsonl")}
        counts = {name[7:-6]: len(rows) for name, rows in tables.items()}
        files = files | {"manifest.json": files["manifest.json"] | {"rows": counts}}
    packed = BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            if not isinstance(data, bytes):
                rows = data if name.endswith(".jsonl") else [data]
                data = b"".join(_line(row) + b"\n" for row in rows)
            archive.writestr(name, data)
    return packed.getvalue()


def _line(row):
    return row if isinstance(row, bytes) else json.dumps(row).encode()


def state_of(campaign):
    """Every row of a campaign, with each id replaced by its rank, and without accounts."""
    rows = {}
    for model in models_with_rows():
        owned = getattr(model, "owner_field", "campaign") == "character"
        route = "pk" if model is Campaign else "character__campaign" if owned else "campaign"
        rows[model] = list(model.objects.filter(**{route: campaign.id}).order_by("pk"))
    names = defaultdict(dict, {m: {r.pk: n for n, r in enumerate(rows[m])} for m in rows})
    names[Portrait] = dict(Portrait.objects.values_list("pk", "digest"))

    def plain(row):
        image = row.image()
        for column in row._meta.fields:
            if column.is_relation:
                image[column.attname] = names[column.related_model].get(image[column.attname])
        return image

    return {
        model._meta.label: [plain(row) for row in found] for model, found in rows.items() if found
    }


def history_of(campaign):
    names = dict(Character.objects.values_list("pk", "name"))
    return [
        (
            *(one.action, one.kind, one.actor_name, one.at, one.session, one.game_time),
            *(one.undone, one.has_dice, one.undoes and one.undoes.at),
            [
                (line.text, line.audience, line.tag, line.detail, names.get(line.character_id))
                for line in one.lines.order_by("pk")
            ],
        )
        for one in events_of(campaign)
    ]


def without_ids(value):
    if isinstance(value, dict):
        ids = ("id", "campaign", "owner")
        return {name: without_ids(one) for name, one in value.items() if name not in ids}
    return [without_ids(one) for one in value] if isinstance(value, list) else value


def everything():
    """The whole database, but for what any request writes."""
    return {
        model._meta.label: list(model.objects.order_by("pk").values_list())
        for model in apps.get_models()
        if model._meta.label not in ("accounts.Tally", "accounts.Token")
    }


ODD_VALUES = [
    *(None, True, 0, 1, 2, 3, -1, 99, 2**31, 10**30, 0.5, float("nan")),
    *("", "x", "d20", "2026-01-01T00:00:00Z", "\0", [], ["x"], {}, {"a": [{}]}),
]


def scramble(holder, rng):
    """Replace or remove one value, anywhere inside."""
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.95):
            break
        holder = holder[key]
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
