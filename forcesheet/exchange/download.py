"""A file on its way out, as the pages and the API both send it."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify


@dataclass(frozen=True)
class Download:
    #: Whose it is and what, in the users' own words. The file's name is made from it.
    title: str
    extension: str
    content_type: str
    content: bytes

    def response(self) -> HttpResponse:
        stem = slugify(self.title, allow_unicode=True)[:60].strip("-") or "forcesheet"
        name = f"{stem}-{timezone.now():%Y-%m-%d}.{self.extension}"
        disposition = content_disposition_header(True, name)
        return HttpResponse(
            self.content, self.content_type, headers={"Content-Disposition": disposition}
        )
