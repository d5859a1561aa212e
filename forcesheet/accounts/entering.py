"""The ways in: a password, a new account, the host's links and the demo's buttons."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from forcesheet.accounts import links
from forcesheet.accounts.forms import ResetPasswordForm, SignInForm, SignUpForm
from forcesheet.accounts.models import User
from forcesheet.rules.errors import Forbidden, NotFound

DEMO_GM = "gm"
DEMO_ACCOUNTS = (DEMO_GM, "player")
#: The request key under which the demo founds the campaign that entry leads to.
DEMO_OPENING = "demo-opening"


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request)
    if form.is_valid():
        return enter(request, form.user)
    context = {
        "form": form,
        "is_demo": settings.FORCESHEET_DEMO,
        "is_open": settings.FORCESHEET_OPEN_SIGNUP,
        "is_new": links.needs_first_account(),
    }
    return render(request, "accounts/login.html", context, status=form.status)


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.FORCESHEET_OPEN_SIGNUP:
        raise Forbidden("Accounts here are by invitation. Ask your GM for the campaign's link.")
    return new_account(request, is_first=False)


def first_account(request: HttpRequest, code: str) -> HttpResponse:
    if not links.opens_first_account(code):
        raise NotFound(
            "This link has been used or has expired. Sign in, or, if there is no account yet, "
            "start the server again for a new link."
        )
    return new_account(request, is_first=True)


def new_account(request: HttpRequest, *, is_first: bool) -> HttpResponse:
    form = SignUpForm(request)
    if form.is_valid():
        return enter(request, form.user)
    context = {"form": form, "is_first": is_first}
    return render(request, "accounts/signup.html", context, status=form.status)


def reset_password(request: HttpRequest, user_id: int, code: str) -> HttpResponse:
    user = links.user_to_reset(user_id, code)
    if user is None:
        raise NotFound("This link has been used or has expired. Ask the host for a new one.")
    form = ResetPasswordForm(request)
    if form.is_valid():
        user.set_password(form.cleaned_data["password"])
        user.save()
        return enter(request, user)
    return render(request, "accounts/reset.html", {"form": form, "owner": user})


@require_POST
def enter_demo(request: HttpRequest, name: str) -> HttpResponse:
    if not settings.FORCESHEET_DEMO or name not in DEMO_ACCOUNTS:
        raise NotFound("One-click entry belongs to the demo.")
    user = get_object_or_404(User, username=name)
    places = user.memberships.order_by("campaign_id")
    leading = places.filter(campaign__events__request_key=DEMO_OPENING).first() or places.first()
    return enter(request, user, reverse("my_sheet", args=[leading.campaign_id]) if leading else "")


def enter(request: HttpRequest, user: User, landing: str = "") -> HttpResponse:
    login(request, user)
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if is_ours else landing or settings.LOGIN_REDIRECT_URL)
