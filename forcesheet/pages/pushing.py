"""Draws an open page again, by its own view and as its own viewer, for its socket."""

import json
from collections.abc import Hashable
from dataclasses import dataclass, field

from django.core.signing import BadSignature
from django.db import close_old_connections
from django.http import Http404, HttpRequest, QueryDict
from django.urls import resolve

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine.announcing import Due
from forcesheet.pages.partials import Comparison, Partial, repeated_ids
from forcesheet.pages.rendering import Redraw, page_signer
from forcesheet.rules.errors import Refusal

GONE = json.dumps({"gone": True})


@dataclass
class OpenPage:
    """What one browser's page holds. Only one thread draws it at a time."""

    campaign: int
    user_id: int
    signed_path: str
    #: The digest that the page came with. If it is still right, nothing need be sent.
    arrived_with: str
    #: The scheme and host in the browser's address bar.
    origin: str = ""
    user: User | None = None
    root: Partial | None = None
    repeated: set[str] = field(default_factory=set)
    #: The character whose sheet this is.
    follows: int | None = None

    def draw(self, query: str, due: Due, shared: dict[Hashable, str]) -> str | None:
        """The message that brings the page up to date, if there is anything to say."""
        close_old_connections()
        try:
            # Only live pages are signed, so a socket cannot run an export or any other view.
            path = page_signer(self.campaign).unsign(self.signed_path)
            redraw = Redraw(
                **vars(due),
                address=f"{path}?{query}",
                held={"live": self.root, **dict(self.root.walk())} if self.root else {},
                shared=shared,
                origin=self.origin,
            )
            html = self._run_view(path, query, redraw)
        except (BadSignature, Http404, Refusal, User.DoesNotExist):
            return GONE
        self.follows = redraw.follows
        self.repeated |= repeated_ids(html)
        found = Comparison(html, redraw.held, self.repeated)
        is_first, self.root = self.root is None, found.root
        digest = found.root.whole.hex()
        partials = {} if is_first and digest == self.arrived_with else found.changed
        # Silence otherwise: that a message came at all would tell of something unseen.
        if not (is_first or partials or redraw.notices or due.own):
            return None
        message = {"partials": partials, "notices": redraw.notices, "own": due.own}
        return json.dumps(message | {"digest": digest}, ensure_ascii=False, separators=(",", ":"))

    def _run_view(self, path: str, query: str, redraw: Redraw) -> str:
        self.user = self.user or User.objects.get(pk=self.user_id)
        request, match = HttpRequest(), resolve(path)
        request.method, request.path, request.resolver_match = "GET", path, match
        request.META["QUERY_STRING"] = query
        vars(request).update(GET=QueryDict(query), user=self.user, htmx=True, redraw=redraw)
        html: str = match.func(request, **match.kwargs).content.decode()
        return html
