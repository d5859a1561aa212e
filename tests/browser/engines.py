"""Debian's Firefox and WebKit, which Playwright cannot drive, through WebDriver's commands.

WebKit takes them over HTTP. Firefox takes them over its own Marionette socket, which spares
geckodriver, a program that Debian lacks.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.servers import SESSION_COOKIE, eventually, fetch, free_port

TAB, ENTER, ESCAPE = "\ue004", "\ue007", "\ue00c"
PACKAGES = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
}
FIND = """
    const [selector, name] = arguments;
    const nameOf = (one) => one.getAttribute("aria-label") ?? (one.labels?.[0] ?? one).textContent;
    const within = document.querySelector("dialog[open]") ?? document;
    const found = [...within.querySelectorAll(selector)].find(
        (one) => one.getClientRects().length && (!name || nameOf(one).trim() === name));
    found?.scrollIntoView({ block: "center", behavior: "instant" });
    return found ?? null;
"""
WATCH = """
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


class DriverError(Exception):
    pass


class Page:
    """`command(marionette's name, HTTP path, **parameters)` is the engine's own."""

    def __init__(self, command):
        self.command = command

    def run(self, script, *arguments):
        return self.command("ExecuteScript", "execute/sync", script=script, args=arguments)

    def visit(self, person, path):
        self.command("Navigate", "url", url=f"{person.url}/healthz")
        self.command(
            "AddCookie", "cookie", cookie={"name": SESSION_COOKIE, "value": person.session}
        )
        self.command("Navigate", "url", url=person.url + path)
        self.run(WATCH)
        self.wait_for("html[data-connected]")

    def wait_for(self, selector, text=""):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        eventually(lambda: self.run(script, selector, text))

    def click(self, name="", selector="a, button, input, textarea"):
        """By its label, in the dialog if one is open. Waits until it can take the click."""

        def clicked():
            if not (found := self.run(FIND, selector, name)):
                return False
            [element] = found.values()
            try:
                self.command("ElementClick", f"element/{element}/click", id=element)
            except DriverError as error:
                if not any(word in str(error) for word in ("intercepted", "interactable", "stale")):
                    raise
                return False
            return True

        eventually(clicked)

    def type(self, text):
        keys = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
        self.command(
            "PerformActions", "actions", actions=[{"type": "key", "id": "keys", "actions": keys}]
        )


@contextmanager
def _listening(command, port, home):
    if missing := [name for name in command if name in PACKAGES and not shutil.which(name)]:
        pytest.skip(f"This test needs Debian's {PACKAGES[missing[0]]}.")
    with (home / "log").open("wb") as log:
        process = subprocess.Popen(
            command,
            env=os.environ | {"HOME": str(home)},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )

    def answers():
        assert process.poll() is None, (home / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(answers, 120)
        yield
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(30)


@contextmanager
def firefox(home):
    """Downloads go to `home`."""
    port = free_port()
    preferences = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": str(home),
        "browser.download.alwaysOpenPanel": False,
        # Only the test's server is reached.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (home / "user.js").write_text("\n".join(lines))
    with (
        _listening(["firefox-esr", "--headless", "--marionette", "--profile", home], port, home),
        socket.create_connection(("127.0.0.1", port), timeout=120) as connection,
        connection.makefile("rb") as replies,
    ):

        def read():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def command(name, _path, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = read()
            if error:
                raise DriverError(error)
            return result.get("value")

        read()
        command("NewSession", "")
        yield Page(command)


@contextmanager
def webkit(home):
    port = free_port()

    def post(path, parameters):
        url, body = f"http://127.0.0.1:{port}/session{path}", json.dumps(parameters).encode()
        status, reply = fetch(url, body, {"Content-Type": "application/json"})
        if status != 200:
            raise DriverError(reply.decode())
        return json.loads(reply)["value"]

    with _listening(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], port, home
    ):
        session = post("", {"capabilities": {}})["sessionId"]
        yield Page(lambda _name, path, **parameters: post(f"/{session}/{path}", parameters))
