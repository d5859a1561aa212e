from django.urls import include, path

from forcesheet.api.root import api
from forcesheet.demo import views as demo
from forcesheet.hosting import errors

urlpatterns = [
    path("", include("forcesheet.pages.urls")),
    path("", include("forcesheet.pages.chronicle.urls")),
    path("api/v1/", api.urls),
    path("account/", include("forcesheet.accounts.urls")),
    path("demo/reset", demo.reset, name="reset_demo"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
