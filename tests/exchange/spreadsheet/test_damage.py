"""Whatever happens to a file, the answer is whole characters or a refusal."""

from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.spreadsheet.columns import columns_for
from forcesheet.rules.errors import Refusal
from tests.exchange.spreadsheet.files import FAD, party, rewritten, xlsx
from tests.importing.uploading import upload
from tests.tables import Table

ROWS = [
    ["Name", "NPC", "Morality", "Skills", "Talents", "Gear", "Notes"],
    ["Réva", False, 64, "Cool 2; Lore 1", "Grit 2", "Stimpack x3", "Shy"],
    ["Vex", True, 25, "Brawl: 3", "Parry", "Rope", "Loud"],
]
TEXT = "\n".join(",".join(map(str, row)) for row in ROWS).encode()
BOOK = xlsx(*ROWS)
PARTS = ZipFile(BytesIO(BOOK)).namelist()
SYSTEMS = tuple(all_systems())

scraps = st.binary(max_size=4) | st.sampled_from([b'"', b",", b";", b"\n", b"<", b"9" * 30, b"-"])
wounds = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 6), scraps), min_size=1, max_size=3)
seeded = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def damaged(content, wounds):
    for thousandths, lost, scrap in wounds:
        at = len(content) * thousandths // 1_000
        content = content[:at] + scrap + content[at + lost :]
    return content


def check(content):
    with suppress(Refusal):
        assert all(one["name"] for one in party(content, FAD))


@settings(seeded, max_examples=300)
@given(wounds)
def test_damaged_text(wounds):
    check(damaged(TEXT, wounds))


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(seeded, max_examples=80)
@given(wounds, st.sampled_from(PARTS))
def test_damaged_workbooks(wounds, part):
    check(damaged(BOOK, wounds))
    check(rewritten(BOOK, part, lambda body: damaged(body, wounds)))


def test_odd_cells_in_any_column_import_everyone_or_nobody(db):
    table = Table(*SYSTEMS)
    headers = [column.dotted for column in columns_for(*SYSTEMS).all[1:]]
    odd = [
        "0",
        "-1",
        "7",
        "1e400",
        "9" * 5_000,
        "none",
        "yes",
        "x; x",
        "a: b",
        "() 2",
        ";",
        "é 1.5",
    ]
    statuses = set()

    @settings(seeded, max_examples=40)
    @given(st.dictionaries(st.sampled_from(headers), st.sampled_from(odd), min_size=1, max_size=2))
    def send(cells):
        before = Character.objects.count()
        rows = [["Name", *cells], ["Plain"], ["Odd", *cells.values()]]
        reply = upload(table, "\n".join(map(",".join, rows)).encode(), by=table.gm)
        statuses.add(reply.status_code)
        assert Character.objects.count() - before == (2 if reply.status_code == 200 else 0)
        assert reply.status_code == 200 or reply.json()["error"].startswith("Row 3")

    send()
    assert {200, 422} <= statuses <= {200, 409, 422}
