"""Whether this process can deal."""

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from table.models import Round


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Round.objects.exists()
    except DatabaseError:
        return HttpResponse("The database cannot be read.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
