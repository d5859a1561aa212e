"""A bad archive is refused with its cause, and leaves nothing behind."""

import base64
import copy
import random
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from django.db import connection
from PIL import Image

from forcesheet.campaigns.models import Event
from forcesheet.exchange.archive import layout, restoring
from tests.actions.test_every_action import rolled_back
from tests.exchange.archives import everything, export, pack, scramble, send_archive, unpack
from tests.exchange.stories import portrait, story
from tests.tables import Person

pytestmark = pytest.mark.django_db

MANIFEST = "manifest.json"
CAMPAIGN, CHARACTER, CHANGE, EVENT, LINE, SESSION = (
    f"tables/campaigns.{name}.jsonl"
    for name in ("campaign", "character", "change", "event", "line", "session")
)
SHEET, GEAR, SKILL = (
    f"tables/force_and_destiny.{name}.jsonl" for name in ("forcesheet", "gear", "skillranks")
)
THRESHOLD = "tables/gurps.threshold.jsonl"


@pytest.fixture
def files():
    return unpack(export(story()))


def refusal(content):
    heir = Person("heir")
    before = everything()
    reply = send_archive(heir, content)
    assert reply.status_code in (413, 422), reply.content
    assert everything() == before
    return reply.json()["error"]


def webp(side):
    drawn = BytesIO()
    Image.new("RGB", (side, side)).save(drawn, "WEBP")
    return drawn.getvalue()


def edit(name, /, **values):
    return lambda files: (files[name] if name == MANIFEST else files[name][0]).update(values)


def edit_change(which, **values):
    return lambda files: next(one for one in files[CHANGE] if one["field"] == which).update(values)


def count(label, number):
    return lambda files: files[MANIFEST]["ids"].update({label: number})


def put(name, data):
    return lambda files: files.update({name: data})


def repeat(name, times):
    def damage(files):
        label = name[7:-6]
        last = files[MANIFEST]["ids"][label]
        files[name] += [files[name][0] | {"id": last + n + 1} for n in range(times)]
        files[MANIFEST]["ids"][label] += times

    return damage


FAULTS = [
    (edit(MANIFEST, version=3), "from a newer forcesheet"),
    (edit(MANIFEST, version="1"), "which version"),
    (edit(MANIFEST, format="other"), "not a campaign archive"),
    (edit(MANIFEST, members=["gm"]), "no field called “members”"),
    (count("campaigns.event", 10**12), "at most 3,000,000 rows"),
    (count("campaigns.character", 25_001), "at most 25,000 characters"),
    (count("campaigns.portrait", 5_001), "at most 5,000 portraits"),
    (count("campaigns.campaign", 2), "exactly one campaign"),
    (count("campaigns.character", 4), "lacks a row"),
    (put("tables/accounts.user.jsonl", [{"id": 1}]), "“accounts.user”"),
    (put("tables/campaigns.member.jsonl", [{"user_id": 1}]), "“campaigns.member”"),
    (edit(CHARACTER, owner_id=1), "no column “owner_id”"),
    (edit(EVENT, actor_id=1), "no column “actor_id”"),
    (edit(CHARACTER, campaign_id=2), "a campaign that is not in the archive"),
    (edit(CHARACTER, portrait_id=4), "a portrait that is not in the archive"),
    (edit(GEAR, character_id=4), "a character that is not in the archive"),
    (edit(GEAR, character_id=-1), "character_id"),
    (edit(CHARACTER, id=2), "used twice"),
    (edit(CHARACTER, name="K" * 121), "at most 120 characters"),
    (edit(CHARACTER, name=""), "at least 1 character"),
    (edit(CHARACTER, notes="a\0b"), "cannot be stored"),
    (edit(CHARACTER, notes="\ud800"), "Invalid JSON"),
    (edit(SHEET, morality=101), "line 1: morality"),
    (edit(SKILL, key=" "), "key: this cannot be empty"),
    (edit(CAMPAIGN, system_keys="gurps saga"), "no rule system called “saga”"),
    (edit(CAMPAIGN, system_keys=""), "has no rule system"),
    (edit(CAMPAIGN, session=7), "which is open"),
    (edit(CAMPAIGN, clock=2**63), "clock"),
    (edit(EVENT, at="0001-01-01T00:00:00+05:00"), "at: "),
    (edit(EVENT, undoes_id=1), "had not happened"),
    (edit(EVENT, action="campaign.edit"), "only the first event makes the campaign"),
    (edit(LINE, audience="nobody"), "audience"),
    (edit(LINE, detail={"dice": 7}), "detail.dice"),
    (edit(LINE, text="x" * 2**24), "at most 16 MB"),
    (edit(CHANGE, after=['\\"', *[{}] * 2**19]), "at most 2 MB"),
    (put(LINE, [b'{"detail":' + b"[" * 50_000]), "Invalid JSON"),
    (edit(CHANGE, model="accounts.user"), "no table “accounts.user”"),
    (edit(CHANGE, row=2), "a campaign that is not in the archive"),
    (edit_change("morality", before=10**6), "morality"),
    (edit_change("morality", field="delete"), "no column “delete”"),
    (edit_change("morality", field="character_id", before=2), "never changes"),
    (edit_change("morality", character_id=2), "another character"),
    (edit_change("portrait_id", before=4), "a portrait that is not in the archive"),
    (edit_change("portrait_id", field="owner_id", before=1), "no column “owner_id”"),
    (lambda files: files[CHANGE].reverse(), "out of order"),
    (lambda files: files[SHEET].pop(), "Force and Destiny sheet is missing"),
    (repeat(SHEET, 1), "only one of"),
    (repeat(GEAR, 500), "at most 500"),
    (repeat(THRESHOLD, 1), "Embers of Ossus: "),
    (lambda files: files.pop("portraits/1.webp"), "portraits/1.webp is missing"),
    (put("portraits/1.webp", b"<svg onload=alert(1)>"), "not a whole WebP"),
    (put("portraits/1.webp", base64.b64decode(portrait("red"))), "not a whole WebP"),
    (put("portraits/1.webp", webp(513)), "at most 512 px"),
    (put("portraits/1.webp", webp(8) + b"<script>"), "not a whole WebP"),
    (put("portraits/1.webp", bytes(2**20 + 1)), "at most 1 MB"),
]


def test_each_fault_is_named(files, subtests):
    for damage, cause in FAULTS:
        with subtests.test(cause=cause):
            damaged = copy.deepcopy(files)
            damage(damaged)
            assert cause in refusal(pack(damaged))


def test_files_that_are_no_sound_archive(files, subtests):
    whole = pack(files)
    for content, cause in [
        (b"Name,Morality\nKira,50\n", "not a campaign archive"),
        (b'{"format": "forcesheet-character"}', "imported from inside a campaign"),
        (pack({"xl/workbook.xml": b"<x/>"}, recount=False), "not a campaign archive"),
        (whole[: len(whole) // 2], "cut short"),
        (pack(files | {MANIFEST: b"[" * 100_000}, recount=False), "not JSON"),
        (pack(files | {LINE: files[LINE][:-1]}, recount=False), "rows that the manifest lists"),
        (pack(files | {LINE: files[LINE] * 2}, recount=False), "rows that the manifest lists"),
        (pack({k: v for k, v in files.items() if k != GEAR}, recount=False), "is missing"),
        (pack(files, method=ZIP_STORED).replace(b"Togruta", b"Wookiee"), "cannot be unpacked"),
        (pack(files, method=ZIP_BZIP2), "other than Deflate"),
        (pack(files | {f"{n}": b"" for n in range(12_000)}), "at most 12,000 files"),
    ]:
        with subtests.test(cause=cause):
            assert cause in refusal(content)


def test_size_is_limited_packed_and_unpacked(files, monkeypatch):
    monkeypatch.setattr(layout, "MOST_BYTES", 2**20)
    monkeypatch.setattr(layout, "MOST_UNPACKED_BYTES", 4 * 2**20)
    bomb = files | {"padding": bytes(4 * 2**20)}
    assert refusal(pack(bomb)) == "An unpacked archive can be at most 4 MB."
    assert refusal(pack(bomb, method=ZIP_STORED)) == "An archive can be at most 1 MB."


def test_restores_are_limited_in_rate(monkeypatch):
    monkeypatch.setattr(restoring, "RESTORES_IN_TEN_MINUTES", 2)
    heir = Person("heir")
    assert [send_archive(heir, b"?").status_code for _ in range(3)] == [422, 422, 429]


def scrambled(files, rng):
    files = copy.deepcopy(files)
    name = rng.choice([*(name for name in files if "json" in name), *[CHANGE] * 8])
    scramble(files[name], rng)
    return pack(files, recount=name != MANIFEST)


def flipped(content, rng):
    content = bytearray(content)
    # The zip's directory is at the end, and is where most of its structure lies.
    start = rng.choice([0, len(content) - 2_500])
    for _ in range(rng.randint(1, 3)):
        content[rng.randrange(start, len(content))] = rng.randrange(256)
    return bytes(content)


def use(person, made):
    """Nothing that was let in may break a page, the past or undo."""
    path = f"/campaigns/{made['id']}"
    sheets = [f"/characters/{one['id']}" for one in made["characters"][:1]]
    for page in (path, *sheets):
        assert person.browser.get(page).status_code == 200
    for route in (f"{path}/history.csv", f"{path}/export", *(f"{one}?session=1" for one in sheets)):
        assert person.send("GET", route).status_code < 500
    for event in list(Event.objects.filter(campaign=made["id"]).order_by("-pk"))[:4]:
        assert person.send("POST", f"/events/{event.pk}/undo").status_code < 500


@pytest.mark.parametrize("damage", [scrambled, flipped])
def test_random_damage_gives_a_refusal_or_a_campaign_that_works(files, damage):
    heir, whole = Person("heir"), files if damage is scrambled else pack(files)
    before, refused = everything(), 0
    for seed in range(30):
        rng = random.Random(seed)
        with rolled_back():
            reply = send_archive(heir, damage(whole, rng))
            if reply.status_code == 200:
                connection.check_constraints()
                if damage is scrambled:
                    use(heir, reply.json())
            else:
                assert reply.status_code in (413, 422), seed
                assert everything() == before, seed
                refused += 1
    assert refused > 10
