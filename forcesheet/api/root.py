from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from forcesheet.api import (
    actions,
    campaigns,
    catalogue,
    characters,
    discord,
    events,
    exports,
    imports,
    schema,
)
from forcesheet.api.requests import Token
from forcesheet.rules.errors import Refusal


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        described = super().get_openapi_schema(**options)
        schema.complete(described)
        return described


# The interactive documentation page is off: it loads scripts from another host.
api = Api(title="forcesheet", version="1", auth=Token(), docs_url=None, urls_namespace="api")
for module in (campaigns, characters, actions, events, exports, imports, catalogue, discord):
    api.add_router("", module.router)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    where = {"field": refusal.field} if refusal.field else {}
    return JsonResponse({"error": refusal.message, **where}, status=refusal.status)


@api.exception_handler(AuthenticationError)
def _unknown_caller(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    message = "Send a valid token as “Authorization: Bearer TOKEN”."
    return JsonResponse({"error": message}, status=401, headers={"WWW-Authenticate": "Bearer"})


@api.exception_handler(ValidationError)
def _bad_parameter(request: HttpRequest, invalid: ValidationError) -> HttpResponse:
    error = invalid.errors[0]
    return JsonResponse({"error": f"{error['loc'][-1]}: {error['msg']}."}, status=422)


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return JsonResponse({"error": str(error)}, status=error.status_code)
