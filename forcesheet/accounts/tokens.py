"""API tokens: shown once, stored hashed."""

import hashlib
import secrets

from django.utils import timezone

from forcesheet.accounts.models import Token, User
from forcesheet.rules.errors import NotAllowed
from forcesheet.turns import unless_busy

MAX_TOKENS = 100


def digest(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(user: User, name: str) -> str:
    if user.tokens.count() >= MAX_TOKENS:
        raise NotAllowed(f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
    token = "fs_" + secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, digest=digest(token))
    return token


def user_for_token(token: str) -> User | None:
    matching = Token.objects.filter(digest=digest(token))
    found = matching.select_related("user").first()
    if found is None or not found.user.is_active:
        return None
    # To the day, so that reading costs one write a day and not one a request.
    if found.last_used != (today := timezone.localdate()):
        with unless_busy():
            matching.update(last_used=today)
    return found.user
