from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import F
from django.http import HttpResponse
from django.urls import path

from forcesheet import urls
from tests.bench.baseline.models import Counter, Entry


@login_required
def baseline(request):
    step = int(request.POST["step"])
    with transaction.atomic():
        Counter.objects.filter(pk=1).update(value=F("value") + step)
        Entry.objects.create(user=request.user.pk, text=f"The counter moved by {step}.")
    return HttpResponse("<p>Counted.</p>")


# First, so that it does not pay for trying the product's routes.
urlpatterns = [path("baseline", baseline), *urls.urlpatterns]
