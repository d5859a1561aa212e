"""A campaign of 100,000 events, out and back in. `round_trip` runs inside the installation."""

import json
import time
from io import BytesIO

from tests.bench.figures import Row


async def archive(site):
    site.tables(events=1000)
    assert site.seed("repeat_history", times=100) >= 100_000
    code = "from tests.bench.archives import round_trip; round_trip()"
    for measure, figure, unit in json.loads(site.installation.python(code)):
        yield Row(f"{measure}, 100,000 events", figure, None, unit)


def round_trip():
    from forcesheet.campaigns.models import Member
    from forcesheet.exchange.archive.restoring import restore_campaign
    from forcesheet.exchange.archive.writing import export_campaign

    gm = Member.objects.get(is_gm=True)
    began = time.perf_counter()
    content = export_campaign(gm).content
    exported = time.perf_counter()
    restore_campaign(gm.user, BytesIO(content))
    figures = [
        ("Exporting", exported - began, "s"),
        ("Restoring", time.perf_counter() - exported, "s"),
        ("An archive", len(content) / 1e6, "MB"),
    ]
    print(json.dumps(figures))
