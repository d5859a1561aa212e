"""Following an invitation, and leaving the site for good."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from forcesheet.accounts.entering import DEMO_ACCOUNTS
from forcesheet.accounts.forms import ConfirmForm, SignInForm, SignUpForm
from forcesheet.accounts.limits import visitor
from forcesheet.accounts.models import User
from forcesheet.campaigns.lifecycle import joining, leaving
from forcesheet.pages.rendering import signed_in
from forcesheet.rules.errors import Forbidden


def join(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST joins, so a link preview or another site cannot enrol anyone."""
    user = request.user
    guesser = str(user.pk) if user.is_authenticated else visitor(request)
    campaign = joining.try_invitation(code, guesser).campaign
    is_member = user.is_authenticated and campaign.members.filter(user=user).exists()
    if not is_member:
        # Before an account is made for nothing.
        joining.require_admitting(campaign)
    context: dict[str, object] = {
        "invited_to": campaign.name,
        "hosts": campaign.members.filter(is_gm=True).select_related("user").order_by("pk"),
    }
    if user.is_authenticated:
        if request.method != "POST" and not is_member:
            return render(request, "accounts/join.html", context)
    else:
        is_returning = "returning" in request.GET
        form = SignInForm(request) if is_returning else SignUpForm(request)
        if not form.is_valid():
            context |= {"form": form, "is_returning": is_returning}
            return render(request, "accounts/join.html", context, status=form.status)
        user = form.user
        login(request, user)
    joining.join(user, code)
    return redirect("campaign", campaign.pk)


@signed_in
def delete_account(request: HttpRequest, user: User) -> HttpResponse:
    if settings.FORCESHEET_DEMO and user.username in DEMO_ACCOUNTS:
        raise Forbidden("The demo needs this account. Its GM can reset it from the home page.")
    form, ahead = ConfirmForm(request), leaving.consequences(user)
    if not ahead.leaderless and form.is_valid():
        browser_key = user.browser_key
        leaving.delete_account(user)
        logout(request)
        # The tag has the browser drop the drafts and unsent changes that it kept for the account.
        messages.success(request, "Your account is deleted.", extra_tags=browser_key)
        return redirect("accounts:login")
    context = {"form": form, "ahead": ahead}
    return render(request, "accounts/delete.html", context, status=form.status)
