from django.http import Http404, HttpRequest, HttpResponse


def table_odds(request: HttpRequest, **route: object) -> HttpResponse:
    raise Http404
