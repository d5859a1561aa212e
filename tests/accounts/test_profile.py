import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from forcesheet.accounts.models import Token, User
from forcesheet.accounts.tokens import issue_token, user_for_token
from forcesheet.rules.errors import NotAllowed
from tests.servers import PASSWORD


@pytest.fixture
def ann(db, client):
    user = User.objects.create_user("Ann", password=PASSWORD)
    client.force_login(user)
    return user


def test_a_token_is_shown_once_stored_hashed_and_ends_when_revoked(client, ann):
    page = client.post("/account/", {"name": "<i>Dice bot</i>"}).text
    token = re.search(r"fs_[\w-]{43}", page)[0]
    assert user_for_token(token) == ann
    assert "<i>" not in page
    assert token not in client.get("/account/").text
    assert token[3:] not in str(Token.objects.values().get())
    assert user_for_token(Token.objects.get().digest) is None
    client.post(f"/account/tokens/{Token.objects.get().pk}/revoke")
    assert user_for_token(token) is None


def test_no_one_revokes_another_persons_token(client, ann):
    bob = User.objects.create_user("Bob")
    token = issue_token(bob, "Bot")
    assert client.post(f"/account/tokens/{bob.tokens.get().pk}/revoke").status_code == 404
    assert user_for_token(token) == bob


def test_a_token_in_use_costs_one_query(ann, django_assert_num_queries):
    token = issue_token(ann, "Bot")
    user_for_token(token)
    with django_assert_num_queries(1):
        user_for_token(token)


def test_a_deactivated_account_has_no_tokens(ann):
    token = issue_token(ann, "Bot")
    User.objects.update(is_active=False)
    assert user_for_token(token) is None


def test_tokens_have_a_limit(ann):
    for _ in range(100):
        issue_token(ann, "Bot")
    with pytest.raises(NotAllowed, match="100 tokens"):
        issue_token(ann, "Bot")


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(client, ann):
    tablet = Client()
    tablet.force_login(ann)
    new = {"password": "a new hope 1977"}
    assert "not your password" in client.post("/account/password", new | {"current": "no"}).text
    assert get_user(tablet) == ann
    client.post("/account/password", new | {"current": PASSWORD})
    assert get_user(client).check_password("a new hope 1977")
    assert get_user(tablet).is_anonymous


def test_signing_out_takes_a_post(client, ann):
    assert client.get("/account/logout").status_code == 405
    client.post("/account/logout")
    assert get_user(client).is_anonymous
