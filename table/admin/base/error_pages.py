"""What a host is shown in place of a page that is badly asked for, not allowed or not there."""

from django.contrib import admin
from django.contrib.admin.exceptions import DisallowedModelAdminToField
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views import defaults

from table.admin.base.filters import BadFilter
from table.rules.quoting import abridged


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Any other may come from before the request has a user, or a host that can be trusted.
    if not isinstance(exception, BadFilter | DisallowedModelAdminToField):
        return defaults.bad_request(request, exception)
    return _page(request, 400, "That address cannot be used", abridged(str(exception)))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not _in_admin(request):
        return defaults.permission_denied(request, exception)
    return _page(request, 403, "That is not allowed", str(exception) or _cause(request))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        refusal = {"code": "not_found", "message": gettext("There is nothing at this address.")}
        return JsonResponse(refusal, status=404)
    if not _in_admin(request):
        return defaults.page_not_found(request, exception)
    cause = "The address is mistyped, or what it was for has been answered or cleared away."
    return _page(request, 404, "There is no such page", cause)


def _in_admin(request: HttpRequest) -> bool:
    return request.path.startswith(reverse("admin:index")) and admin.site.has_permission(request)


def _cause(request: HttpRequest) -> str:
    if getattr(request.user, "is_superuser", False):
        return "No account can add to the records by hand, change them or delete them."
    return (
        f"The account {request.user.get_username()} may not do that. An auditor only reads, "
        "a pit boss also runs tables, guests and nights, and only a superuser manages accounts."
    )


def _page(request: HttpRequest, status: int, title: str, cause: str) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title, "cause": cause}
    return render(request, "admin/base/error.html", context, status=status)
