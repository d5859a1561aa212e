"""What every reply has in common: static files, policies, limits on size, and error pages."""

import asyncio
import gzip
import http.client
import json

import pytest
from django.db import OperationalError
from django.http import HttpResponse
from django.templatetags.static import static
from django.test import Client
from django.urls import path

from forcesheet import urls
from forcesheet.hosting.handler import PooledHandler
from forcesheet.hosting.static import versioned_prefix
from forcesheet.rules.errors import TooFast

HTMX = "django_htmx/htmx-2.min.js"
FAULTS = {
    "bug": KeyError("secret detail"),
    "database": OperationalError("secret detail"),
    "refusal": TooFast("Wait <b>a little</b>."),
}


def failing(request, fault):
    raise FAULTS[fault]


urlpatterns = [
    path("fail/<fault>", failing),
    path("api/fail/<fault>", failing),
    path("form", lambda request: HttpResponse(len(request.POST))),
    *urls.urlpatterns,
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500


@pytest.fixture
def client(settings):
    settings.ROOT_URLCONF = __name__
    return Client(raise_request_exception=False)


def test_static_files_are_compressed_and_cached_for_good(client):
    reply = client.get(static(HTMX), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(reply.getvalue()).startswith(b"var htmx=")
    assert "immutable" in reply["Cache-Control"]
    assert client.get(f"/static/{HTMX}")["Cache-Control"] == "max-age=60, public"


def test_editing_a_static_file_changes_its_address_at_the_next_start(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    addresses = []
    for colour in ("red", "blue", "red"):
        (tmp_path / "site.css").write_text(f"a {{ color: {colour} }}")
        addresses.append(versioned_prefix.__wrapped__())
    assert addresses[0] == addresses[2] != addresses[1]


def test_pages_are_compressed_unframed_uncached_and_run_only_our_scripts(client, db):
    reply = client.get("/account/login", headers={"Accept-Encoding": "gzip"})
    assert reply["Content-Encoding"] == "gzip"
    assert reply["Cache-Control"] == "no-store"
    assert reply["Content-Security-Policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in reply["Content-Security-Policy"]
    assert "unsafe" not in reply["Content-Security-Policy"]


# None of these tests may use the database, which shows that the error pages do not.
@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/fail/bug", 500, "ran into a fault"),
        ("/fail/database", 503, "disk may be full"),
        ("/fail/refusal", 429, "a little"),
        ("/nowhere", 404, "nothing at this address"),
    ],
)
def test_a_failure_is_a_sentence_in_the_form_that_was_asked_for(client, address, status, words):
    page, api = client.get(address), client.get("/api" + address)
    fragment = client.get(address, headers={"HX-Request": "true"})
    assert page.status_code == api.status_code == fragment.status_code == status
    assert words in api.json()["error"]
    assert (fragment.text, fragment["Content-Type"][:10]) == (api.json()["error"], "text/plain")
    assert words in page.text
    assert "<h1" in page.text
    assert "<b>" not in page.text
    assert "secret detail" not in page.text + api.text


def test_a_form_from_another_site_is_refused_with_advice():
    reply = Client(enforce_csrf_checks=True).post("/account/login", {"username": "ann"})
    assert reply.status_code == 403
    assert "Reload the page" in reply.text


@pytest.mark.parametrize(
    ("form", "limit"), [({"a": "x" * 3_000_000}, "2.5 MB"), ({"a": [""] * 5001}, "5,000 fields")]
)
def test_an_oversized_form_is_told_the_limit(client, form, limit):
    reply = client.post("/form", form)
    assert reply.status_code == 413
    assert limit in reply.text


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    link.request("POST", "/api/v1/campaigns/restore", headers={"Content-Length": str(2**30)})
    reply = link.getresponse()
    assert (reply.status, json.load(reply)) == (
        413,
        {"error": "One request can carry at most 128 MB."},
    )
    link.close()


def test_an_upload_of_undeclared_length_is_cut_off_at_the_limit(settings):
    settings.FORCESHEET_MAX_REQUEST_BYTES = 2**20
    chunks, sent = [], []

    async def endless():
        chunks.append(bytes(2**18))
        return {"type": "http.request", "body": chunks[-1], "more_body": True}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/v1/campaigns", "headers": []}
    asyncio.run(PooledHandler()(scope, endless, send))
    assert (sent[0]["status"], len(chunks)) == (413, 5)
