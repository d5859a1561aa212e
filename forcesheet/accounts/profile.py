"""A person's own account: password and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from forcesheet.accounts.forms import ChangePasswordForm, TokenForm
from forcesheet.accounts.models import User
from forcesheet.accounts.tokens import issue_token


def current_user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    user, form = current_user(request), TokenForm(request)
    # Shown in this reply only: a redirect would have to store it somewhere on the way.
    new_token = issue_token(user, form.cleaned_data["name"]) if form.is_valid() else ""
    context = {"form": form, "new_token": new_token, "tokens": user.tokens.order_by("-pk")}
    return render(request, "accounts/profile.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(current_user(request).tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("accounts:profile")


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user, form = current_user(request), ChangePasswordForm(request)
    if form.is_valid():
        user.set_password(form.cleaned_data["password"])
        user.save()
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and other devices are signed out.")
        return redirect("accounts:profile")
    return render(request, "accounts/password.html", {"form": form}, status=form.status)
