"""A sheet without the server: the service worker's files, and a copy to save."""

import base64
import json
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.jinja import htmx_script

from forcesheet.accounts.models import User
from forcesheet.campaigns.editing import portraits
from forcesheet.campaigns.visibility import find_portrait, view_character
from forcesheet.exchange.download import Download
from forcesheet.pages.rendering import signed_in, viewing
from forcesheet.pages.sheets import tabs_of

_TYPES = {".svg": "image/svg+xml", ".woff2": "font/woff2"}
_KEPT = (".css", ".js", *_TYPES)
# Users' text cannot look like these, since templates escape its brackets and quotes.
_STYLESHEET = re.compile(r'<link\s+rel="stylesheet"\s+href="([^"]+)"\s*>')
_FETCHING = re.compile(r"<script\b[^>]*></script>|<link\b[^>]*>")
_STYLES_FILE = re.compile(r'(?<=url\(")\.\./([\w/-]+\.\w+)')
_SYMBOL = re.compile(r'(?<=<use href=")([^"#]+)#')
_LINK = re.compile(r'(<a\b[^>]*?)\shref="[/?][^"]*"')


@cache
def _page_files() -> list[str]:
    """Of htmx's many builds, only the one that pages load."""
    names = (name for finder in finders.get_finders() for name, _ in finder.list(["django_htmx"]))
    ours = [static(name) for name in sorted(names) if name.endswith(_KEPT)]
    return [*dict.fromkeys([*ours, *re.findall(r'src="([^"]+)"', htmx_script())])]


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, which is its scope. Its text changes when any static file does."""
    release = {"version": static(""), "files": _page_files(), "list": reverse("offline")}
    script = f'const RELEASE = {json.dumps(release)};\nimportScripts("{static("js/worker.js")}");\n'
    return HttpResponse(script, "text/javascript")


@require_safe
def saved_sheets(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the service worker keeps it for whoever comes next."""
    return HttpResponse(render_to_string("pages/offline.html"))


@require_safe
@signed_in
def copy(request: HttpRequest, user: User, character_id: int) -> HttpResponse:
    viewer, character = view_character(user, character_id)
    context = viewing(viewer) | {
        "character": character,
        "subject": character,
        "read_only": True,
        "tabs": tabs_of(character, ""),
    }
    if character.portrait_id:
        image = bytes(find_portrait(character, character.portrait_id).image)
        context["portrait"] = _data_address(portraits.CONTENT_TYPE, image)
    page = _self_contained(render_to_string("pages/copy.html", context))
    return Download(character.name, "html", "text/html; charset=utf-8", page.encode()).response()


def _data_address(content_type: str, content: bytes) -> str:
    return f"data:{content_type};base64,{base64.b64encode(content).decode()}"


def _static_file(address: str) -> bytes:
    return Path(str(finders.find(address.removeprefix(static(""))))).read_bytes()


def _style(address: str) -> str:
    def taken_in(found: re.Match[str]) -> str:
        return _data_address(_TYPES[Path(found[1]).suffix], _static_file(found[1]))

    css = _STYLES_FILE.sub(taken_in, _static_file(address).decode())
    return f"<style>{css}</style>"


def _self_contained(page: str) -> str:
    """Takes styles, fonts and symbols in, and leaves scripts and links to the server out."""
    sprites = {one: f"sprite{n}-" for n, one in enumerate(dict.fromkeys(_SYMBOL.findall(page)))}
    symbols = "".join(
        _static_file(address).decode().replace(' id="', f' id="{prefix}')
        for address, prefix in sprites.items()
    )
    page = _SYMBOL.sub(lambda found: f"#{sprites[found[1]]}", _LINK.sub(r"\1", page))
    page = _STYLESHEET.sub(lambda found: _style(found[1]), page)
    return _FETCHING.sub("", page).replace("</body>", f"<div hidden>{symbols}</div></body>")
