"""The nginx block in docs/hosting.md, with a self-signed certificate, on loopback."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from tests.servers import PASSWORD, ROOT, SESSION_COOKIE, eventually, free_port
from tests.sockets import hear

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="needs nginx")
CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=forcesheet-test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Proxy:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def start(self, site):
        block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
        for documented, here in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/sheets.example.org": str(self.folder),
            "http://127.0.0.1:8000": site.url,
        }.items():
            assert documented in block
            block = block.replace(documented, here)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in SCRATCH)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log log; events {} "
            f"http {{ access_log off; {scratch} {block} }}"
        )
        self.process = subprocess.Popen([NGINX, "-p", self.folder, "-c", "nginx.conf", "-e", "log"])
        eventually(self.is_listening)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def request(self, method, path, body=None, **headers):
        link = http.client.HTTPSConnection("127.0.0.1", self.port, context=self.trust, timeout=60)
        link.request(method, path, body, headers)
        reply = link.getresponse()
        reply.text = reply.read().decode()
        reply.cookies = SimpleCookie("; ".join(reply.headers.get_all("Set-Cookie", [])))
        link.close()
        return reply


@pytest.fixture
def proxied(install, tmp_path):
    proxy = Proxy(tmp_path)
    site = install(FORCESHEET_URL=proxy.url).start()
    proxy.start(site)
    yield proxy, site
    proxy.process.terminate()
    proxy.process.wait()


def test_signing_in_the_api_and_the_socket_work_through_tls(proxied):
    proxy, site = proxied
    (gm,) = site.people("Mara")
    assert f"first account at {proxy.url}/" in site.log()

    page = proxy.request("GET", "/account/login")
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    secret = page.cookies["csrftoken"].value
    form = urlencode({"username": "mara", "password": PASSWORD, "csrfmiddlewaretoken": secret})
    headers = {"Cookie": f"csrftoken={secret}", "Content-Type": "application/x-www-form-urlencoded"}
    forged = proxy.request("POST", "/account/login", form, Origin="https://example.org", **headers)
    assert forged.status == 403
    signed_in = proxy.request("POST", "/account/login", form, Origin=proxy.url, **headers)
    session = signed_in.cookies[SESSION_COOKIE]
    assert session["secure"]
    assert session["httponly"]

    def post(path, body):
        reply = proxy.request(
            "POST", f"/api/v1{path}", json.dumps(body), Authorization=f"Bearer {gm.token}"
        )
        return json.loads(reply.text)

    campaign = post("/campaigns", {"name": "Ossus", "systems": ["force_and_destiny"]})["id"]
    with connect(
        f"wss://127.0.0.1:{proxy.port}/live/{campaign}",
        ssl=proxy.trust,
        origin=proxy.url,
        additional_headers={"Cookie": f"{SESSION_COOKIE}={session.value}"},
        proxy=None,
    ) as live:
        event = post(f"/campaigns/{campaign}/actions/scene.end", {})["event"]
        assert hear(live)["event"] == event


def test_a_visitor_cannot_choose_their_host_or_their_address(proxied):
    proxy, _ = proxied
    assert proxy.request("GET", "/account/login", Host="example.org").status == 400
    claims = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(21)]
    statuses = [proxy.request("GET", "/join/guess", **claim).status for claim in claims]
    assert statuses == [404] * 20 + [429]
