from django.contrib.auth.views import LogoutView
from django.urls import path

from forcesheet.accounts import entering, profile

app_name = "accounts"
urlpatterns = [
    path("", profile.profile, name="profile"),
    path("login", entering.sign_in, name="login"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("signup", entering.sign_up, name="signup"),
    path("first/<str:code>", entering.first_account, name="first"),
    path("reset/<int:user_id>/<str:code>", entering.reset_password, name="reset"),
    path("demo/<slug:name>", entering.enter_demo, name="demo"),
    path("password", profile.change_password, name="password"),
    path("tokens/<int:token_id>/revoke", profile.revoke_token, name="revoke_token"),
]
