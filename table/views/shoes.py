from django.http import Http404, HttpRequest, HttpResponse


def record(request: HttpRequest, **route: object) -> HttpResponse:
    raise Http404


def page(request: HttpRequest, **route: object) -> HttpResponse:
    raise Http404
