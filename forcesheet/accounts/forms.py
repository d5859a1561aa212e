from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from forcesheet.accounts.limits import throttle, throttle_failures, visitor
from forcesheet.accounts.models import NAME_LENGTH, Token, User, fold, name_validator
from forcesheet.rules.errors import BadInput, TooFast

QUARTER_HOUR, HOUR = 15 * 60, 60 * 60
NAME_TAKEN = "Someone has that name already. Pick another, or sign in if it is yours."


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        widget = forms.TextInput(attrs)
        super().__init__(label="Name", max_length=NAME_LENGTH, widget=widget, **options)


class PasswordField(forms.CharField):
    def __init__(self, label: str, autocomplete: str = "current-password", **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(label=label, max_length=200, strip=False, widget=widget, **options)


class NewPasswordField(PasswordField):
    def __init__(self, label: str) -> None:
        super().__init__(
            label,
            "new-password",
            help_text="At least 8 characters.",
            validators=[password_validation.validate_password],
        )


class VisitorForm(forms.Form):
    """A form whose rate limits need to know who is asking. It is bound on a POST."""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="")
        self.request = request
        self.status = 200

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and not self.errors:
            try:
                self.check()
            except BadInput as refusal:
                self.add_error(refusal.field or None, refusal.message)
            except TooFast as refusal:
                self.status = refusal.status
                self.add_error(None, refusal.message)

    def check(self) -> None:
        """Whatever costs a try, once the fields are in order."""

    def prove(self, name: str, password: str, refusal: BadInput) -> User:
        """Narrowest limit first, so one forgetful player cannot use up the table's tries."""
        address, folded = visitor(self.request), fold(name)
        with (
            throttle_failures("password", f"{address} {folded}", 10, QUARTER_HOUR),
            throttle_failures("password from", address, 50, QUARTER_HOUR),
            throttle_failures("password for", folded, 100, HOUR),
        ):
            user = authenticate(self.request, username=name, password=password)
            if user is None:
                raise refusal
        return user


class SignInForm(VisitorForm):
    username = NameField()
    password = PasswordField("Password")

    def check(self) -> None:
        wrong = BadInput("That name and password do not match. Passwords mind their capitals.")
        self.user = self.prove(self.cleaned_data["username"], self.cleaned_data["password"], wrong)


class SignUpForm(VisitorForm):
    """Makes the account as the last step of being valid."""

    username = NameField(
        validators=[name_validator],
        help_text="Yours, as your group knows you. Characters come next.",
    )
    password = NewPasswordField("Password")

    def check(self) -> None:
        throttle("sign-up", visitor(self.request), 60, HOUR)
        self.user = User(username=self.cleaned_data["username"])
        self.user.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                self.user.save()
        except IntegrityError:
            raise BadInput(NAME_TAKEN, field="username") from None


class ConfirmForm(VisitorForm):
    """Asks for the password again, since a phone left on the table stays signed in."""

    current = PasswordField("Your password")

    def check(self) -> None:
        wrong = BadInput("That is not your password.", field="current")
        self.prove(self.request.user.get_username(), self.cleaned_data["current"], wrong)


class ChangePasswordForm(ConfirmForm):
    current = PasswordField("Current password")
    password = NewPasswordField("New password")


class ResetPasswordForm(VisitorForm):
    password = NewPasswordField("New password")


class TokenForm(VisitorForm):
    name = forms.CharField(label="What will use it?", max_length=Token.NAME_LENGTH)
