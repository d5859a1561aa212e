"""Five players and a restoring GM send the costliest files at once, legal and not."""

import asyncio
from io import BytesIO

from PIL import Image

from tests.bench.client import Client, Player
from tests.bench.figures import Row

PHONE = (8160, 6144)


def picture(mode, size, kind, **options):
    file = BytesIO()
    Image.new(mode, size, "teal").save(file, kind, **options)
    return file.getvalue()


async def mixed(site):
    [table] = site.tables(events=100)
    site.start()
    gm = Client(table.port, table.gm)
    archive = (await gm.get(f"/campaigns/{table.campaign}/export")).body
    # Each image, and whether it is within the limits.
    images = [
        (picture("RGB", (7000, 7000), "WEBP", lossless=True, method=0), False),
        (picture("RGBA", (4120, 4120), "WEBP", lossless=True, method=0), True),
        (picture("RGBA", PHONE, "PNG", compress_level=1), True),
        (picture("RGB", PHONE, "JPEG", progressive=True, subsampling=0), True),
    ]
    # Each is just within a limit, so it is parsed whole before it is refused.
    wide = "\N{ROCKET}" + "x" * 55
    files = {
        "full.json": ('{"a":[' + f'"{wide}",' * 299_000 + "0]}").encode(),
        "full.xml": ("<a>" + f"<b>{wide}</b>" * 299_000 + "</a>").encode(),
        "full.csv": ("Name" + ",x" * 499 + f"\n{','.join([wide[:15]] * 500)}" * 1_990).encode(),
    }
    files["a.json"] = b'{"a":[' + b"{}," * 6_900_000 + b"{}]}"
    files["a.xml"] = b"<Character>" + b"<a/>" * 5_000_000 + b"</Character>"

    async def portrait(player, image, is_legal):
        path = f"{player.path}/portrait"
        reply = await player.upload(path, "face", image, field="image", statuses=(302,))
        # A refusal travels to the next page as a message.
        assert ("messages=" not in reply.headers.get("set-cookie", "")) == is_legal

    async def character(player, name, content):
        reply = await player.upload(f"/campaigns/{table.campaign}/import", name, content)
        assert "Nothing was imported" in reply.text, reply.text[:1000]

    async def send_all(seat):
        player = Player(table, seat)
        sendings = [(portrait, *one) for one in images]
        sendings += [(character, *one) for one in files.items()]
        for send, *what in sendings[2 * seat :] + sendings[: 2 * seat]:
            await send(player, *what)

    async def restore():
        for _ in range(5):
            await gm.upload("/campaigns/restore", "campaign.zip", archive, statuses=(302,))

    await asyncio.gather(restore(), *map(send_all, range(len(table.players))))
    yield Row("Peak memory under 50 heavy uploads", site.peak_megabytes(), 1000, "MB")
