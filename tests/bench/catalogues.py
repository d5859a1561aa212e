"""A data set of a real one's size goes up, and is searched."""

from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from tests.bench.client import Client
from tests.bench.figures import Row, medians, ratio
from tests.bench.neighbours import Neighbour

ENTRIES = 2_500
PICTURES = 95


def data_set():
    """All of one kind, which is the worst for a search. Pictures bring it near 100 MB."""
    text = "Add [BO] to the check, and spend [AD][AD] to do it again.[P]" * 25
    gear = "".join(
        f"<Gear><Key>G{number}</Key><Name>Field kit {number}</Name><Price>{number}</Price>"
        f"<Description>{text}</Description><Source Page='9'>A book</Source></Gear>"
        for number in range(ENTRIES)
    )
    packed, noise = BytesIO(), Random(1)
    with ZipFile(packed, "w") as archive:
        archive.writestr("DataCustom/Gear.xml", f"<Gears>{gear}</Gears>", ZIP_DEFLATED)
        for number in range(PICTURES):
            archive.writestr(f"DataCustom/Images/{number}.png", noise.randbytes(2**20))
    return packed.getvalue()


async def catalogue(site):
    [table], neighbour = site.tables(characters=1), Neighbour(site)
    site.start()
    gm, home = Client(table.port, table.gm), f"/campaigns/{table.campaign}/catalogue/"
    sent = gm.upload(f"{home}import", "data.zip", data_set())
    row, reply = await neighbour.during("a data set’s upload", sent)
    assert "What came in" in reply.text, reply.text[:1000]
    yield row
    yield Row("Peak memory after a 95 MB data set", site.peak_megabytes(), 300, "MB")
    search, tap = await medians(
        30, lambda: gm.get(f"{home}?kind=gear&q=kit+1"), neighbour.player.tap
    )
    yield ratio("A search of 2,500 entries, against a tap", search, tap)
