"""What is posted and how, with the sender's turns taken by hand."""

import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from forcesheet.hosting.environment import discord_api
from forcesheet.notifications import discord as protocol
from forcesheet.notifications.models import Delivery, Webhook
from forcesheet.notifications.sending import send_next
from tests.notifications.stand_in import ADDRESS, HANG, TOKEN, stand_in
from tests.tables import Table


@pytest.fixture
def discord(settings):
    with stand_in() as running:
        settings.FORCESHEET_DISCORD_API = f"{running.api}/v10"
        yield running


@pytest.fixture
def table(db, discord):
    table = Table("force_and_destiny")
    configure(table, url=ADDRESS)
    return table


def configure(table, **body):
    return table.gm.ok("PUT", f"{table.path}/discord", body)


def status(table):
    return table.gm.ok("GET", f"{table.path}/discord")


def turn():
    """Take one turn now, and return the seconds until the next."""
    Webhook.objects.update(not_before=timezone.now())
    send_next(Webhook.objects.get().pk)
    return (Webhook.objects.get().not_before - timezone.now()).total_seconds()


def flush(discord):
    discord.posted.clear()
    for _ in range(50):
        if not Delivery.objects.exists():
            return discord.posted
        turn()
    pytest.fail("The deliveries never end.")


def test_the_tests_cannot_reach_discord(db, settings, install):
    assert settings.FORCESHEET_DISCORD_API == ""
    assert install(empty=True).env["FORCESHEET_DISCORD_API"] == "off"
    table = Table("gurps")
    assert table.gm.send("PUT", f"{table.path}/discord", {"url": ADDRESS}).status_code == 409


@pytest.mark.parametrize("given", ["/api", "/api/", "/api/v10"])
def test_the_api_is_always_versioned(monkeypatch, given):
    monkeypatch.setenv("FORCESHEET_DISCORD_API", f"https://relay.example{given}")
    assert discord_api() == "https://relay.example/api/v10"


def test_a_roll_is_posted_as_discord_asks(table, discord):
    kira = table.character()
    kira.act("harm", wounds=1)
    kira.act("check", skill="Athletics")
    assert not discord.requests
    (message,) = flush(discord)
    assert re.match("Kira.*Athletics", message)
    (request,) = discord.requests
    assert request.path == f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true"
    assert re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", request.headers["User-Agent"])
    assert request.body["allowed_mentions"] == {"parse": []}


def test_only_discords_own_addresses_are_accepted(table, subtests):
    for url in (
        ADDRESS.replace("https", "http"),
        ADDRESS.replace("discord.com", "discord.com.example"),
        ADDRESS.replace("discord.com", "discord.com@relay.example"),
        ADDRESS.replace("discord.com", "discord.com:8443"),
        ADDRESS.replace("webhooks", "channels"),
        ADDRESS + "/../../../users",
        ADDRESS + "?thread_id=x",
        ADDRESS + "\nHost: x",
        ADDRESS + "x" * 600,
    ):
        with subtests.test(url=url):
            reply = table.gm.send("PUT", f"{table.path}/discord", {"url": url})
            assert (reply.status_code, TOKEN in reply.content.decode()) == (422, False)


def test_an_address_is_taken_as_people_paste_it(table, discord):
    configure(table, url=" https://ptb.discordapp.com/api/v9/webhooks/12/abc/?thread_id=34\n")
    table.gm.ok("POST", f"{table.path}/discord/test")
    assert "test" in flush(discord)[0]
    assert discord.requests[0].path == "/api/v10/webhooks/12/abc?wait=true&thread_id=34"


def test_the_address_is_in_no_reply_page_or_archive(table):
    seen = [str(configure(table, url=ADDRESS)), str(status(table)), str(table.events())]
    seen += [
        table.gm.browser.get(table.path + page).content.decode()
        for page in ("/discord", "/settings")
    ]
    exported = table.gm.send("GET", f"{table.path}/export").getvalue()
    with zipfile.ZipFile(io.BytesIO(exported)) as archive:
        seen += [str(archive.read(name)) for name in archive.namelist()]
    assert not [text for text in seen if TOKEN in text]


def test_secrets_are_never_posted(table, discord):
    kira, spy = table.character(), table.character("Spy", npc=True)
    kira.act("check", by=table.gm, skill="Athletics", secret=True)
    secret_roll = kira.last_event
    spy.act("check", skill="Stealth")
    assert not Delivery.objects.exists()

    table.gm.ok("PATCH", spy.path, {"revealed": True})
    spy.act("check", skill="Stealth")
    table.gm.ok("PATCH", spy.path, {"revealed": False})
    assert Delivery.objects.exists()
    assert flush(discord) == []

    table.act("event.reveal", event=secret_roll)
    assert flush(discord)[0].startswith("Revealed: Kira")


def test_the_gm_picks_what_is_posted(table, discord):
    kira = table.character()

    def evening():
        table.act("session.start")
        kira.act("check", skill="Athletics")
        kira.act("conflict", by=table.gm, amount=2, reason="Theft")
        table.act("session.end", recap="They fled Ossus.")
        text = "\n".join(flush(discord))
        return {word for word in ("Athletics", "Theft", "Morality", "Ossus") if word in text}

    assert evening() == {"Athletics", "Theft", "Morality"}
    configure(table, rolls=False)
    assert evening() == {"Theft", "Morality"}
    configure(table, morality=False, recaps=True)
    assert evening() == {"Ossus"}


def test_turns_are_posted_without_the_hidden(table, discord):
    configure(table, rolls=False, turns=True)
    kira, spy = table.character(), table.character("Spy", npc=True)
    table.act(
        "encounter.start", characters=[kira.id, spy.id], unseen=[spy.id], system="force_and_destiny"
    )
    for one in (spy, kira):
        one.act("initiative", symbols={})
    for _ in range(2):
        table.act("encounter.next")
    text = "\n".join(flush(discord))
    assert re.findall(r"Round (\d) begins", text) == ["1", "2"]
    assert "Spy" not in text


def test_an_undo_is_posted_only_if_its_event_would_be(table, discord):
    kira = table.character()
    kira.act("harm", wounds=1)
    table.undo(kira.last_event)
    kira.act("check", skill="Athletics")
    table.undo(kira.last_event)
    assert [message.split()[0] for message in flush(discord)] == ["Kira’s", "Undone:"]


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("[a](https://b.example)", r"\[a\](https\://b.example)"),
        ("@everyone <@1> :fire: \\", "\\@everyone \\<\\@1> \\:fire: \\\\"),
        ("  # Big", r"\# Big"),
        (">>> all", r"\>>> all"),
        ("-# small", r"\-# small"),
        ("12. item", r"12\. item"),
        ("Kira rolls: 2 successes.", "Kira rolls: 2 successes."),
    ],
)
def test_text_stays_text(text, sent):
    assert protocol.plain(text) == sent


def test_a_long_recap_is_split_and_resumed_where_it_failed(table, discord):
    configure(table, recaps=True)
    table.act("session.start")
    table.act("session.end", recap="*" * 2500 + "\n# End\n" + "🎲" * 1500)
    discord.answers += [(200, {}, {}), (502, {}, {})]
    messages = flush(discord)
    assert max(len(one.encode("utf-16-le")) for one in messages) <= 2 * 2000
    text = "".join(messages)
    assert (text.count(r"\*"), text.count("🎲"), text.count(r"> \# End")) == (2500, 1500, 1)


@pytest.mark.parametrize(
    ("answer", "pause", "waiting"),
    [
        ((429, {"Retry-After": "65"}, {"retry_after": 64.5}), 64.5, 1),
        ((429, {"Retry-After": "30"}, "a web page"), 30, 1),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "9"}, {}), 9, 0),
        ((307, {"Location": "/elsewhere"}, {}), 1, 1),
        ((500, {}, {}), 1, 1),
        ((400, {}, {}), 0, 0),
        (HANG, 1, 1),
    ],
)
def test_each_answer_sets_the_next_try(table, discord, monkeypatch, answer, pause, waiting):
    if answer == HANG:
        monkeypatch.setattr(protocol, "TIMEOUT", 0.5)
    table.gm.ok("POST", f"{table.path}/discord/test")
    discord.answers.append(answer)
    before = timezone.now()
    turn()
    wait = timedelta(seconds=pause)
    assert before + wait <= Webhook.objects.get().not_before <= timezone.now() + wait
    assert (len(discord.requests), status(table)["waiting"]) == (1, waiting)


@pytest.mark.parametrize("code", [401, 404])
def test_a_dead_webhook_is_left_alone_and_the_gm_is_told(table, discord, code):
    kira = table.character()
    discord.answers.append((code, {}, {}))
    for _ in range(2):
        kira.act("check", skill="Athletics")
        kira.act("check", skill="Athletics")
        flush(discord)
    assert len(discord.requests) == 1
    assert status(table)["stopped"]
    for page in ("", "/discord"):
        assert b"no longer accepts" in table.gm.browser.get(table.path + page).content
    assert b"Discord" not in table.owner.browser.get(table.path).content

    assert not configure(table, url=ADDRESS + "2")["stopped"]
    kira.act("check", skill="Athletics")
    assert len(flush(discord)) == 1


def test_old_news_and_a_disconnected_channels_are_dropped(table, discord):
    kira = table.character()
    kira.act("check", skill="Athletics")
    Delivery.objects.update(queued=timezone.now() - timedelta(hours=25))
    assert flush(discord) == []
    kira.act("check", skill="Athletics")
    assert not table.gm.ok("DELETE", f"{table.path}/discord")["connected"]
    kira.act("check", skill="Athletics")
    assert not Delivery.objects.exists()


def test_a_connected_campaign_can_be_deleted(table):
    table.character().act("check", skill="Athletics")
    table.gm.ok("DELETE", table.path)
    assert not Webhook.objects.exists()
