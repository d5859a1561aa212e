"""What real Chromium pages see: how soon a tap shows, and what a first load weighs."""

import asyncio
from contextlib import asynccontextmanager
from statistics import median

from playwright.async_api import async_playwright

from tests.bench.client import Player
from tests.bench.figures import WARM_UP, Row, medians, p95, ratio
from tests.bench.sheets import PLAYBOOKS
from tests.browser.conftest import CHROMIUM, DESKTOP, PHONE, SHELL
from tests.servers import DIRECT, SESSION_COOKIE

TAPS = 100
PAUSE = 0.4

NOW = "performance.timeOrigin + performance.now()"
WATCH = f"""(holder) => {{
  const bar = () => document.querySelector(`${{holder}} [data-figure=Strain]`).textContent;
  const before = bar();
  // At a table, the last tap's glow is long over.
  for (const glow of document.getAnimations()) glow.cancel();
  window.shown = new Promise((resolve) => {{
    const observer = new MutationObserver(() => {{
      if (bar() === before || document.querySelector("[data-confirmed]")) return;
      observer.disconnect();
      resolve({NOW});
    }});
    const everything = {{ subtree: true, childList: true, characterData: true }};
    observer.observe(document.body, {{ ...everything, attributeFilter: ["data-confirmed"] }});
  }});
}}"""
TAP = f"""(label) => {{
  const button = document.querySelector(`#tracker [aria-label="${{label}}"]`), began = {NOW};
  const bars = () => [...document.querySelectorAll("#tracker .bar")].map((one) => one.textContent);
  const before = String(bars());
  button.click();
  const isMarked = Boolean(document.querySelector("#tracker [data-confirmed]"));
  return new Promise((resolve) =>
    requestAnimationFrame(() => resolve([began, isMarked && String(bars()) !== before])));
}}"""
WEIGHTS = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .filter((entry) => entry.initiatorType !== "xmlhttprequest")
  .map((entry) => [entry.name, entry.transferSize])"""


@asynccontextmanager
async def chromium(site):
    """Gives a function that opens a page in a browser profile of its own."""
    if not (SHELL or CHROMIUM):
        raise SystemExit("This measure needs Chromium: install it, or set CHROMIUM to its path.")
    url = site.installation.url

    async def open_page(session, path, device):
        context = await browser.new_context(base_url=url, **device)
        await context.add_cookies([{"name": SESSION_COOKIE, "value": session, "url": url}])
        page = await context.new_page()
        await page.goto(path)
        await settled(page)
        return page

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=SHELL or CHROMIUM)
        yield open_page
        await browser.close()


async def settled(page):
    await page.wait_for_selector("html[data-connected]:not([data-busy])")


async def processor_seconds(browser):
    session = await browser.new_browser_cdp_session()
    found = await session.send("SystemInfo.getProcessInfo")
    return sum(process["cpuTime"] for process in found["processInfo"])


async def live(site):
    """The tapper's sheet, the GM's dashboard, and the four other players' view of the party."""
    [table] = site.tables()
    site.start()
    player, home = Player(table), f"/campaigns/{table.campaign}"
    async with chromium(site) as open_page:
        sheet = await open_page(table.players[0][0], player.path, PHONE)
        others = [await open_page(table.gm, home, DESKTOP)]
        others += [await open_page(session, home, PHONE) for session, _ in table.players[1:]]
        holders = {sheet: "#tracker"} | dict.fromkeys(others, f"#card-{player.character}")
        first, last, requests, marked = [], [], [], []
        for page in others:
            page.on("request", lambda request: requests.append(request.url))
        used = await processor_seconds(sheet.context.browser)
        for turn in range(WARM_UP + TAPS):
            for page, holder in holders.items():
                await page.evaluate(WATCH, holder)
            began, at_once = await sheet.evaluate(
                TAP, f"Strain {'minus' if turn % 2 else 'plus'} 1"
            )
            marked.append(at_once)
            await asyncio.sleep(PAUSE)
            async with asyncio.timeout(60):
                shown = [await page.evaluate("shown") for page in holders]
            first.append((shown[0] - began) / 1000)
            last.append((max(shown) - began) / 1000)
        cost = (await processor_seconds(sheet.context.browser) - used) / len(last)
    # With the browser closed: its animations would slow the baseline and flatter the ratio.
    [baseline] = await medians(200, player.baseline)
    yield ratio(
        "A tap until the last of six pages shows it, p95", p95(last[WARM_UP:]), baseline, 20
    )
    yield Row("One’s own taps not shown in the next frame", marked.count(False), 0, "")
    yield Row("Requests that other pages make for the taps", len(requests), 0, "")
    yield ratio("Six pages, median", median(last[WARM_UP:]), baseline)
    yield ratio("Until the tapper’s page confirms it, median", median(first[WARM_UP:]), baseline)
    yield ratio("Chromium’s processor time for a tap on six pages", cost, baseline)


async def weight(site):
    tables = [site.tables(system=system)[0] for system in PLAYBOOKS]
    site.start()
    static, again = set(), set()
    async with chromium(site) as open_page:
        for table in tables:
            path = Player(table).path
            page = await open_page(table.players[0][0], path, PHONE)
            first = await page.evaluate(WEIGHTS)
            await page.goto(f"{path}?again")
            await settled(page)
            second = await page.evaluate(WEIGHTS)
            size, files = sum(size for _, size in first) / 1000, f"{len(first)} files"
            yield Row(f"A sheet’s first load, {table.playbook.name}", size, 130, "KB", files)
            static |= {url.partition("#")[0] for url, _ in first if "/static/" in url}
            again |= {url.partition("#")[0] for url, size in second if "/static/" in url and size}
    for url in static:
        with DIRECT.open(url) as reply:
            if "immutable" not in reply.headers["Cache-Control"]:
                again.add(url)
    yield Row("Static files not cached for good", len(again), 0, "", f"{len(static)} files")
