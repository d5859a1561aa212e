"""The links that a host hands out. They are signed, so none is stored or can be guessed."""

from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse

from forcesheet.accounts.models import User

FIRST_ACCOUNT_SALT = "forcesheet.first-account"


def needs_first_account() -> bool:
    """Whether no one can sign in yet. Accounts made for API tokens have no password."""
    return not User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def first_account_path() -> str:
    return reverse("accounts:first", args=[signing.dumps(1, salt=FIRST_ACCOUNT_SALT)])


def opens_first_account(code: str) -> bool:
    try:
        signing.loads(code, salt=FIRST_ACCOUNT_SALT, max_age=timedelta(days=1))
    except signing.BadSignature:
        return False
    return needs_first_account()


def reset_path(user: User) -> str:
    return reverse("accounts:reset", args=[user.pk, default_token_generator.make_token(user)])


def user_to_reset(user_id: int, code: str) -> User | None:
    """A link ends after a day, or once its owner's password or last sign-in changes."""
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, code) else None
