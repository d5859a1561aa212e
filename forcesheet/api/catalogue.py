from dataclasses import asdict
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from forcesheet.api.requests import body, caller, filters_by, gives, query, takes
from forcesheet.campaigns.forms import Form, Id, parse
from forcesheet.campaigns.forms.replies import Named
from forcesheet.campaigns.visibility import view_campaign
from forcesheet.catalogue import storing
from forcesheet.catalogue.kinds import Kind, kind_for
from forcesheet.catalogue.search import search
from forcesheet.exchange.data_sets.uploading import Report, upload
from forcesheet.rules.errors import BadInput, NotFound

router = Router(tags=["Catalogue"])

_PATH = "/campaigns/{int:campaign_id}/catalogue"
_ONE = _PATH + "/{kind}/{path:key}"
_FILE = {
    "type": "object",
    "required": ["file"],
    "properties": {"file": {"type": "string", "format": "binary"}},
}
_ENTRY = Named(
    "CatalogueEntry",
    {"key": str, "name": str, "book": str, "page": int, "summary": str, "description": str},
)
_ENTRIES = {
    "items": [_ENTRY],
    "total": int,
    "next": Annotated[str | None, "The address of the following page."],
}
_REPORT = Named("CatalogueReport", Report)
_ANY_OBJECT = {"content": {"application/json": {"schema": {"type": "object"}}}}


class CatalogueSearch(Form):
    q: Annotated[str, Field(max_length=200)] = ""
    start: Annotated[int, Field(ge=0, le=1_000_000)] = 0


class CatalogueSource(Form):
    campaign: Id


def _reply(kind: Kind[Any], entry: Any) -> dict[str, Any]:
    return dict(kind.adapter.dump_python(entry, mode="json"))


@router.post(
    _PATH,
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _FILE}}}}
    | gives(_REPORT),
)
def upload_catalogue(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    """An OggDude data set or an adversary collection. An entry replaces the one with its key."""
    viewer = view_campaign(caller(request), campaign_id)
    storing.require_changeable(viewer)
    files = request.FILES.getlist("file")
    if len(files) != 1:
        raise BadInput("Send one file, as a multipart part called “file”.", field="file")
    return asdict(upload(viewer, files[0], files[0].name or ""))


@router.delete(_PATH, openapi_extra=gives({"removed": int}))
def clear_catalogue(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    """Removes what was uploaded. Typed entries stay."""
    return {"removed": storing.remove_uploaded(view_campaign(caller(request), campaign_id))}


@router.post(_PATH + "-copies", openapi_extra=takes(CatalogueSource) | gives(_REPORT))
def copy_catalogue(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    """Adds the entries of another campaign in which the caller is a GM."""
    viewer = view_campaign(caller(request), campaign_id)
    storing.require_changeable(viewer)
    batch = storing.copy_from(viewer, parse(CatalogueSource, body(request)).campaign)
    return asdict(Report(batch.counts, [], []))


@router.get(_PATH + "/{kind}", openapi_extra=filters_by(CatalogueSearch) | gives(_ENTRIES))
def list_catalogue(request: HttpRequest, campaign_id: int, kind: str) -> dict[str, Any]:
    """By name. Each entry also has the fields of its kind."""
    viewer = view_campaign(caller(request), campaign_id)
    listed, wanted = kind_for(viewer, kind), parse(CatalogueSearch, query(request))
    found = search(listed, viewer.campaign, wanted.q, wanted.start)
    following = request.GET.copy()
    following["start"] = str(found.next)
    return {
        "items": [_reply(listed, entry) for entry in found.entries],
        "total": found.total,
        "next": request.build_absolute_uri(f"?{following.urlencode()}") if found.next else None,
    }


@router.get(_ONE, openapi_extra=gives(_ENTRY))
def read_entry(request: HttpRequest, campaign_id: int, kind: str, key: str) -> dict[str, Any]:
    viewer = view_campaign(caller(request), campaign_id)
    listed = kind_for(viewer, kind)
    if (entry := listed.get(viewer.campaign, key)) is None:
        raise NotFound(f"The catalogue has no such {listed.singular}.")
    return _reply(listed, entry)


@router.put(_ONE, openapi_extra={"requestBody": _ANY_OBJECT} | gives(_ENTRY))
def write_entry(request: HttpRequest, campaign_id: int, kind: str, key: str) -> dict[str, Any]:
    """Adds or replaces it. The body has the fields that reading one gives."""
    viewer = view_campaign(caller(request), campaign_id)
    storing.require_changeable(viewer)
    listed, values = kind_for(viewer, kind), body(request)
    if not isinstance(values, dict):
        raise BadInput("Send the entry as a JSON object.")
    entry = listed.checked(values | {"key": key})
    storing.save_typed(viewer, listed, entry)
    return _reply(listed, entry)


@router.delete(_ONE, openapi_extra=gives({"removed": int}))
def remove_entry(request: HttpRequest, campaign_id: int, kind: str, key: str) -> dict[str, Any]:
    """A built-in entry that it replaced comes back."""
    viewer = view_campaign(caller(request), campaign_id)
    storing.remove(viewer, kind_for(viewer, kind), key)
    return {"removed": 1}
